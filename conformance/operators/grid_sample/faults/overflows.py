"""Sums that overflow on the way to a result that would fit."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered import AxisTaps, Points, weighted_sums
from reference.compute.scattered import as_rows, from_rows
from reference.names import FLOATS, Array

_OVERFLOW_MARGIN = 1 + 2.0**-7  # for the rounding of a sum that lies right at the limit


def _may_overflow(points: Points, relative: Array, transposed: bool) -> Array:
    """Where the terms of one sign exceed the type. `relative` is the source over the type's largest value."""
    sums = weighted_sums(points, relative, "float64", transposed)
    of_one_sign = (sums.magnitude + np.abs(sums.values)) / 2
    return np.asarray(of_one_sign * _OVERFLOW_MARGIN > 1)


def _one_row(points: Points, row: int) -> Points:
    """The sum along x in one row of each point's window, before that row is weighed."""

    def taps_of(piece: slice) -> list[AxisTaps]:
        down, across = points.taps_of(piece)
        is_the_row = np.arange(down.weight.shape[1]) == row
        return [down._replace(weight=1.0 * (down.is_read * is_the_row)), across]

    return points._replace(taps_of=taps_of)


def partial_sums_overflow(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Overflows among the terms of one sign, in a whole sum or in a row of the cubic's."""
    sampling, trial = computation.meaning, computation.trial
    if sampling.x is not None:
        return
    points = sampling.taps()
    sums = [points]
    if sampling.method.mode == "cubic" and len(sampling.extents) == 2 and not trial.backward:
        down, _ = points.taps_of(slice(1))
        sums += [_one_row(points, row) for row in range(down.weight.shape[1])]
    relative = as_rows(trial.source).astype(np.float64) / FLOATS[sampling.dtype].largest
    may_overflow = np.logical_or.reduce([_may_overflow(one, relative, trial.backward) for one in sums])
    overflowed = from_rows(may_overflow, shape=trial.seen.shape) & ~np.isfinite(trial.seen)
    yield computation.then(lambda allowed: allowed.with_undefined(overflowed))
