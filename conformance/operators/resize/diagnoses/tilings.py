"""The ways to cut a resize into tiles whose seams lie where its errors do."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from conformance.explain.lines import SHORTEST_TILE
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.variants import float_coordinates
from reference.compute.axes import Axis
from reference.names import Array

INPUT, OUTPUT = "input", "output"
_NEAR_A_SEAM = 8  # pixels at most between the first errors and the first seam
_MOST_CUTS = 3  # of each sort that are tried for one axis
_HEAVY = 1 / 2  # a line is heavy with this share of the errors that the worst line has


class Cut(NamedTuple):
    """Of one axis."""

    position: int  # among the spatial axes
    side: str  # which of the two is cut into tiles of that length
    length: int


Tiling = tuple[Cut, ...]  # one for each axis that has seams


def pixel_of_each_output(axis: Axis) -> Array:
    return np.asarray(np.clip(np.floor(float_coordinates(axis)), 0, axis.n - 1), np.int64)


def seam_of_each_line(evidence: ResizeEvidence, cut: Cut) -> Array:
    """For each line of the result, the number of the seam beside which it lies, or 0."""
    axis, taps = evidence.trial.axes[cut.position], evidence.taps[cut.position]
    if cut.side == INPUT:
        lowest, highest = taps.index.min(axis=1), taps.index.max(axis=1)
    else:
        _, outputs_of_one_input = taps.terms
        lines, reach = np.arange(axis.m), -(-outputs_of_one_input // 2)
        lowest, highest = np.maximum(lines - reach, 0), np.minimum(lines + reach, axis.m - 1)
    of_outputs = np.where(highest // cut.length > lowest // cut.length, highest // cut.length, 0)
    if not evidence.trial.backward:
        return of_outputs
    of_inputs = np.zeros(axis.n, np.int64)
    np.maximum.at(of_inputs, taps.index, of_outputs[:, None])
    return of_inputs


def heavy_lines(evidence: ResizeEvidence, position: int) -> Array:
    """The seams of another axis put a few errors in every line, and these have many."""
    other_axes = tuple(axis for axis in range(evidence.wrong.ndim) if axis != 2 + position)
    counts = evidence.wrong.sum(axis=other_axes)
    return np.flatnonzero(counts >= _HEAVY * counts.max())


def _cuts_near(evidence: ResizeEvidence, position: int, line: int) -> Iterator[Cut]:
    axis = evidence.trial.axes[position]
    if evidence.trial.backward:
        places = {OUTPUT: line * axis.m // axis.n, INPUT: line}
    else:
        places = {OUTPUT: line, INPUT: int(pixel_of_each_output(axis)[line])}
    for side, extent in ((OUTPUT, axis.m), (INPUT, axis.n)):
        for length in range(max(places[side] - _NEAR_A_SEAM, SHORTEST_TILE), places[side] + _NEAR_A_SEAM + 1):
            # One seam at an arbitrary place is as likely a fault at the edge.
            fewest_seams = 1 if length.bit_count() == 1 else 2
            if (extent - 1) // length >= fewest_seams:
                yield Cut(position, side, length)


def _power_of_two_in(cut: Cut) -> int:
    return cut.length & -cut.length


def _round_cuts(evidence: ResizeEvidence, position: int) -> Iterator[Cut]:
    """For where the first seam happens to be right."""
    axis = evidence.trial.axes[position]
    for side, extent in ((OUTPUT, axis.m), (INPUT, axis.n)):
        for bits in range(SHORTEST_TILE.bit_length() - 1, (extent - 1).bit_length()):
            yield Cut(position, side, 2**bits)


def _likely_cuts(evidence: ResizeEvidence, position: int) -> list[Cut]:
    heavy = heavy_lines(evidence, position)

    def roundest_that_fit(cuts: Iterator[Cut]) -> list[Cut]:
        fitting = [cut for cut in cuts if seam_of_each_line(evidence, cut)[heavy].all()]
        return sorted(fitting, key=_power_of_two_in, reverse=True)[:_MOST_CUTS]

    near_the_first_errors = roundest_that_fit(_cuts_near(evidence, position, int(heavy[0])))
    return list(dict.fromkeys(near_the_first_errors + roundest_that_fit(_round_cuts(evidence, position))))


def tilings(evidence: ResizeEvidence) -> Iterator[Tiling]:
    if not evidence.wrong.any():
        return
    by_axis = [cuts for position in range(len(evidence.taps)) if (cuts := _likely_cuts(evidence, position))]
    if by_axis:
        yield from itertools.product(*by_axis)
