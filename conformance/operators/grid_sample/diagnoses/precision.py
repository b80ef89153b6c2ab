"""Hypotheses that positions are too coarse."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from conformance.cases.inputs import to_type
from conformance.explain.evidence import Hypothesis
from conformance.operators.grid_sample.diagnoses.evidence import GridEvidence
from conformance.operators.grid_sample.faults.half_positions import positions_in_16_bits
from conformance.operators.scattered.diagnoses import FIXED_POINT_STEPS, narrow_coordinates_by
from conformance.operators.scattered.evidence import instead
from conformance.operators.scattered.faults import Computation
from conformance.verdicts.changes import Change
from reference.accuracy.grid_sample import Sampling


def _in_narrow_type(computation: Computation[Sampling], dtype: str) -> Iterator[Computation[Sampling]]:
    meaning = computation.meaning
    narrow_grid = to_type(meaning.grid, dtype).astype(np.float64)
    yield computation.meaning_with(grid=narrow_grid)
    for narrow in positions_in_16_bits(computation.meaning_with(dtype=dtype)):
        yield narrow.meaning_with(dtype=meaning.dtype)


NARROW_COORDINATES = narrow_coordinates_by(_in_narrow_type)


def _in_steps(meaning: Sampling, steps: int, cut: np.ufunc) -> dict[str, Any]:
    return {"given_positions": cut(meaning.positions * steps) / steps}


def quantised(evidence: GridEvidence) -> Iterator[Hypothesis]:
    if evidence.case.mode != "nearest":
        for steps in FIXED_POINT_STEPS:
            for cut in (np.rint, np.floor):
                yield instead(Change.of("weights-in-steps", steps=steps), partial(_in_steps, steps=steps, cut=cut))
