"""Faults of a kernel that casts every pixel to a wider float, and its result back."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.cases.model import changed, input_of
from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import FLOAT32_ROUNDOFF
from reference.accuracy.bound import Expected
from reference.compute.sampling import outside, through
from reference.compute.taps import Part, Taps
from reference.names import FLOATS, HALVES, INTEGERS, channels_first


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


def _truncated_without_a_clamp(computation: Computation, taps: Sequence[Taps]) -> bool:
    case, seen = computation.case, computation.seen
    unrounded = Expected(taps, computation.source, "float32", backward=False)
    low, high = np.trunc(unrounded.values - unrounded.tight), np.trunc(unrounded.values + unrounded.tight)
    if (beyond := outside(taps)) is not None:
        low[:, :, beyond] = high[:, :, beyond] = computation.trial.extrapolation
    lowest, highest = INTEGERS[case.dtype]
    wrapped = (seen - low) % (highest - lowest + 1) <= high - low
    saturated = (np.clip(low, lowest, highest) <= seen) & (seen <= np.clip(high, lowest, highest))
    # AVX-512's cast to an unsigned type sets every bit for a negative value.
    all_ones = (lowest == 0) & (low < 0) & (seen == highest)
    return computation.all_right(wrapped | saturated | all_ones)


def truncation_that_may_wrap(computation: Computation) -> Iterator[Computation]:
    """The cast of a value out of range is undefined, and a loop's vector part and its tail may differ in it."""
    if computation.has_allowed_shape and computation.case.dtype in INTEGERS and not computation.trial.copies:
        yield replace(computation, gives_output=_truncated_without_a_clamp)


def extrapolation_unwritten(computation: Computation) -> Iterator[Computation]:
    """The cast of a constant out of range is undefined, so a compiler drops its stores. The rest is judged."""
    case = computation.case
    if not (computation.has_allowed_shape and case.roi and case.dtype in INTEGERS):
        return
    lowest, highest = INTEGERS[case.dtype]
    if lowest <= np.trunc(case.extrapolation) <= highest:
        return
    options = [computation.taps_for(sampling.axis, computation.roundoff) for sampling in computation.samplings]
    sides_of_the_boundary = [{taps.inside.tobytes(): taps for taps in axis}.values() for axis in options]
    for taps in itertools.product(*sides_of_the_boundary):
        beyond = outside(taps)
        if beyond is not None and not beyond.all():  # with nothing written, any output would do
            mended = computation.seen.copy()
            mended[:, :, beyond] = computation.trial.extrapolation
            yield replace(computation, seen=mended)


def negative_zero_lost(computation: Computation) -> Iterator[Computation]:
    """The pixel that nearest picks is added to a sum that starts at zero."""
    if computation.has_allowed_shape and computation.trial.copies and computation.case.dtype in FLOATS:
        yield replace(computation, source=computation.source + np.zeros((), computation.source.dtype))


def infinities_saturated(computation: Computation) -> Iterator[Computation]:
    """The cast back to a 16-bit float clips. So it passes no gradient where the forward's result is not finite."""
    case = computation.case
    if not computation.has_allowed_shape or case.dtype not in HALVES or computation.has_mode("nearest"):
        return
    seen, source = computation.seen, computation.source
    if computation.backward:
        not_finite = ~np.isfinite(channels_first(input_of(case), case.layout))
        clipped = through(computation.exact_taps(), Part.USED, not_finite.astype(np.float64)) > 0
        yield replace(computation, source=np.where(clipped, 0, source).astype(source.dtype))
    elif not np.isinf(seen).any():
        values = seen.astype(np.float64)
        unclipped = np.where(np.abs(values) == FLOATS[case.dtype].largest, values * np.inf, values)
        yield replace(computation, seen=unclipped.astype(seen.dtype))
