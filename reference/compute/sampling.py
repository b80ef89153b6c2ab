"""Taps applied to an array whose axes are N, C and then the spatial ones."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np

from reference.compute.taps import Part, Taps
from reference.names import Array


def through(taps: Sequence[Taps], part: Part, array: Array, transpose: bool = False) -> Array:
    """Applies one part of the taps along each spatial axis of a finite array in turn."""
    for position, axis in enumerate(taps, 2):
        array = axis.apply(part, array, position, transpose)
    return array


def reached_by(taps: Sequence[Taps], marked: Array, transpose: bool) -> Array:
    """The results for which a kernel may read one of the marked elements, if only to weigh it by zero."""
    counts = marked.astype(np.float64)
    for position, axis in enumerate(taps, 2):
        if axis.tail:  # it reads the whole axis
            counts = np.broadcast_to(counts.sum(axis=position, keepdims=True), counts.shape)
        counts = axis.apply(Part.WINDOW, counts, position, transpose)
    return counts > 0


def outside(taps: Sequence[Taps]) -> Array | None:
    """Which outputs a crop extrapolates, if any."""
    if not any(axis.extrapolates for axis in taps):
        return None
    return ~reduce(np.logical_and.outer, (axis.inside[:, 0] for axis in taps))


def pick(taps: Sequence[Taps], array: Array, extrapolation: Array | float) -> Array:
    """Nearest sampling, in the array's own type and bit for bit."""
    for position, axis in enumerate(taps, 2):
        array = array.take(axis.index[:, 0], axis=position)
    if (beyond := outside(taps)) is not None:
        array[:, :, beyond] = extrapolation
    return array


def non_finite(taps: Sequence[Taps], array: Array, transpose: bool) -> Array:
    """What the NaNs and infinities of an array add to the result. A tap of weight zero adds nothing."""
    signs = np.where(np.isinf(array), np.sign(array), 0)
    infinity_count = through(taps, Part.USED, np.abs(signs), transpose)
    balance = through(taps, Part.SIGN, signs, transpose)  # the positive infinities less the negative ones
    nan_count = through(taps, Part.USED, np.isnan(array).astype(np.float64), transpose)
    both_signs = np.abs(balance) < infinity_count
    infinities = np.where(infinity_count > 0, np.copysign(np.inf, balance), 0)
    return np.where((nan_count > 0) | both_signs, np.nan, infinities)


def merged_at_edges(taps: Taps) -> Taps:
    """The taps that repeat an edge pixel share their total weight, as in a kernel that adds them up beforehand."""
    weight = taps.weight
    for edge in (0, taps.n - 1):
        repeats = taps.index == edge
        total = (weight * repeats).sum(axis=1, keepdims=True)
        count = np.maximum(repeats.sum(axis=1, keepdims=True), 1)
        weight = np.where(repeats, total / count, weight)
    return replace(taps, weight=weight)


def weigh(taps: Sequence[Taps], array: Array, transpose: bool, extrapolation: float = 0.0) -> Array:
    """The weighted sums of a float64 array: the resize, or with `transpose` its gradient."""
    finite = np.isfinite(array)
    if finite.all():
        result = through(taps, Part.WEIGHT, array, transpose)
    else:
        result = through(taps, Part.WEIGHT, np.where(finite, array, 0), transpose)
        result += non_finite(taps, array, transpose)
    if not transpose and (beyond := outside(taps)) is not None:
        result[:, :, beyond] = extrapolation
    return result
