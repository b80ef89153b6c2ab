"""From the fields as written to the canonical call, and from that to its meaning."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import Any

from conformance.cases import limits
from conformance.cases.fields import DEFAULTS, FLAGS, SIZE_SOURCES, is_finite
from conformance.cases.inputs import FLOAT_PATTERNS, UNSEEDED
from conformance.errors import InputError
from reference import flags
from reference.axes import sizes_drive
from reference.names import BOX_MODES, CROP, FLOATS, INTEGERS, Method
from reference.operators import spatial_roi
from reference.shapes import resolve_target
from reference.ties import size_options

Fields = dict[str, Any]

_TARGET_SOURCES = ("shape_tensor", "shape_input", "target")  # the first one present wins
_METHOD_FIELDS = Method._fields[1:]


class NoGradient(InputError):
    """A matrix skips such a combination; asked for alone, it is an error."""


def meaningful_options(mode: str, antialias: bool = True) -> tuple[str, ...]:
    """The fields of a method that make a difference to this mode."""
    if mode in BOX_MODES:
        return ()
    if mode == "nearest":
        return ("coordinates", "rounding")
    if mode == "linear" and not antialias:
        return ("coordinates", "antialias")
    return ("coordinates", "exclude_outside", "antialias", *(("cubic_a",) if mode == "cubic" else ()))


def resolve(given: Fields) -> tuple[Fields, Fields]:
    """The canonical fields, which make the id, and the attributes of the case."""
    get = given.get
    written = {name: get(name, DEFAULTS[name]) for name in ("op", "dtype", "direction")}
    shape = written["shape"] = _required(given, "shape")
    if min(shape, default=0) < 0 or len(shape) > limits.RANK:
        raise InputError(f"shape: no array has the shape {list(shape[:40])}", "shape")
    _within_limit(shape, "shape")

    data, seed = get("data", "uniform"), get("seed", 0)
    if seed < 0:
        raise InputError("seed: must not be negative", "seed")
    if data != "uniform" and (data not in FLOAT_PATTERNS or written["dtype"] in FLOATS):
        written["data"] = data
    if seed and data not in UNSEEDED:
        written["seed"] = seed
    if get("invalid"):
        written["invalid"] = True
    meaning = _reshape(given, written) if written["op"] == "reshape" else _resize(given, written)
    return written, meaning


def _required(given: Fields, name: str) -> Any:
    if name not in given:
        raise InputError(f"{name} is required")
    return given[name]


def _within_limit(shape: tuple[int, ...], field: str) -> None:
    if math.prod(extent or 1 for extent in shape) > limits.ELEMENTS:
        raise InputError(f"{field}: {list(shape)} is over the limit of {limits.ELEMENTS:,} elements", field)


def _reshape(given: Fields, written: Fields) -> Fields:
    sources = [name for name in _TARGET_SOURCES if name in given]
    if not sources:
        raise InputError("target is required")
    written.update({name: given[name] for name in sources})
    if given.get("allow_zero"):
        if sources != ["target"]:
            raise InputError("allow_zero: Paddle's operator, which shape_input and shape_tensor call, lacks it")
        written["allow_zero"] = True
    target = given[sources[0]]
    if len(target) > limits.RANK:
        raise InputError(f"{sources[0]}: is over the limit of {limits.RANK} axes", sources[0])
    if "invalid" in written:
        return {"target": target, "output_shape": written["shape"]}
    try:
        output = resolve_target(written["shape"], target, "allow_zero" in written)
    except ValueError as error:
        raise InputError(f"{error}; mark an illegal call with `invalid: true`", sources[0]) from None
    _within_limit(output, sources[0])
    return {"target": target, "output_shape": output}


def _resize(given: Fields, written: Fields) -> Fields:
    shape, invalid = written["shape"], "invalid" in written
    mode = written["mode"] = _required(given, "mode")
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
    if FLAGS.isdisjoint(given):
        method = _method(given, written)
        if ("size" in given) == ("scale" in given) and not (invalid and "size" in given):
            raise InputError("give either size or scale" if "size" in given else "size or scale is required")
    else:
        call = _paddle_call(given, written)
        method = flags.resolve_method(mode, call)
    meaning: Fields = {
        "method": method,
        "paddle_call": call,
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
        value = given.get(name, DEFAULTS[name])
        if name in ("coordinates", "rounding") or value != DEFAULTS[name]:
            written[name] = value
    if "cubic_a" in written and "invalid" not in written and not -3 <= written["cubic_a"] <= 1:
        raise InputError("cubic_a: must lie between -3 and 1", "cubic_a")
    return Method(mode, *[written.get(name, DEFAULTS[name]) for name in _METHOD_FIELDS])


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


def _paddle_call(given: Fields, written: Fields) -> flags.PaddleCall:
    for name in ("coordinates", "rounding"):
        if name in given:
            raise InputError(f"{name}: the align flags decide it; give one or the other", name)
    if written["mode"] not in ("nearest", "linear") or (written["mode"] == "linear" and given.get("antialias")):
        raise InputError("mode: align flags go with plain nearest and linear only; use `coordinates`", "mode")
    written["align_corners"] = given.get("align_corners", False)
    written["align_mode"] = given.get("align_mode", 0)
    if written["align_mode"] not in (0, 1) and "invalid" not in written:
        raise InputError("align_mode: must be 0 or 1", "align_mode")
    return flags.PaddleCall(*map(written.get, flags.PaddleCall._fields))  # type: ignore[arg-type]


@lru_cache(maxsize=4096)
def _sizes(
    shape: tuple[int, ...],
    size: tuple[int, ...] | None,
    scale: tuple[Fraction, ...] | None,
    call: flags.PaddleCall | None,
    by_sizes: bool,
) -> Fields:
    extents, scaled = shape[2:], scale is not None
    if call:
        try:
            size, scale, scaled = flags.resolve_sizing(extents, call)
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
    _within_limit((*shape[:2], *size), field)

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
