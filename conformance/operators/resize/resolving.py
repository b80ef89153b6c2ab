"""From the fields of a resize as given to the canonical call, and from that to its meaning."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from conformance.cases import limits
from conformance.cases.fields import Fields
from conformance.cases.readers import is_finite
from conformance.cases.resolve import NoGradient, check_element_limit, required
from conformance.errors import InputError
from conformance.operators.resize.fields import PADDLE_FLAGS, SIZE_SOURCES
from reference.accuracy.ties import size_options
from reference.names import FLOATS, INTEGERS
from reference.operators import paddle_flags
from reference.operators.resize import BOX_MODES, CROP, Method, sizes_drive, spatial_roi

# Beside a resize these too ask for Paddle's operator, and ids that users have stored depend on that.
_PADDLE_RESHAPE_FLAGS = frozenset(("shape_input", "shape_tensor"))


def meaningful_options(mode: str, antialias: bool = True) -> tuple[str, ...]:
    """The fields of a method that make a difference to this mode."""
    if mode in BOX_MODES:
        return ()
    if mode == "nearest":
        return ("coordinates", "rounding")
    if mode == "linear" and not antialias:
        return ("coordinates", "antialias")
    return ("coordinates", "exclude_outside", "antialias", *(("cubic_a",) if mode == "cubic" else ()))


def resolve_resize(given: Fields, written: Fields) -> Fields:
    shape, invalid = written["shape"], "invalid" in written
    mode = written["mode"] = required(given, "mode")
    written["layout"] = given.get("layout", "NCHW")
    rank = len(shape) - 2
    if not invalid:
        _check_input(shape, written["dtype"], written["direction"])
    for name in SIZE_SOURCES:
        if name in given:
            values = written[name] = given[name] * max(rank, 1) if len(given[name]) == 1 else given[name]
            if not invalid:
                _check_source(name, values, rank)

    call = None
    if PADDLE_FLAGS.isdisjoint(given) and _PADDLE_RESHAPE_FLAGS.isdisjoint(given):
        method = _method(given, written)
        if ("size" in given) == ("scale" in given) and not (invalid and "size" in given):
            raise InputError("give either size or scale" if "size" in given else "size or scale is required")
    else:
        call = _paddle_call(given, written)
        method = paddle_flags.resolve_method(mode, call)
    meaning: Fields = {
        "method": method,
        "paddle_call": call,
        "exact_scale": None,
        "sizing_scale": None,
        "exact_roi": None,
        "size_options": (),
        **dict(zip(Method._fields, method, strict=True)),
    }
    if call is None:
        meaning["align_corners"] = method.coordinates == "align_corners"
        meaning["align_mode"] = int(mode != "linear" or "half_pixel" not in method.coordinates)
    if method.coordinates == CROP:
        region = _region(given, written, rank)
        meaning.update(exact_roi=region, roi=tuple(map(float, region)))

    if invalid:
        size = written.get("size_tensor", written.get("out_size", written.get("size")))
        scale = written.get("scale_tensor", written.get("scale"))
        floats = None if scale is None else tuple(map(float, scale))
        return {**meaning, "size": size, "scale": floats, "output_shape": shape}
    meaning.update(_sizes(shape, written.get("size"), written.get("scale"), call, sizes_drive(method)))
    return meaning


def _check_input(shape: tuple[int, ...], dtype: str, direction: str) -> None:
    if not 3 <= len(shape) <= 5 or min(shape) < 1:
        message = f"shape: a resize needs N, C and one to three spatial extents, all positive, not {list(shape)}"
        raise InputError(message, "shape")
    if dtype not in FLOATS:
        if dtype not in INTEGERS:
            raise InputError(f"dtype: {dtype} is for reshape only", "dtype")
        if direction == "backward":
            raise NoGradient(f"direction: a resize of {dtype} has no gradient", "direction")


def _check_source(name: str, values: tuple[Any, ...], rank: int) -> None:
    if len(values) != rank:
        raise InputError(f"{name}: give one value per spatial axis ({rank}), or one for all", name)
    for value in values:
        if not is_finite(value) or value.numerator <= 0:
            raise InputError(f"{name}: must be positive, not {value}; mark an illegal call `invalid: true`", name)
        if value.numerator > limits.EXTENT * value.denominator:
            raise InputError(f"{name}: is over the limit of {limits.EXTENT:,} for one axis", name)


def _method(given: Fields, written: Fields) -> Method:
    mode = written["mode"]
    for name in meaningful_options(mode, given.get("antialias", False)):
        value = given.get(name, Method._field_defaults[name])
        if name in ("coordinates", "rounding") or value != Method._field_defaults[name]:
            written[name] = value
    if "cubic_a" in written and "invalid" not in written and not -3 <= written["cubic_a"] <= 1:
        raise InputError("cubic_a: must lie between -3 and 1", "cubic_a")
    return Method(**{name: written[name] for name in Method._fields if name in written})


def _region(given: Fields, written: Fields, rank: int) -> tuple[Any, ...]:
    region: tuple[Any, ...] = given.get("roi", (Fraction(0), Fraction(1)))
    if "invalid" not in written:
        if not all(is_finite(edge) and abs(edge) <= 1024 for edge in region):
            raise InputError("roi: its edges are fractions of the axis, between -1024 and 1024", "roi")
        if not is_finite(given.get("extrapolation", 0.0)):
            raise InputError("extrapolation: must be finite", "extrapolation")
        try:
            region = spatial_roi(region, rank)
        except ValueError as error:
            raise InputError(str(error), "roi") from None
    written["roi"] = region
    if given.get("extrapolation"):
        written["extrapolation"] = given["extrapolation"]
    return region


def _paddle_call(given: Fields, written: Fields) -> paddle_flags.PaddleCall:
    for name in ("coordinates", "rounding"):
        if name in given:
            raise InputError(f"{name}: the align flags decide it; give one or the other", name)
    if written["mode"] not in ("nearest", "linear") or (written["mode"] == "linear" and given.get("antialias")):
        raise InputError("mode: align flags go with plain nearest and linear only; use `coordinates`", "mode")
    written["align_corners"] = given.get("align_corners", False)
    written["align_mode"] = given.get("align_mode", 0)
    if written["align_mode"] not in (0, 1) and "invalid" not in written:
        raise InputError("align_mode: must be 0 or 1", "align_mode")
    return paddle_flags.PaddleCall(*map(written.get, paddle_flags.PaddleCall._fields))  # type: ignore[arg-type]


@lru_cache(maxsize=4096)
def _sizes(
    shape: tuple[int, ...],
    size: tuple[int, ...] | None,
    scale: tuple[Fraction, ...] | None,
    call: paddle_flags.PaddleCall | None,
    by_sizes: bool,
) -> Fields:
    extents, scaled = shape[2:], scale is not None
    if call:
        try:
            size, scale, scaled = paddle_flags.resolve_sizing(extents, call)
        except ValueError as error:
            raise InputError(str(error)) from None
    elif scale:
        size = tuple(n * s.numerator // s.denominator for n, s in zip(extents, scale, strict=True))
    assert size is not None
    field = "scale" if scaled else "size"
    if min(size) < 1:
        raise InputError(f"scale: gives the size {list(size)}, and every extent must be at least 1", field)
    if max(*size, *extents) > limits.EXTENT:
        raise InputError(f"an extent is over the limit of {limits.EXTENT:,} for one axis", field)
    check_element_limit((*shape[:2], *size), field)

    options: tuple[tuple[int, ...], ...] = tuple((m,) for m in size)
    if scale and scaled:
        tied = zip(size, map(size_options, extents, scale), strict=True)
        options = tuple(tuple(dict.fromkeys((m, *others))) for m, others in tied)
    driving = None if by_sizes else scale
    return {
        "size": size,
        "size_options": options,
        "sizing_scale": scale if scaled else None,
        "exact_scale": driving,
        "scale": None if driving is None else tuple(map(float, driving)),
        "output_shape": (*shape[:2], *size),
    }
