"""The hypothesis that a gradient chooses other pixels at ties than the backend's own forward."""

from collections.abc import Iterator

from conformance.explain.evidence import Hypothesis
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.verdicts.changes import Change


def _any_choice_at_ties(evidence: ResizeEvidence) -> float | None:
    return evidence.residual(evidence.trial.options, evidence.trial)


def ties(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    if evidence.trial.backward and evidence.trial.has_ties:
        yield Hypothesis(Change("gradient-ties"), _any_choice_at_ties)
