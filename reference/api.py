"""The public resize and its gradient: from their arguments to taps, and back to the caller's layout."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from reference.compute.axes import resolve_axes
from reference.compute.building import taps_of
from reference.compute.sampling import pick, weigh
from reference.compute.taps import Taps
from reference.names import FLOATS, Array, canonical_layout, channels_first, check_choice, in_layout
from reference.operators.resize import (
    ASPECT_POLICIES,
    CROP,
    MODE_ALIASES,
    Method,
    check_method,
    keeping_aspect_ratio,
    sizes_and_scales,
    spatial_extents,
    spatial_roi,
)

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
    keep_aspect_ratio_policy: str = "stretch",
    edges: str = "repeat",
    blur: bool = False,
) -> Array:
    """Resizes `x`, which is in `layout`, and returns float64, neither rounded nor saturated.

    A scale is the decimal or fraction as written. Given beside `size`, it drives only the coordinates.
    """
    layout = canonical_layout(layout)
    source = channels_first(np.asarray(x).astype(np.float64), layout)
    method = Method(
        MODE_ALIASES.get(mode, mode), coordinates, rounding, cubic_a, exclude_outside, antialias, edges, blur
    )
    taps = _taps(source.shape, method, size, scale, roi, keep_aspect_ratio_policy)
    if method.mode == "nearest":
        y = pick(taps, source, extrapolation)
    else:
        y = weigh(taps, source, transpose=False, extrapolation=extrapolation)
    return np.ascontiguousarray(in_layout(y, layout))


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
    keep_aspect_ratio_policy: str = "stretch",
    edges: str = "repeat",
    blur: bool = False,
) -> Array:
    """The gradient of `resize` with respect to its input, as float64.

    `shape` is the input's N, C and spatial extents, in that order whatever the layout. `dy` and the
    result are in `layout`. `size` defaults to that of `dy`.
    """
    layout = canonical_layout(layout)
    source = channels_first(np.asarray(dy).astype(np.float64), layout)
    method = Method(
        MODE_ALIASES.get(mode, mode), coordinates, rounding, cubic_a, exclude_outside, antialias, edges, blur
    )
    if size is None and scale is None and keep_aspect_ratio_policy != "stretch":
        raise ValueError("keep_aspect_ratio_policy needs the size that was asked for, which dy does not show")
    taps = _taps(shape, method, source.shape[2:] if size is None else size, scale, roi, keep_aspect_ratio_policy)
    output = (*shape[:2], *(len(axis.index) for axis in taps))
    if source.shape != output:
        raise ValueError(
            f"dy has the extents {source.shape} and the output {output}; "
            "shape is N, C and the spatial extents, in that order whatever the layout"
        )
    dx = weigh(taps, source, transpose=True)
    return np.ascontiguousarray(in_layout(dx, layout))


def _taps(shape: Sequence[int], method: Method, size: Any, scale: Any, roi: Any, policy: str) -> list[Taps]:
    check_method(method)
    check_choice("keep_aspect_ratio_policy", policy, ASPECT_POLICIES)
    extents = spatial_extents(shape)
    sizes, scales = sizes_and_scales(extents, size, scale)
    if policy != "stretch" and scales is None:
        sizes, common_scale = keeping_aspect_ratio(policy, extents, sizes)
        sizes, scales = sizes_and_scales(extents, sizes, common_scale)
    region = None
    if roi is not None and method.coordinates == CROP:
        region = spatial_roi([Fraction(str(edge)) for edge in roi], len(extents))
    axes = resolve_axes(method, extents, sizes, scales, region)
    return [taps_of(axis, FLOATS["float64"].roundoff) for axis in axes]
