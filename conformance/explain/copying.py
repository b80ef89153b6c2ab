"""Hypotheses for any operator that only moves elements."""

from collections.abc import Iterator

import numpy as np

from conformance.cases.inputs import to_type
from conformance.explain.evidence import Evidence, Family, Hypothesis, holds
from conformance.explain.narrowing import narrow_result
from conformance.verdicts.changes import Change
from reference.names import Array


def _sorted_bits(array: Array) -> Array:
    """As values, a zero that lost its sign would still count as the same element."""
    return np.sort(array.view(f"u{array.itemsize}"), axis=None)


def _has_the_same_elements(evidence: Evidence) -> float | None:
    return holds(np.array_equal(_sorted_bits(evidence.trial.seen), _sorted_bits(evidence.trial.source)))


def _reordered(evidence: Evidence) -> Iterator[Hypothesis]:
    yield Hypothesis(Change("reordered"), _has_the_same_elements)


def _is_rounded_to(evidence: Evidence, dtype: str) -> bool:
    return np.array_equal(to_type(evidence.expected, dtype).astype(np.float64), evidence.seen, equal_nan=True)


def _wrapped_to_int32(evidence: Evidence) -> float | None:
    expected, int32 = evidence.comparison.expected, np.iinfo(np.int32)
    forms = (expected.astype(np.int32), np.clip(expected, int32.min, int32.max))
    return holds(any(np.array_equal(form, evidence.trial.seen) for form in forms))


def _narrow_type(evidence: Evidence) -> Iterator[Hypothesis]:
    through_a_float = list(narrow_result(evidence, _is_rounded_to))
    yield from through_a_float
    if evidence.case.dtype == "int64" and not through_a_float:
        yield Hypothesis(Change("through-int32"), _wrapped_to_int32, general=False)


REORDERED = Family(_reordered, ("layout",))
NARROW_TYPE = Family(_narrow_type, ("narrow-arithmetic",))
