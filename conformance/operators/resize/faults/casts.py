"""Faults of a kernel that casts every pixel to float32, and its result back with a plain cast."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.cases.model import changed
from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import FLOAT32_ROUNDOFF
from reference.accuracy.bound import Expected
from reference.compute.taps import Taps
from reference.names import INTEGERS


def computed_in_float32(computation: Computation) -> Iterator[Computation]:
    """The output is a float32 resize of the input's nearest float32 values."""
    if computation.case.dtype != "float64" or not computation.has_allowed_shape:
        return
    seen = computation.seen.astype(np.float32)
    if np.array_equal(seen, computation.seen, equal_nan=True):
        yield replace(
            computation,
            case=changed(computation.case, dtype="float32"),
            source=computation.source.astype(np.float32),
            seen=seen,
            roundoff=FLOAT32_ROUNDOFF,
        )


def _truncated_then_wrapped_or_saturated(computation: Computation, taps: Sequence[Taps]) -> bool:
    case, seen = computation.case, computation.seen
    unrounded = Expected(taps, computation.source, "float32", backward=False, extrapolation=case.extrapolation)
    low, high = np.trunc(unrounded.values - unrounded.tight), np.trunc(unrounded.values + unrounded.tight)
    lowest, highest = INTEGERS[case.dtype]
    wrapped = (seen - low) % (highest - lowest + 1) <= high - low
    saturated = (np.clip(low, lowest, highest) <= seen) & (seen <= np.clip(high, lowest, highest))
    return computation.all_right(wrapped | saturated)


def truncation_that_may_wrap(computation: Computation) -> Iterator[Computation]:
    """The cast of a value out of range is undefined, and a loop's vector part and its tail may differ in it."""
    if computation.has_allowed_shape and computation.case.dtype in INTEGERS and not computation.trial.copies:
        yield replace(computation, gives_output=_truncated_then_wrapped_or_saturated)
