"""Hypotheses that positions are too coarse."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from conformance.cases.inputs import to_type
from conformance.explain.evidence import Hypothesis
from conformance.operators.grid_sample.diagnoses.evidence import GridEvidence
from conformance.operators.scattered.evidence import instead, modelled
from conformance.operators.scattered.faults import Computation
from conformance.verdicts.changes import Change
from reference.accuracy.grid_sample import Sampling
from reference.names import HALVES, Array

_STEPS = (16, 32, 64, 128, 256, 1024, 2048)  # of a fraction in fixed point


def _in_narrow_type(computation: Computation[Sampling], dtype: str) -> Iterator[Computation[Sampling]]:
    """By each of the usual formulas, with every step rounded."""

    def rounded(values: Array) -> Array:
        return to_type(values, dtype).astype(np.float64)

    meaning = computation.meaning
    points, scales = rounded(meaning.points), rounded(meaning.scales)
    centres = np.subtract(meaning.extents, 1) / 2
    from_the_edge = rounded(points + 1)
    edges = centres - meaning.scales
    for positions in (
        rounded(rounded(from_the_edge * scales) + edges),
        rounded(rounded(points * scales) + rounded(centres)),
        points * meaning.scales + centres,  # only the grid is narrow
        rounded(meaning.positions),  # only the result is
    ):
        if np.isfinite(positions).all():
            yield computation.meaning_with(given_positions=positions)


def narrow_coordinates(evidence: GridEvidence) -> Iterator[Hypothesis]:
    stored = evidence.case.dtype
    for dtype in (stored,) if stored in HALVES else HALVES:
        yield modelled(Change.of("narrow-coordinates", dtype=dtype), partial(_in_narrow_type, dtype=dtype))


def _in_steps(meaning: Sampling, steps: int, cut: np.ufunc) -> dict[str, Any]:
    return {"given_positions": cut(meaning.positions * steps) / steps}


def quantised(evidence: GridEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode != "nearest":
        for steps in _STEPS:
            for cut in (np.rint, np.floor):
                yield instead(Change.of("weights-in-steps", steps=steps), partial(_in_steps, steps=steps, cut=cut))
