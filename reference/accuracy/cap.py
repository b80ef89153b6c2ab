"""The cap, which keeps a bound from growing until anything passes."""

import math
from collections.abc import Sequence

import numpy as np

from reference.compute.sampling import through
from reference.compute.taps import Part, Taps
from reference.names import Array

CAP = 1 / 8
_FAR_BELOW_CAP = CAP / 4


def capped(error: Array, magnitude: Array, taps: Sequence[Taps], inputs: Array, backward: bool) -> Array:
    """At most an eighth of `magnitude`, Σ|w·x|, or of the largest of `inputs`, |x|, among the taps if that is more."""
    if (error <= CAP * magnitude).all():
        return error
    # The largest in a window is slow to find, and is at least the mean.
    mean = through(taps, Part.WINDOW, inputs / math.prod(axis.widest_window[backward] for axis in taps), backward)
    if (error <= _FAR_BELOW_CAP * mean).all():
        return error
    largest = inputs
    for position, axis in enumerate(taps, 2):
        largest = _largest_in_window(axis, largest, position, backward)
    within_cap: Array = np.minimum(error, CAP * np.maximum(magnitude, largest))
    return within_cap


def may_reach_cap(taps: Sequence[Taps], terms: int, backward: bool, roundoff: float) -> bool:
    """A quick test on the taps alone, which spares nearly every tight bound the work of `capped`."""
    of_the_weights = sum([axis.uncertainty[backward] for axis in taps])
    of_the_sum = terms * roundoff
    return of_the_weights + of_the_sum > _FAR_BELOW_CAP


def _largest_in_window(axis: Taps, array: Array, position: int, transpose: bool) -> Array:
    """Like applying the window, with a maximum in place of the sum."""
    outputs, columns = np.nonzero(axis.window)
    inputs = axis.index[outputs, columns]
    if transpose:
        sources, targets, extent = outputs, inputs, axis.n
    else:
        sources, targets, extent = inputs, outputs, len(axis.index)

    by_target = np.argsort(targets, kind="stable")
    reached, starts = np.unique(targets[by_target], return_index=True)
    lines = np.moveaxis(array, position, 0)
    result = np.zeros((extent, *lines.shape[1:]))
    if len(reached):
        result[reached] = np.maximum.reduceat(lines[sources[by_target]], starts)
    return np.moveaxis(result, 0, position)
