"""A model of Interp and InterpBackward in CNNL, the library of primitives that the MLU kernel calls.

Both take the channels last, compute in float32, and round once at the end.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conformance.backends.emulated.device import Array, add_rows, along_first_axis

_HALF = np.float32(0.5)


class Settings(NamedTuple):
    nearest: bool  # or else linear
    align_corners: bool
    align_center: bool  # half-pixel centres
    ratios: Sequence[np.float32]  # one for each spatial axis


def ratio_from_extents(in_extent: int, out_extent: int, align_corners: bool) -> np.float32:
    """The ratio as CNNL works it out from the shapes of its tensors."""
    if not align_corners:
        return np.float32(in_extent) / np.float32(out_extent)
    if out_extent > 1:
        return np.float32(in_extent - 1) / np.float32(out_extent - 1)
    return np.float32(0)


def interp(x: Array, size: Sequence[int], settings: Settings) -> Array:
    y = x
    if not settings.nearest:
        y = x.astype(np.float32)
    for axis in reversed(range(1, x.ndim - 1)):
        rows = np.swapaxes(y, 0, axis)
        resized = _resize_rows(rows, size[axis - 1], settings.ratios[axis - 1], settings)
        y = np.swapaxes(resized, 0, axis)
    return y.astype(x.dtype)


def interp_backward(dy: Array, extents: Sequence[int], settings: Settings) -> Array:
    dx = dy.astype(np.float32)
    for axis, in_extent in enumerate(extents, start=1):
        rows = np.swapaxes(dx, 0, axis)
        total = _scatter_rows(rows, in_extent, settings.ratios[axis - 1], settings)
        dx = np.swapaxes(total, 0, axis)
    return dx.astype(dy.dtype)


def _resize_rows(rows: Array, out_extent: int, ratio: np.float32, settings: Settings) -> Array:
    coordinates = _coordinates(out_extent, ratio, settings)
    resized: Array
    if settings.nearest:
        resized = rows[_nearest_index(coordinates, len(rows), settings)]
    else:
        lower, upper, fraction = _linear_neighbours(coordinates, len(rows), settings)
        upper_weight = along_first_axis(fraction, rows.ndim)
        from_lower = rows[lower] * (1 - upper_weight)
        from_upper = rows[upper] * upper_weight
        resized = from_lower + from_upper
    return resized


def _scatter_rows(rows: Array, in_extent: int, ratio: np.float32, settings: Settings) -> Array:
    """The transpose of `_resize_rows`."""
    coordinates = _coordinates(len(rows), ratio, settings)
    total = np.zeros((in_extent, *rows.shape[1:]), np.float32)
    if settings.nearest:
        add_rows(total, _nearest_index(coordinates, in_extent, settings), rows)
    else:
        lower, upper, fraction = _linear_neighbours(coordinates, in_extent, settings)
        upper_weight = along_first_axis(fraction, rows.ndim)
        add_rows(total, lower, rows * (1 - upper_weight))
        add_rows(total, upper, rows * upper_weight)
    return total


def _coordinates(out_extent: int, ratio: np.float32, settings: Settings) -> Array:
    outputs: Array = np.arange(out_extent, dtype=np.float32)
    if settings.align_center:
        outputs = outputs + _HALF
    return outputs * ratio


def _nearest_index(coordinates: Array, in_extent: int, settings: Settings) -> Array:
    if settings.align_corners:
        coordinates = coordinates + _HALF  # so that the floor rounds half up
    index: Array = np.minimum(np.floor(coordinates).astype(np.int64), in_extent - 1)
    return index


def _linear_neighbours(coordinates: Array, in_extent: int, settings: Settings) -> tuple[Array, Array, Array]:
    """The lower index, the upper index, and how far each output lies from the lower towards the upper."""
    if settings.align_center:
        coordinates = np.maximum(coordinates - _HALF, 0)
    lower = np.minimum(coordinates.astype(np.int64), in_extent - 1)
    upper = np.minimum(lower + 1, in_extent - 1)
    fraction = np.minimum(coordinates - lower.astype(np.float32), 1)
    return lower, upper, fraction
