"""Hypotheses that the kernel adds its terms up wrongly."""

import math
from collections.abc import Iterator

import numpy as np

from conformance.explain.evidence import Hypothesis
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.weights import IMPULSE
from conformance.operators.resize.oracle.comparison import compare
from conformance.verdicts.changes import Change
from reference.names import FLOATS, HALVES

_LEAST_DRIFT = 1 / 8  # the number of terms times the roundoff, from which on a sum may stall
_IMPULSE_PLACES = (0, 0.15, 0.4, 0.6, 0.85, 1)  # as shares of each axis
_IMPULSE_TOLERANCE = 1 / 16  # of the largest expected value


def _stalls(evidence: ResizeEvidence) -> float | None:
    """The call is right on impulses all along the input, where no sum has a second term."""
    for share in _IMPULSE_PLACES:
        pixel = [round(share * (extent - 1)) for extent in evidence.source.shape[2:]]
        impulse = np.zeros(evidence.source.shape)
        impulse[(..., *pixel)] = IMPULSE
        trial = evidence.rerun(impulse)
        if trial is None:
            return None
        comparison = compare(trial, evidence.taps)
        is_right = comparison.error.max() <= np.abs(comparison.expected).max() * _IMPULSE_TOLERANCE
        if not is_right:
            return None
    return 0.0


def _last_write_wins(evidence: ResizeEvidence) -> float | None:
    every_plane = [np.arange(extent) for extent in evidence.seen.shape[:2]]
    picked_pixels = [taps.index[:, 0] for taps in evidence.taps]
    predicted = np.zeros(evidence.seen.shape)
    predicted[np.ix_(*every_plane, *picked_pixels)] = evidence.source
    return evidence.with_values(predicted)


def accumulation(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    dtype, backward = evidence.case.dtype, evidence.trial.backward
    if evidence.case.mode == "nearest" and backward:
        yield Hypothesis(Change("gradient-overwrites"), _last_write_wins)
    if dtype not in HALVES or not evidence.finite:
        return
    longest_sum = math.prod(taps.terms[backward] for taps in evidence.taps)
    if longest_sum * FLOATS[dtype].roundoff >= _LEAST_DRIFT:
        yield Hypothesis(Change.of("sums-stall", dtype=dtype), _stalls, general=False)
