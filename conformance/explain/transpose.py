"""The hypothesis that a gradient is wrong, where the backend's own forward is right."""

from collections.abc import Iterator

from conformance.explain.evidence import Evidence, Family, Hypothesis, holds
from conformance.explain.witnesses import forward_is_right
from conformance.verdicts.changes import TRANSPOSE, Change


def _only_the_gradient_is_wrong(evidence: Evidence) -> float | None:
    return holds(evidence.systematic and forward_is_right(evidence))


def _not_transpose(evidence: Evidence) -> Iterator[Hypothesis]:
    if evidence.trial.backward:
        yield Hypothesis(Change("not-transpose"), _only_the_gradient_is_wrong, general=False)


NOT_TRANSPOSE = Family(_not_transpose, (TRANSPOSE,), last_resort=True)
