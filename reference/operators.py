"""The public operators."""

import math
import operator
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference.axes import COORDINATES, resolve_axes
from reference.names import (
    CROP,
    FLOATS,
    LAYOUTS,
    MODE_ALIASES,
    MODES,
    ROUNDINGS,
    Array,
    Method,
    channels_first,
    in_layout,
)
from reference.sampling import pick, weigh
from reference.shapes import resolve_target
from reference.taps import Taps, taps_of

Number = float | Fraction | str


def resize(
    x: ArrayLike,
    *,
    mode: str,
    size: int | Sequence[int] | None = None,
    scale: Number | Sequence[Number] | None = None,
    layout: str = "NCHW",
    coordinates: str = "half_pixel",
    rounding: str = "round_prefer_floor",
    cubic_a: float = -0.75,
    exclude_outside: bool = False,
    antialias: bool = False,
    roi: Sequence[Number] | None = None,
    extrapolation: float = 0.0,
) -> Array:
    """Resizes `x`, which is in `layout`, and returns float64, neither rounded nor saturated.

    A scale is the decimal or fraction as written. Given beside `size`, it drives only the coordinates.
    """
    layout = LAYOUTS[_one_of("layout", layout, LAYOUTS)]
    source = channels_first(np.asarray(x).astype(np.float64), layout)
    method = Method(MODE_ALIASES.get(mode, mode), coordinates, rounding, cubic_a, exclude_outside, antialias)
    taps = _taps(source.shape, method, size, scale, roi)
    if method.mode == "nearest":
        return np.ascontiguousarray(in_layout(pick(taps, source, extrapolation), layout))
    return np.ascontiguousarray(in_layout(weigh(taps, source, False, extrapolation), layout))


def resize_gradient(
    dy: ArrayLike,
    shape: Sequence[int],
    *,
    mode: str,
    size: int | Sequence[int] | None = None,
    scale: Number | Sequence[Number] | None = None,
    layout: str = "NCHW",
    coordinates: str = "half_pixel",
    rounding: str = "round_prefer_floor",
    cubic_a: float = -0.75,
    exclude_outside: bool = False,
    antialias: bool = False,
    roi: Sequence[Number] | None = None,
    extrapolation: float = 0.0,
) -> Array:
    """The gradient of `resize` with respect to its input, as float64.

    `shape` is the input's N, C and spatial extents, in that order whatever the layout. `dy` and the
    result are in `layout`. `size` defaults to that of `dy`.
    """
    layout = LAYOUTS[_one_of("layout", layout, LAYOUTS)]
    source = channels_first(np.asarray(dy).astype(np.float64), layout)
    method = Method(MODE_ALIASES.get(mode, mode), coordinates, rounding, cubic_a, exclude_outside, antialias)
    taps = _taps(shape, method, source.shape[2:] if size is None else size, scale, roi)
    output = (*shape[:2], *(len(axis.index) for axis in taps))
    if source.shape != output:
        raise ValueError(
            f"dy has the extents {source.shape} and the output {output}; "
            "shape is N, C and the spatial extents, in that order whatever the layout"
        )
    return np.ascontiguousarray(in_layout(weigh(taps, source, True), layout))


def reshape(x: ArrayLike, target: Sequence[int], *, allow_zero: bool = False) -> Array:
    """The same elements in the same order and type, under the shape that `target` stands for."""
    array = np.array(x, order="C")
    return array.reshape(resolve_target(array.shape, tuple(map(operator.index, target)), allow_zero))


def reshape_gradient(dy: ArrayLike, shape: Sequence[int]) -> Array:
    return reshape(dy, shape, allow_zero=True)


def _taps(shape: Sequence[int], method: Method, size: Any, scale: Any, roi: Any) -> list[Taps]:
    _one_of("mode", method.mode, MODES)
    _one_of("coordinates", method.coordinates, COORDINATES)
    _one_of("rounding", method.rounding, ROUNDINGS)
    if not 3 <= len(shape) <= 5 or min(shape) < 1:
        raise ValueError(f"the input needs N, C and one to three spatial extents, all positive: {shape}")
    if size is None and scale is None:
        raise ValueError("size or scale is required")

    extents = [int(n) for n in shape[2:]]
    scales = None if scale is None else [Fraction(str(s)) for s in _per_axis("scale", scale, len(extents))]
    if scales and min(scales) <= 0:
        raise ValueError(f"scale must be positive: {scale}")
    if size is None and scales:
        size = [math.floor(n * s) for n, s in zip(extents, scales, strict=True)]
    sizes = [operator.index(m) for m in _per_axis("size", size, len(extents))]
    if min(sizes) < 1:
        raise ValueError(f"the output size must be positive: {sizes}")

    region = None
    if roi is not None and method.coordinates == CROP:
        region = spatial_roi([Fraction(str(edge)) for edge in roi], len(extents))
    return [taps_of(axis, FLOATS["float64"].roundoff) for axis in resolve_axes(method, extents, sizes, scales, region)]


def spatial_roi(roi: Sequence[Fraction], rank: int) -> tuple[Fraction, ...]:
    """The starts and then the ends of the spatial axes, from that, one pair for all, or ONNX's full form."""
    if len(roi) == 2:
        return (roi[0],) * rank + (roi[1],) * rank
    if len(roi) == 2 * rank:
        return tuple(roi)
    if len(roi) == 2 * rank + 4 and roi[0] == roi[1] == 0 and roi[rank + 2] == roi[rank + 3] == 1:
        return (*roi[2 : rank + 2], *roi[rank + 4 :])
    raise ValueError(f"roi needs {rank} starts and then {rank} ends, or one start and one end for all axes")


def _per_axis(name: str, value: Any, rank: int) -> list[Any]:
    values = list(value) if np.ndim(value) else [value]
    if len(values) not in (1, rank):
        raise ValueError(f"{name} needs one value per spatial axis ({rank}), or one for all: {value}")
    return values * (rank // len(values))


def _one_of(name: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise ValueError(f"unknown {name} {value!r}; use one of {', '.join(choices)}")
    return value
