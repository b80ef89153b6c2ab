"""Hypotheses that a gradient is not the transpose of the backend's own forward."""

from collections.abc import Iterator

from conformance.cases.model import changed
from conformance.explain.evidence import Evidence, Hypothesis, holds
from conformance.verdicts.changes import Change
from conformance.verdicts.judge import judge


def forward_is_right(evidence: Evidence) -> bool:
    if not evidence.trial.backward or evidence.backend is None:
        return False
    # On ordinary data too, since a plain or a non-finite input can hide a fault.
    cases = dict.fromkeys(changed(evidence.case, direction="forward", data=data) for data in (evidence.case.data, None))
    return all(judge(case, evidence.backend).row["status"] == "pass" for case in cases)


def _any_choice_at_ties(evidence: Evidence) -> float | None:
    return evidence.residual(evidence.trial.options, evidence.trial)


def ties(evidence: Evidence) -> Iterator[Hypothesis]:
    if evidence.trial.backward and any(len(options) > 1 for options in evidence.trial.options):
        yield Hypothesis(Change("gradient-ties"), _any_choice_at_ties)


def _only_the_gradient_is_wrong(evidence: Evidence) -> float | None:
    return holds(evidence.systematic and forward_is_right(evidence))


def transpose(evidence: Evidence) -> Iterator[Hypothesis]:
    if evidence.trial.backward:
        yield Hypothesis(Change("not-transpose"), _only_the_gradient_is_wrong, general=False)
