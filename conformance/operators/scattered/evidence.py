"""A failing call at scattered points, on which other meanings can be tried."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.explain.evidence import Evidence, Hypothesis
from conformance.operators.scattered.oracle import Meaning, ScatteredTrial, best_comparison
from conformance.verdicts.changes import Change
from reference.names import Array

AXIS_NAMES = "DHW"


class ScatteredEvidence(Evidence):
    trial: ScatteredTrial

    @property
    def meaning(self) -> Any:
        return self.trial.meaning

    @property
    def spatial_axes(self) -> Sequence[str]:
        return AXIS_NAMES[2 - len(self.case.shape) :]

    def with_meaning(self, meaning: Meaning) -> float | None:
        """The largest error left when this replaces the case's own, or None if it exceeds its bound."""
        comparison = best_comparison(self.trial, meaning, self.verdict.strict)
        if comparison.grade is None:
            return None
        right_trial = replace(self.trial, seen=self.right_output)
        if self.sceptical and best_comparison(right_trial, meaning, self.verdict.strict).grade is not None:
            return None
        return float(comparison.error.max())

    def tied(self) -> Array:
        allowed = self.trial.allowed_by(self.meaning)
        tied = self.at_ties()
        for reading in self.meaning.readings()[1:]:
            tied = tied | (np.abs(self.trial.allowed_by(reading).values - allowed.values) > allowed.tight)
        if allowed.low is not None:
            tied = tied | (allowed.low != allowed.high)
        for mask in (allowed.may_be_nan, allowed.undefined):
            tied = tied if mask is None else tied | mask
        return tied

    def at_ties(self) -> Array:
        """The elements that a kernel's choices can change."""
        return super().tied()


def instead(change: Change, other_meaning: Callable[[Any], Meaning]) -> Hypothesis:
    """That the kernel computes what `other_meaning` makes of a call's own."""
    return Hypothesis(change, lambda evidence: evidence.with_meaning(other_meaning(evidence.meaning)))
