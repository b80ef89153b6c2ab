"""Models of faults: what comes back from an illegal reshape that a backend accepts."""

from collections.abc import Callable, Collection

from conformance.cases.model import Case, input_of
from conformance.verdicts.verdict import Verdict
from reference.names import Array


def _empty_result(case: Case, returned: Array) -> bool:
    return returned.size == 0


def _zero_extent_inferred(case: Case, returned: Array) -> bool:
    """A 0 in the target is taken for −1."""
    if len(case.target) != returned.ndim:
        return False
    as_asked = all(asked in (0, seen) for asked, seen in zip(case.target, returned.shape, strict=True))
    return as_asked and returned.tobytes() == input_of(case).tobytes()


# docs/known-failures.md describes each.
MODELS: dict[str, Callable[[Case, Array], bool]] = {
    "empty-result": _empty_result,
    "zero-extent-inferred": _zero_extent_inferred,
}


def reproduce(models: Collection[str], verdict: Verdict) -> bool:
    case, returned = verdict.case, verdict.returned
    if returned is None or returned.dtype.name != case.dtype or case.backward:
        return False
    return all(MODELS[name](case, returned) for name in models)
