"""Faults in which pixels a filter reads at the edge of an image."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from reference.compute.axes import Axis
from reference.compute.taps import Taps
from reference.names import Array

_CUBIC_WIDTH = 4
_PIXEL_BELOW = 2  # the column among a cubic's taps of the pixel at or below the coordinate


def _with_inner_window(taps: Taps) -> Taps:
    """Further taps of weight zero, on the four pixels inside the image that are nearest to the coordinate."""
    first = np.clip(taps.index[:, _PIXEL_BELOW] - 1, 0, taps.n - _CUBIC_WIDTH)
    index = first[:, None] + np.arange(_CUBIC_WIDTH)

    def with_zeros(values: Array) -> Array:
        return np.hstack([values, np.zeros(index.shape)])

    return replace(
        taps,
        index=np.hstack([taps.index, index]),
        window=np.hstack([taps.window, np.ones(index.shape, bool)]),
        weight=with_zeros(taps.weight),
        ahead=with_zeros(taps.ahead),
        behind=with_zeros(taps.behind),
        rounding=with_zeros(taps.rounding),
        storage_rounding=with_zeros(taps.storage_rounding),
    )


def _moved_inside(axis: Axis, roundoff: float, taps_for: Callable[[Axis, float], Sequence[Taps]]) -> Sequence[Taps]:
    options = taps_for(axis, roundoff)
    return [_with_inner_window(taps) for taps in options] if axis.n >= _CUBIC_WIDTH else options


def cubic_window_moved_inside(computation: Computation) -> Iterator[Computation]:
    """It reads four pixels in a row even at an edge, so a weight of zero meets a NaN that is not among its taps."""
    if computation.has_mode("cubic") and not computation.case.antialias and not np.isfinite(computation.source).all():
        yield replace(computation, taps_for=partial(_moved_inside, taps_for=computation.taps_for))
