"""Hypotheses that a gradient is not the transpose of the backend's own forward."""

from collections.abc import Iterator

from conformance.explain.evidence import Hypothesis, holds
from conformance.explain.witnesses import forward_is_right
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.verdicts.changes import Change


def _any_choice_at_ties(evidence: ResizeEvidence) -> float | None:
    return evidence.residual(evidence.trial.options, evidence.trial)


def ties(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.trial.backward and evidence.trial.has_ties:
        yield Hypothesis(Change("gradient-ties"), _any_choice_at_ties)


def _only_the_gradient_is_wrong(evidence: ResizeEvidence) -> float | None:
    return holds(evidence.systematic and forward_is_right(evidence))


def transpose(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.trial.backward:
        yield Hypothesis(Change("not-transpose"), _only_the_gradient_is_wrong, general=False)
