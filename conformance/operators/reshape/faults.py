"""Models of faults: what comes back from an illegal reshape that a backend accepts, or through a narrower type."""

from collections.abc import Callable, Collection

import numpy as np

from conformance.cases.model import Case, input_of
from conformance.verdicts.sixteen_bits import through_16_bits
from conformance.verdicts.verdict import Verdict
from reference.names import Array


def _empty_result(case: Case, returned: Array) -> bool:
    return case.invalid and returned.size == 0


def _zero_extent_inferred(case: Case, returned: Array) -> bool:
    """A 0 in the target is taken for −1."""
    if not case.invalid or len(case.target) != returned.ndim:
        return False
    as_asked = all(asked in (0, seen) for asked, seen in zip(case.target, returned.shape, strict=True))
    return as_asked and returned.tobytes() == input_of(case).tobytes()


def _float32_in_16_bits(case: Case, returned: Array) -> bool:
    legal_float32 = not case.invalid and case.dtype == "float32"
    return legal_float32 and returned.tobytes() == through_16_bits(input_of(case)).tobytes()


def _int64_in_32_bits(case: Case, returned: Array) -> bool:
    legal_int64 = not case.invalid and case.dtype == "int64"
    return legal_int64 and np.array_equal(returned.ravel(), input_of(case).astype(np.int32).ravel())


# docs/known-failures.md describes each.
MODELS: dict[str, Callable[[Case, Array], bool]] = {
    "empty-result": _empty_result,
    "zero-extent-inferred": _zero_extent_inferred,
    "float32-in-16-bits": _float32_in_16_bits,
    "int64-in-32-bits": _int64_in_32_bits,
}


def reproduce(models: Collection[str], verdict: Verdict) -> bool:
    case = verdict.case
    returned = verdict.trial.seen if verdict.trial and not verdict.against else verdict.returned
    if returned is None or returned.dtype.name != case.dtype or case.backward:
        return False
    return all(MODELS[name](case, returned) for name in models)
