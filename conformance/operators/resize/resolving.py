"""From the fields of a resize as given to the canonical call, and from that to its meaning."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from conformance.cases import limits
from conformance.cases.fields import Fields
from conformance.cases.quantisation import resolve_quantisation
from conformance.cases.readers import is_finite
from conformance.cases.resolve import NoGradient, check_element_limit, required
from conformance.errors import InputError
from conformance.operators.resize.fields import PADDLE_FLAGS, SIZE_SOURCES
from reference.accuracy.ties import rounded_size_options, size_options
from reference.names import FLOATS, INTEGERS
from reference.operators import paddle_flags
from reference.operators.resize import BOX_MODES, CROP, Method, keeping_aspect_ratio, sizes_drive, spatial_roi
from reference.quantisation import Quantisation

LEGAL_RANKS = range(3, 6)  # of the input: N, C and one to three spatial axes
OPSETS = range(7, 20)  # from the first Upsample that was not experimental, to the last change of Resize

_LOWEST_CUBIC_A, _HIGHEST_CUBIC_A = -3, 1
_FARTHEST_ROI_EDGE = 1024  # in lengths of the axis
_WHOLE_AXIS = (Fraction(0), Fraction(1))
_ALWAYS_WRITTEN = ("coordinates", "rounding")  # an id has the other options only where they are not the default
# Beside a resize these too ask for Paddle's operator, and ids that users have stored depend on that.
_PADDLE_RESHAPE_FLAGS = frozenset(("shape_input", "shape_tensor"))


def meaningful_options(mode: str, antialias: bool = True, edges: str = "repeat") -> tuple[str, ...]:
    """The fields of a method that make a difference to this mode."""
    if mode in BOX_MODES:
        return ()
    if mode == "nearest":
        return ("coordinates", "rounding")
    options = ["coordinates", "antialias", "edges", "blur"]
    # Leaving out a single tap beyond the edge gives the same as repeating the edge.
    reads_further = antialias or mode != "linear"
    if reads_further and edges == "repeat":
        options.append("exclude_outside")
    if mode == "cubic":
        options.append("cubic_a")
    return tuple(options)


def resolve_resize(given: Fields, written: Fields) -> Fields:
    shape, invalid = written["shape"], "invalid" in written
    mode = written["mode"] = required(given, "mode")
    written["layout"] = given.get("layout", "NCHW")
    rank = len(shape) - 2
    if not invalid:
        _check_input(shape, written["dtype"], written["direction"])
    _write_size_sources(given, written, rank)

    if PADDLE_FLAGS.isdisjoint(given) and _PADDLE_RESHAPE_FLAGS.isdisjoint(given):
        call = None
        method = _method(given, written)
        _check_size_or_scale(given, invalid)
    else:
        call = _paddle_call(given, written)
        method = paddle_flags.resolve_method(mode, call)
    if "keep_aspect_ratio_policy" in given or "opset" in given:
        _write_onnx_fields(given, written, has_flags=call is not None)

    meaning = _meaning_of(method, call is not None).copy()
    meaning["paddle_call"] = call
    if quantisation := resolve_quantisation(given, written):
        meaning.update(_quantised(quantisation, written))
    if method.coordinates == CROP:
        region = _region(given, written, rank)
        meaning.update(exact_roi=region, roi=_as_floats(region))

    if invalid:
        return meaning | _unchecked_sizes(written)
    if "keep_aspect_ratio_policy" in written:
        meaning.update(_sizes_within(shape, written["size"], written["keep_aspect_ratio_policy"], sizes_drive(method)))
    else:
        meaning.update(_sizes(shape, written.get("size"), written.get("scale"), call, sizes_drive(method)))
    check_element_limit(meaning["output_shape"], "scale" if meaning["sizing_scale"] else "size", "giant" in written)
    return meaning


@lru_cache(maxsize=1024)
def _meaning_of(method: Method, has_flags: bool) -> Fields:
    """With None for all that a plain resize lacks."""
    meaning: Fields = dict.fromkeys(("exact_scale", "sizing_scale", "exact_roi", "requantisation"))
    meaning.update(method._asdict(), method=method, size_options=())
    if not has_flags:  # a kernel may go by Paddle's flags, so every case has them
        meaning["align_corners"] = method.coordinates == "align_corners"
        meaning["align_mode"] = 0 if method.mode == "linear" and "half_pixel" in method.coordinates else 1
    return meaning


def _quantised(quantisation: Quantisation, written: Fields) -> Fields:
    # A crop's extrapolation value is a real one, which is quantised like any other.
    extrapolates = written.get("coordinates") == CROP
    changes_values = extrapolates or not quantisation.same_on_both_sides
    is_needed = changes_values and "invalid" not in written
    return {**quantisation._asdict(), "requantisation": quantisation if is_needed else None}


def _as_floats(values: tuple[Any, ...] | None) -> tuple[float, ...] | None:
    return None if values is None else tuple(map(float, values))


@lru_cache(maxsize=4096)
def _check_input(shape: tuple[int, ...], dtype: str, direction: str) -> None:
    if len(shape) not in LEGAL_RANKS or min(shape) < 1:
        message = f"shape: a resize needs N, C and one to three spatial extents, all positive, not {list(shape)}"
        raise InputError(message, "shape")
    if dtype not in FLOATS:
        if dtype not in INTEGERS:
            raise InputError(f"dtype: {dtype} is for reshape only", "dtype")
        if direction == "backward":
            raise NoGradient(f"direction: a resize of {dtype} has no gradient", "direction")


def _write_size_sources(given: Fields, written: Fields, rank: int) -> None:
    for name in filter(given.__contains__, SIZE_SOURCES):
        values = given[name]
        if len(values) == 1:  # one value stands for all axes
            values = values * max(rank, 1)
        written[name] = values
        if "invalid" not in written:
            _check_source(name, values, rank)


def _check_size_or_scale(given: Fields, invalid: bool) -> None:
    if "size" not in given and "scale" not in given:
        raise InputError("size or scale is required")
    if "size" in given and "scale" in given and not invalid:
        raise InputError("give either size or scale")


@lru_cache(maxsize=4096)
def _check_source(name: str, values: tuple[Any, ...], rank: int) -> None:
    if len(values) != rank:
        raise InputError(f"{name}: give one value per spatial axis ({rank}), or one for all", name)
    for value in values:
        if not is_finite(value) or value.numerator <= 0:
            raise InputError(f"{name}: must be positive, not {value}; mark an illegal call `invalid: true`", name)
        if value.numerator > limits.EXTENT * value.denominator:
            raise InputError(f"{name}: is over the limit of {limits.EXTENT:,} for one axis", name)


def _method(given: Fields, written: Fields) -> Method:
    method, options = _method_and_options(*map(given.get, Method._fields))
    written.update(options)
    if "invalid" not in written and not _LOWEST_CUBIC_A <= method.cubic_a <= _HIGHEST_CUBIC_A:
        raise InputError(f"cubic_a: must lie between {_LOWEST_CUBIC_A} and {_HIGHEST_CUBIC_A}", "cubic_a")
    return method


@lru_cache(maxsize=1024)
def _method_and_options(*values: Any) -> tuple[Method, Fields]:
    """From a value, or None, for each field of a method. The options are those that an id has."""
    given = Method(**{name: value for name, value in zip(Method._fields, values, strict=True) if value is not None})
    options = {}
    for name in meaningful_options(given.mode, given.antialias, given.edges):
        value = getattr(given, name)
        if name in _ALWAYS_WRITTEN or value != Method._field_defaults[name]:
            options[name] = value
    return Method(given.mode, **options), options


def _region(given: Fields, written: Fields, rank: int) -> tuple[Any, ...]:
    region: tuple[Any, ...] = given.get("roi", _WHOLE_AXIS)
    if "invalid" not in written:
        if not all(is_finite(edge) and abs(edge) <= _FARTHEST_ROI_EDGE for edge in region):
            allowed = f"between -{_FARTHEST_ROI_EDGE} and {_FARTHEST_ROI_EDGE}"
            raise InputError(f"roi: its edges are fractions of the axis, {allowed}", "roi")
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
    has_options = given.get("antialias") or given.get("blur") or given.get("edges", "repeat") != "repeat"
    is_plain_linear = written["mode"] == "linear" and not has_options
    if written["mode"] != "nearest" and not is_plain_linear:
        raise InputError("mode: align flags go with plain nearest and linear only; use `coordinates`", "mode")
    written["align_corners"] = given.get("align_corners", False)
    written["align_mode"] = given.get("align_mode", 0)
    if written["align_mode"] not in (0, 1) and "invalid" not in written:
        raise InputError("align_mode: must be 0 or 1", "align_mode")
    return paddle_flags.PaddleCall(*map(written.get, paddle_flags.PaddleCall._fields))  # type: ignore[arg-type]


def _write_onnx_fields(given: Fields, written: Fields, has_flags: bool) -> None:
    policy = given.get("keep_aspect_ratio_policy", "stretch")
    if policy != "stretch" and has_flags:
        raise InputError("keep_aspect_ratio_policy: it does not go with align flags", "keep_aspect_ratio_policy")
    if policy != "stretch" and "size" in written:  # beside a scale, ONNX ignores it
        written["keep_aspect_ratio_policy"] = policy
    if "opset" in given:
        if given["opset"] not in OPSETS:
            raise InputError(f"opset: must lie between {OPSETS[0]} and {OPSETS[-1]}", "opset")
        written["opset"] = given["opset"]


def _unchecked_sizes(written: Fields) -> Fields:
    """For an illegal call. Of several sources, the one that Paddle prefers counts."""
    size = written.get("size_tensor", written.get("out_size", written.get("size")))
    scale = written.get("scale_tensor", written.get("scale"))
    return {"size": size, "scale": _as_floats(scale), "output_shape": written["shape"]}


@lru_cache(maxsize=4096)
def _sizes(
    shape: tuple[int, ...],
    size: tuple[int, ...] | None,
    scale: tuple[Fraction, ...] | None,
    call: paddle_flags.PaddleCall | None,
    coordinates_by_sizes: bool,
) -> Fields:
    extents = shape[2:]
    size_from_scale = scale is not None
    if call:
        try:
            size, scale, size_from_scale = paddle_flags.resolve_sizing(extents, call)
        except ValueError as error:
            raise InputError(str(error)) from None
    elif scale:
        size = tuple(n * factor.numerator // factor.denominator for n, factor in zip(extents, scale, strict=True))
    assert size is not None
    _check_size(shape, size, field="scale" if size_from_scale else "size")

    sizing_scale = scale if size_from_scale else None
    exact_scale = None if coordinates_by_sizes else scale
    return {
        "size": size,
        "size_options": _size_options(extents, size, sizing_scale),
        "sizing_scale": sizing_scale,
        "exact_scale": exact_scale,
        "scale": _as_floats(exact_scale),
        "output_shape": (*shape[:2], *size),
    }


def _sizes_within(shape: tuple[int, ...], bounds: tuple[int, ...], policy: str, coordinates_by_sizes: bool) -> Fields:
    """Where the written size is only a bound, and the aspect ratio is kept."""
    extents = shape[2:]
    sizes, scale = keeping_aspect_ratio(policy, extents, bounds)
    _check_size(shape, tuple(sizes), field="size")
    exact_scale = None if coordinates_by_sizes else (scale,) * len(extents)
    return {
        "size": tuple(sizes),
        "size_options": tuple(rounded_size_options(n, scale) for n in extents),
        "exact_scale": exact_scale,
        "scale": _as_floats(exact_scale),
        "output_shape": (*shape[:2], *sizes),
    }


def _check_size(shape: tuple[int, ...], size: tuple[int, ...], field: str) -> None:
    if min(size) < 1:
        raise InputError(f"{field}: gives the size {list(size)}, and every extent must be at least 1", field)
    if max(*size, *shape[2:]) > limits.EXTENT:
        raise InputError(f"an extent is over the limit of {limits.EXTENT:,} for one axis", field)


def _size_options(
    extents: tuple[int, ...], size: tuple[int, ...], scale: tuple[Fraction, ...] | None
) -> tuple[tuple[int, ...], ...]:
    """Per axis: the size, then the other side of a tie."""
    if not scale:
        return tuple((m,) for m in size)
    options = []
    for n, m, factor in zip(extents, size, scale, strict=True):
        distinct = dict.fromkeys((m, *size_options(n, factor)))
        options.append(tuple(distinct))
    return tuple(options)
