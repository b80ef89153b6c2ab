"""The sums of a warp that overflow on the way to a result that would fit."""

from collections.abc import Iterator

import numpy as np

from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.overflows import relative_rows, with_overflows
from conformance.verdicts.overflows import either_sign_overflows, signs_that_overflow
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered import AxisTaps, Points, weighted_sums
from reference.names import Array


def _one_row(points: Points, row: int) -> Points:
    """The sum along x in one row of each point's window, before that row is weighed."""

    def taps_of(piece: slice) -> list[AxisTaps]:
        down, across = points.taps_of(piece)
        is_the_row = np.arange(down.weight.shape[1]) == row
        return [down._replace(weight=1.0 * (down.is_read * is_the_row)), across]

    return points._replace(taps_of=taps_of)


def _a_row_overflows(points: Points, relative: Array) -> Array:
    down, _ = points.taps_of(slice(1))
    of_rows = (weighted_sums(_one_row(points, row), relative, "float64") for row in range(down.weight.shape[1]))
    return np.asarray(np.any([either_sign_overflows(sums.values, sums.magnitude) for sums in of_rows], 0))


def partial_sums_overflow(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Overflows among the terms of one sign, in a whole sum or in a row of the cubic's."""
    sampling, backward = computation.meaning, computation.trial.backward
    if backward and computation.trial.case.gradient_of != "x":
        return
    points, relative = sampling.taps(), relative_rows(computation.trial.source, sampling.dtype)
    sums = weighted_sums(points, relative, "float64", transposed=backward)
    rises, falls = signs_that_overflow(sums.values, sums.magnitude)
    if sampling.method.mode == "cubic" and len(sampling.extents) == 2 and not backward:
        in_a_row = _a_row_overflows(points, relative)  # which then gets a weight of either sign, or of 0
        rises, falls = rises | in_a_row, falls | in_a_row
    yield with_overflows(computation, rises, falls)
