"""The regions of a batch of images in which the errors may lie."""

from collections.abc import Iterator
from functools import partial, reduce

import numpy as np

from conformance.explain.lines import along_each_axis
from conformance.explain.regions import Place
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.verdicts.changes import Change
from reference.compute.taps import Taps
from reference.names import Array


def _border_of_axis(taps: Taps, backward: bool) -> Array:
    """The outputs whose taps reach the first or last input, or in a gradient the inputs that lie beside those."""
    last = taps.n - 1
    at_border: Array
    if backward:
        forward_terms, _ = taps.terms
        reach = forward_terms // 2
        inputs = np.arange(taps.n)
        at_border = (inputs <= reach) | (inputs >= last - reach)
    else:
        reads_an_end = (taps.index <= 0) | (taps.index >= last)
        at_border = np.asarray((reads_an_end & (taps.weight != 0)).any(axis=1))
    return at_border & (taps.n > 1)


def along_any_axis(lines: list[Array]) -> Array:
    region: Array = reduce(np.logical_or.outer, lines)
    return region


def _border(evidence: ResizeEvidence) -> Array:
    return along_any_axis([_border_of_axis(taps, evidence.trial.backward) for taps in evidence.taps])


def _outer_lines(evidence: ResizeEvidence, index: int) -> Array:
    """The first (0) or last (−1) line of each axis that has several."""
    lines = [(np.arange(extent) == index % extent) & (extent > 1) for extent in evidence.seen.shape[2:]]
    return along_any_axis(lines)


def places(evidence: ResizeEvidence) -> Iterator[Place]:
    yield from along_each_axis(evidence)
    if evidence.has_rows_and_columns:
        yield Place(Change("in-last-lines"), partial(_outer_lines, index=-1), general=True)
        yield Place(Change("in-first-lines"), partial(_outer_lines, index=0), general=True)
    yield Place(Change("at-edges"), _border, general=True)
