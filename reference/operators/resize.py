"""What resize means.

The input's axes are N, C and one to three spatial ones. Each spatial axis is resized on its own, from n pixels to m.

1. Output i lies at a coordinate in the input, start + step × i. Input k lies at the coordinate k.
2. The mode gives the output its taps: the inputs that it reads, each with a weight.
3. The output is Σ weight × input. A tap of weight zero adds nothing, even if its input is a NaN.

The gradient applies the same taps transposed: each output hands weight × dy back to each of its inputs.
Taps are arrays with a row per output and a column per tap.
"""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from reference.names import Array, check_choice
from reference.operators.curves import CURVES, Curve, Ending

# ---- Vocabulary

MAIN_MODES = ("nearest", "linear", "cubic", "area", "adaptive", "lanczos3", "lanczos5")
MODES = (*MAIN_MODES, *(mode for mode in CURVES if mode not in MAIN_MODES))
MODE_ALIASES = {"bilinear": "linear", "trilinear": "linear", "bicubic": "cubic"}
BOX_MODES = ("area", "adaptive")  # these average over an interval
ROUNDINGS = ("floor", "ceil", "round_prefer_floor", "round_prefer_ceil")
CROP = "tf_crop_and_resize"
OLD_HALF_PIXEL = "tf_half_pixel_for_nn"  # ONNX had it in opsets 11 and 12
ASPECT_POLICIES = ("stretch", "not_larger", "not_smaller")
ALIGNED = ("align_corners", CROP)  # these conventions pin the first and the last output

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)


class Method(NamedTuple):
    """How a resize samples, apart from the extents."""

    mode: str
    coordinates: str = "half_pixel"  # the convention that places the outputs
    rounding: str = "round_prefer_floor"  # for nearest
    cubic_a: float = -0.75
    exclude_outside: bool = False
    antialias: bool = False
    edges: str = "repeat"  # what a filter reads beyond the edges
    blur: bool = False


# ---- Illegal inputs


def check_method(method: Method) -> None:
    check_choice("mode", method.mode, MODES)
    check_choice("coordinates", method.coordinates, COORDINATES)
    check_choice("rounding", method.rounding, ROUNDINGS)
    check_choice("edges", method.edges, EDGES)
    if method.exclude_outside and method.edges != "repeat":
        raise ValueError("exclude_outside reads nothing beyond the edges, so it goes with no other rule for them")


def spatial_extents(shape: Sequence[int]) -> list[int]:
    if not 3 <= len(shape) <= 5 or min(shape) < 1:
        raise ValueError(f"the input needs N, C and one to three spatial extents, all positive: {shape}")
    return [int(n) for n in shape[2:]]


def sizes_and_scales(extents: Sequence[int], size: Any, scale: Any) -> tuple[list[int], list[Fraction] | None]:
    """The output's extents, which are floor(n × scale) unless a size is given, and the scales as written."""
    if size is None and scale is None:
        raise ValueError("size or scale is required")

    scales = None
    if scale is not None:
        scales = [Fraction(str(factor)) for factor in _one_per_axis("scale", scale, len(extents))]
        if min(scales) <= 0:
            raise ValueError(f"scale must be positive: {scale}")
        if size is None:
            size = [math.floor(n * factor) for n, factor in zip(extents, scales, strict=True)]

    sizes = [operator.index(m) for m in _one_per_axis("size", size, len(extents))]
    if min(sizes) < 1:
        raise ValueError(f"the output size must be positive: {sizes}")
    return sizes, scales


def keeping_aspect_ratio(policy: str, extents: Sequence[int], bounds: Sequence[int]) -> tuple[list[int], Fraction]:
    """The one scale at which the output just fits inside the bounds, or just covers them, and its rounded extents."""
    scales = [Fraction(bound, n) for n, bound in zip(extents, bounds, strict=True)]
    scale = min(scales) if policy == "not_larger" else max(scales)
    return [math.floor(n * scale + HALF) for n in extents], scale


def _one_per_axis(name: str, value: Any, rank: int) -> list[Any]:
    values = list(value) if np.ndim(value) else [value]
    if len(values) == rank:
        return values
    if len(values) == 1:
        return values * rank
    raise ValueError(f"{name} needs one value per spatial axis ({rank}), or one for all: {value}")


def spatial_roi(roi: Sequence[Fraction], rank: int) -> tuple[Fraction, ...]:
    """A crop's region of interest, as the starts and then the ends of the spatial axes."""
    if len(roi) == 2:
        return (roi[0],) * rank + (roi[1],) * rank
    if len(roi) == 2 * rank:
        return tuple(roi)
    if len(roi) == 2 * (rank + 2):  # ONNX lists N and C too, which must stay whole
        starts, ends = roi[: rank + 2], roi[rank + 2 :]
        if starts[0] == starts[1] == 0 and ends[0] == ends[1] == 1:
            return (*starts[2:], *ends[2:])
    raise ValueError(f"roi needs {rank} starts and then {rank} ends, or one start and one end for all axes")


# ---- Coordinates, in exact rationals


class Extents(NamedTuple):
    """All that a convention needs to know of one axis."""

    n: int
    m: int
    ratio: Fraction  # 1/scale, or n/m
    low: Fraction  # a crop's region, where 0 is the first input and 1 the last
    high: Fraction


def sizes_drive(method: Method) -> bool:
    """Whether the coordinates come from the extents even when a scale is given."""
    return method.mode in BOX_MODES or method.coordinates in ALIGNED


def axis_extents(
    method: Method, n: int, m: int, scale: Fraction | None, roi: tuple[Fraction, Fraction] | None
) -> Extents:
    ratio = Fraction(n, m) if scale is None or sizes_drive(method) else 1 / scale
    low, high = roi or (ZERO, ONE)
    return Extents(n, m, ratio, low, high)


def convention_of(method: Method) -> str:
    """The box modes ignore `coordinates`: an output's interval starts at i × n/m."""
    return "asymmetric" if method.mode in BOX_MODES else method.coordinates


def _across_the_region(axis: Extents) -> tuple[Fraction, Fraction]:
    first = axis.low * (axis.n - 1)
    last = axis.high * (axis.n - 1)
    if axis.m == 1:
        return (first + last) / 2, ZERO
    return first, (last - first) / (axis.m - 1)


# Each convention gives (start, step).
COORDINATES: dict[str, Callable[[Extents], tuple[Fraction, Fraction]]] = {
    "half_pixel": lambda axis: ((axis.ratio - 1) / 2, axis.ratio),
    "asymmetric": lambda axis: (ZERO, axis.ratio),
    "align_corners": lambda axis: (ZERO, Fraction(axis.n - 1, axis.m - 1) if axis.m > 1 else ZERO),
    "pytorch_half_pixel": lambda axis: ((axis.ratio - 1) / 2 if axis.m > 1 else ZERO, axis.ratio),
    "half_pixel_symmetric": lambda axis: ((axis.n - 1 - (axis.m - 1) * axis.ratio) / 2, axis.ratio),
    CROP: _across_the_region,
    OLD_HALF_PIXEL: lambda axis: (axis.ratio / 2, axis.ratio),
}


def split_coordinates(start: int, step: int, unit: int, m: int) -> tuple[Array, Array]:
    """Each coordinate (start + step × i) / unit, as whole + remainder / unit with 0 ≤ remainder < unit."""
    fits_float64 = abs(start) + abs(step) * m + unit < 2**53
    outputs = np.arange(m, dtype=np.int64 if fits_float64 else object)  # Python's integers have no limit
    numerators = start + step * outputs
    return (numerators // unit).astype(np.int64), numerators % unit


# ---- nearest: one tap, at the rounded coordinate

_ROUNDS_UP: dict[str, Callable[[Array, int], Array]] = {
    "floor": lambda remainder, unit: remainder >= unit,
    "ceil": lambda remainder, unit: remainder > 0,
    "round_prefer_floor": lambda remainder, unit: 2 * remainder > unit,
    "round_prefer_ceil": lambda remainder, unit: 2 * remainder >= unit,
}


def round_coordinates(rounding: str, whole: Array, remainder: Array, unit: int) -> Array:
    rounds_up = _ROUNDS_UP[rounding](remainder, unit)
    return np.where(rounds_up, whole + 1, whole)


def nearest_inputs(rounding: str, n: int, whole: Array, remainder: Array, unit: int) -> Array:
    return clamp(round_coordinates(rounding, whole, remainder, unit), n)


# ---- area and adaptive: the mean over the interval from i × n/m to (i + 1) × n/m


class BoxTaps(NamedTuple):
    """Input k covers the interval from k to k + 1. Lengths are in units of 1/m, which makes them whole numbers."""

    start: Array  # of each output's interval, whose length is n
    neighbour: Array  # the inputs in and beside it
    overlap: Array  # negative where there is a gap
    weight: Array


def box_taps(mode: str, n: int, m: int) -> BoxTaps:
    start = n * np.arange(m)[:, None]
    end = start + n
    neighbour = start // m + np.arange(-1, n // m + 3)  # with one to spare on each side
    overlap = np.minimum(end, (neighbour + 1) * m) - np.maximum(start, neighbour * m)
    if mode == "area":  # an input counts by how much of it is covered
        weight = np.maximum(overlap, 0) / n
    else:  # adaptive: every input that is touched counts the same
        touched = overlap > 0
        weight = touched / touched.sum(axis=1, keepdims=True)
    return BoxTaps(start, neighbour, overlap, weight)


# ---- The other modes: a filter, which weighs an input by a curve of its distance from the coordinate


class FilterTaps(NamedTuple):
    neighbour: Array  # the positions around the coordinate, which may lie beyond the edges
    distance: Array  # from the coordinate to each of them, with its sign
    kept: Array | None  # those that a cut curve and `exclude_outside` leave
    total: Array  # of the curve's heights at those
    weight: Array


class Widening(NamedTuple):
    """How far each end of a cut curve is moved outwards. Only a kernel's rounding moves them."""

    low: Array | float = 0.0
    high: Array | float = 0.0


UNMOVED = Widening()


def filter_taps(
    method: Method, n: int, stretch: float, whole: Array, fraction: Array, widening: Widening = UNMOVED
) -> FilterTaps:
    """The taps around each coordinate `whole + fraction`. Their weights are the curve's heights, scaled to sum to 1."""
    curve = CURVES[method.mode]
    span = math.ceil(curve.radius * stretch)
    offsets = np.arange(-span, span + 2)  # with one to spare on each side
    neighbour = whole[:, None] + offsets
    distance = offsets - fraction[:, None]
    height = curve_heights(method, stretch, distance)
    kept = _within_the_cut(curve, stretch, distance, widening) if curve.is_cut else None
    if method.exclude_outside:
        kept = _kept_inside(neighbour, n, height) if kept is None else kept & _kept_inside(neighbour, n, kept)
    weight, total = normalise(height, kept)
    return FilterTaps(neighbour, distance, kept, total, weight)


AT_THE_CUT = 2.0**-49  # relative to the support: float64 misses a distance that is exactly at it by less


def _within_the_cut(curve: Curve, stretch: float, distance: Array, widening: Widening) -> Array:
    support = curve.radius * stretch
    short_of_it, just_past_it = support * (1 - AT_THE_CUT), support * (1 + AT_THE_CUT)
    high = just_past_it if curve.ending is Ending.CUT_AFTER_THE_LAST else short_of_it
    within: Array = (-distance < short_of_it + widening.low) & (distance < high + widening.high)
    return within


def normalise(height: Array, kept: Array | None) -> tuple[Array, Array]:
    """The heights that are kept, divided by their total, and that total."""
    if kept is not None:
        height = height * kept
    total = height.sum(axis=-1, keepdims=True)
    total[total == 0] = 1
    return height / total, total


# ---- antialias: a filter widens with the ratio when the axis shrinks

_MISSED_ZERO = 2.0**-50  # dividing by the stretch misses the curve's zeros by a rounding


def stretch_of(method: Method, ratio: Fraction) -> float:
    return max(float(ratio), 1.0) if method.antialias else 1.0


def curve_heights(method: Method, stretch: float, distance: Array) -> Array:
    curve = CURVES[method.mode]
    if stretch == 1:
        return curve.height(np.abs(distance), method.cubic_a)
    height = curve.height(np.abs(distance) / stretch, method.cubic_a)
    height[np.abs(height) < _MISSED_ZERO] = 0
    return height


# ---- blur: before a filter, an axis that shrinks is blurred by a Gaussian of standard deviation (ratio − 1) / 2

_BLUR_DEVIATIONS = 4  # it ends at the pixel that is nearest to so many


def deviation_of(method: Method, ratio: Fraction) -> Fraction:
    return max((ratio - 1) / 2, ZERO) if method.blur and method.mode in CURVES else ZERO


def blur_taps(deviation: Fraction) -> tuple[Array, Array]:
    """The offsets of a pixel's neighbours, and their weights in the blurred pixel."""
    reach = math.floor(_BLUR_DEVIATIONS * deviation + HALF)
    offsets = np.arange(-reach, reach + 1)
    height = np.exp(-((offsets / float(deviation)) ** 2) / 2)
    return offsets, height / height.sum()


# ---- Edges: a neighbour beyond an edge reads the pixel at that edge, unless a filter's `edges` says otherwise


def clamp(neighbour: Array, n: int) -> Array:
    index: Array = np.minimum(np.maximum(neighbour, 0), n - 1)
    return index


def _repeated(neighbour: Array, n: int) -> tuple[Array, float]:
    """0 0 | 0 1 2"""
    return clamp(neighbour, n), 1.0


def _reflected(neighbour: Array, n: int) -> tuple[Array, float]:
    """2 1 | 0 1 2"""
    last = n - 1
    period = max(2 * last, 1)
    return last - np.abs(neighbour % period - last), 1.0


def _symmetric(neighbour: Array, n: int) -> tuple[Array, float]:
    """1 0 | 0 1 2"""
    period = 2 * n
    phase = neighbour % period
    return np.minimum(phase, period - 1 - phase), 1.0


def _wrapped(neighbour: Array, n: int) -> tuple[Array, float]:
    """1 2 | 0 1 2"""
    return neighbour % n, 1.0


def _zeros(neighbour: Array, n: int) -> tuple[Array, Array]:
    return clamp(neighbour, n), (neighbour >= 0) & (neighbour < n)


# A rule gives the inputs that the neighbours read, and a factor for their weights.
Edge = Callable[[Array, int], tuple[Array, Array | float]]
EDGES: dict[str, Edge] = {
    "repeat": _repeated,
    "reflect": _reflected,
    "symmetric": _symmetric,
    "wrap": _wrapped,
    "zeros": _zeros,
}


# ---- exclude_outside: a filter drops those neighbours instead, unless no weight would be left


def _kept_inside(neighbour: Array, n: int, height: Array) -> Array:
    inside = (neighbour >= 0) & (neighbour < n)
    nothing_left = ~(height * inside).any(axis=1, keepdims=True)
    kept: Array = inside | nothing_left
    return kept


# ---- Crop: an output whose coordinate lies outside the input, on any axis, is `extrapolation` and has no gradient


def inside_the_input(n: int, whole: Array, remainder: Array) -> Array:
    ceiling = np.where(remainder > 0, whole + 1, whole)
    inside: Array = (whole >= 0) & (ceiling <= n - 1)
    return inside
