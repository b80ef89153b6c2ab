"""The hypothesis that a result passed through a narrower type than its own."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from conformance.cases.inputs import to_type
from conformance.explain.evidence import Evidence, Hypothesis, holds
from conformance.verdicts.changes import Change
from reference.names import Array

# Whether the output is right for a kernel that computes in the given type.
RightIn = Callable[[Any, str], bool]


def narrower_floats(stored: str) -> list[str]:
    """The narrowest first, since what it holds the wider ones hold too."""
    if stored in ("int32", "int64"):
        return ["float32", "float64"]
    if stored == "float64":
        return ["bfloat16", "float16", "float32"]
    if stored == "float32":
        return ["bfloat16", "float16"]
    return []


def shows_its_precision(output: Array) -> bool:
    """Zeros, infinities and NaNs fit in every floating type."""
    return bool((np.isfinite(output) & (output != 0)).any())


def _fits_in(array: Array, dtype: str) -> bool:
    return np.array_equal(to_type(array, dtype).astype(array.dtype), array, equal_nan=True)


def _passed_through(evidence: Evidence, dtype: str, right_in: RightIn) -> float | None:
    if not shows_its_precision(evidence.seen) or not _fits_in(evidence.seen, dtype):
        return None
    if evidence.sceptical and _fits_in(evidence.right_output, dtype):
        return None  # the narrow type holds the right output too
    return holds(right_in(evidence, dtype))


def narrow_result(evidence: Evidence, right_in: RightIn) -> Iterator[Hypothesis]:
    stored = evidence.case.dtype
    for dtype in narrower_floats(stored):
        test = partial(_passed_through, dtype=dtype, right_in=right_in)
        if test(evidence) is not None:
            yield Hypothesis(Change.of("narrow-result", dtype=dtype, stored=stored), test, general=False)
            return
