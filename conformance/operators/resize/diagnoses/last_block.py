"""The hypothesis that a loop over whole blocks leaves the rest of an axis alone."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.explain.evidence import Hypothesis, holds
from conformance.explain.lines import AXIS_WORDS
from conformance.hosts.answers import Status
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.related import Extents, asked_extents, resized
from conformance.verdicts.changes import Change
from conformance.verdicts.judge import judge
from reference.names import Array, in_layout

_SMALLEST_BLOCK, _LARGEST_BLOCK_OF_ELEMENTS = 4, 1024
_OFFSET_OF_OTHER_DATA = 17


def _whole_blocks(wrong_places: Array, extent: int) -> int:
    """The longest start of the axis that is right, and is whole blocks of a power of two with less than one left."""
    starts = (extent >> bits << bits for bits in range(_SMALLEST_BLOCK.bit_length() - 1, extent.bit_length()))
    return next((start for start in starts if start <= wrong_places[0]), 0)


def _is_untouched(values: Array) -> bool:
    """They are whatever a buffer was filled with."""
    return bool(np.isnan(values).all() or (values == values.flat[0]).all())


def _with_extent(evidence: ResizeEvidence, axis: int, extent: int) -> Case:
    """The call whose result has that extent."""
    case = evidence.case
    if axis < 2:
        return changed(case, shape=(*case.shape[:axis], extent, *case.shape[axis + 1 :]))
    extents = asked_extents(case)
    n, m = extents[axis - 2]
    extents[axis - 2] = Extents(extent, m) if evidence.trial.backward else Extents(n, extent)
    return resized(case, extents, keep_scale=False)


def _ignores_the_input(evidence: ResizeEvidence) -> bool:
    """A short rest looks untouched even where it is written, wrongly."""
    other = evidence.rerun(evidence.source / 2 + _OFFSET_OF_OTHER_DATA)
    if other is None:
        return False
    return np.array_equal(other.seen.astype(np.float64)[evidence.wrong], evidence.seen[evidence.wrong], equal_nan=True)


def _passes_without_a_rest(evidence: ResizeEvidence, axis: int, extent: int) -> float | None:
    """A kernel that always leaves out its last lines fails at that extent, and one with a hard limit at twice it."""
    if not evidence.sceptical:
        return 0.0
    if evidence.host is None or not _ignores_the_input(evidence):
        return None
    try:
        cases = [_with_extent(evidence, axis, whole) for whole in (extent, 2 * extent)]
    except InputError:  # beyond the limits on a case
        return None
    return holds(all(judge(case, evidence.host).row["status"] == Status.PASS for case in cases))


def _hypothesis(evidence: ResizeEvidence, unit: str, first: int, axis: int, extent: int) -> Hypothesis:
    change = Change.of("last-block-skipped", unit=unit).measuring(first=first)
    return Hypothesis(change, partial(_passes_without_a_rest, axis=axis, extent=extent), general=False)


def skipped(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if not evidence.wrong.any():
        return
    for axis, name in enumerate(("N", "C", *evidence.spatial_axes)):
        extent = evidence.seen.shape[axis]
        first = _whole_blocks(evidence.wrong_indices(axis), extent)
        if first and _is_untouched(evidence.seen.take(range(first, extent), axis)):
            yield _hypothesis(evidence, AXIS_WORDS[name], first, axis, first)
            return

    in_memory = in_layout(evidence.seen, evidence.case.layout).ravel()
    first = _whole_blocks(np.flatnonzero(in_layout(evidence.wrong, evidence.case.layout)), in_memory.size)
    if first and _is_untouched(in_memory[first:]):
        block = min(first & -first, _LARGEST_BLOCK_OF_ELEMENTS)  # with rows of that length, no rest is left
        yield _hypothesis(evidence, "element", first, evidence.seen.ndim - 1, block)
