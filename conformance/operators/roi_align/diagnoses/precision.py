"""Hypotheses that positions or sums are too coarse."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from conformance.cases.inputs import to_type
from conformance.explain.evidence import Hypothesis
from conformance.operators.roi_align.diagnoses.evidence import RoiEvidence
from conformance.operators.roi_align.faults.half_positions import positions_in_16_bits
from conformance.operators.scattered.diagnoses import (
    FIXED_POINT_STEPS,
    narrow_coordinates_by,
    resembles,
    summed_in_own_type,
)
from conformance.operators.scattered.evidence import modelled
from conformance.operators.scattered.faults import Computation
from conformance.verdicts.changes import Change
from reference.accuracy.roi_align import Pooling
from reference.accuracy.scattered import weighted_sums
from reference.compute.scattered import as_rows
from reference.names import HALVES, Array
from reference.operators.roi_align import sample_positions


def _in_narrow_type(computation: Computation[Pooling], dtype: str) -> Iterator[Computation[Pooling]]:
    def rounded_positions(start: float, extent: float, bins: int, samples: int) -> Array:
        return to_type(sample_positions(start, extent, bins, samples), dtype).astype(np.float64)

    meaning = computation.meaning
    narrow_rois = to_type(meaning.rois, dtype).astype(np.float64)
    if np.isfinite(narrow_rois).all():
        yield computation.meaning_with(rois=narrow_rois)
    yield computation.meaning_with(positions_of=rounded_positions)
    for narrow in positions_in_16_bits(computation.meaning_with(dtype=dtype)):
        yield narrow.meaning_with(dtype=meaning.dtype)


NARROW_COORDINATES = narrow_coordinates_by(_in_narrow_type)


def _in_steps(computation: Computation[Pooling], steps: int) -> Iterator[Computation[Pooling]]:
    for cut in (np.rint, np.floor):
        yield computation.meaning_with(positions_of=lambda *span, cut=cut: cut(sample_positions(*span) * steps) / steps)


def quantised(_evidence: RoiEvidence) -> Iterator[Hypothesis]:
    for steps in FIXED_POINT_STEPS:
        yield modelled(Change.of("weights-in-steps", steps=steps), partial(_in_steps, steps=steps))


def _average_stalls(evidence: RoiEvidence) -> float | None:
    meaning, dtype = evidence.meaning, evidence.case.dtype
    per_bin = meaning.samples.per_bin
    samples = weighted_sums(meaning.taps(), as_rows(evidence.source), dtype).values
    sums = summed_in_own_type(np.repeat(np.arange(len(per_bin)), per_bin), samples, len(per_bin), dtype)
    return resembles(evidence, sums / per_bin[:, None])


def accumulation(evidence: RoiEvidence) -> Iterator[Hypothesis]:
    case = evidence.case
    if case.dtype in HALVES and case.pooling == "avg" and not case.backward and evidence.finite:
        yield Hypothesis(Change.of("sums-stall", dtype=case.dtype), _average_stalls, general=False)
