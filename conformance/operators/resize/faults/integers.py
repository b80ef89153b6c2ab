"""Faults in how 8-bit results are rounded and stored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.cases.model import changed
from conformance.operators.resize.faults.computation import Computation
from reference.accuracy.bound import Expected
from reference.compute.sampling import outside
from reference.compute.taps import Part, Taps
from reference.names import INTEGERS, Array

# The lowest and the highest value that each element can have.
Interval = tuple[Array, Array]
Store = Callable[[Interval], Interval]
_VALUES_OF_A_BYTE = 256
_FIXED_POINT_WEIGHT_ERROR = 2.0**-15  # half a step of the 14 fractional bits that an int16 weight has


def _weighs_integers(computation: Computation) -> bool:
    return bool(computation.samplings) and computation.case.dtype in INTEGERS and not computation.trial.copies


def _lies_in(computation: Computation, taps: Sequence[Taps], interval: Interval) -> bool:
    low, high = interval
    if (beyond := outside(taps)) is not None:
        low[:, :, beyond] = high[:, :, beyond] = computation.trial.extrapolation
    return computation.holds((low <= computation.seen) & (computation.seen <= high))


def _towards_zero(computation: Computation, taps: Sequence[Taps]) -> Interval:
    unrounded = Expected(taps, computation.source, "float32", backward=False)
    return np.trunc(unrounded.values - unrounded.tight), np.trunc(unrounded.values + unrounded.tight)


def _truncated(computation: Computation, taps: Sequence[Taps]) -> bool:
    return _lies_in(computation, taps, _saturated(_towards_zero(computation, taps), computation.case.dtype))


def truncation(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation):
        yield replace(computation, gives_output=_truncated)


def _truncated_and_wrapped(computation: Computation, taps: Sequence[Taps]) -> bool:
    low, high = _towards_zero(computation, taps)
    return computation.holds((computation.seen - low) % _VALUES_OF_A_BYTE <= high - low)


def truncation_that_wraps(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation):
        yield replace(computation, gives_output=_truncated_and_wrapped)


def _copies(axis: Taps) -> bool:
    """Kernels skip the pass of such an axis."""
    own_pixel = axis.index == np.arange(len(axis.index))[:, None]
    return len(axis.index) == axis.n and bool(np.all((axis.weight * own_pixel).sum(axis=1) == 1))


def _after_passes(source: Array, passes: Sequence[tuple[int, Taps]], store: Store) -> Interval:
    """Each pass is rounded to nearest and stored."""
    low = high = source.astype(np.float64)
    for position, axis in passes:
        if _copies(axis):
            continue
        size = np.maximum(np.abs(low), np.abs(high))
        middle = axis.apply(Part.WEIGHT, (low + high) / 2, position)
        doubt = axis.apply(Part.MAGNITUDE, (high - low) / 2, position)
        doubt += axis.apply(Part.ROUNDING_AND_SHIFT, size, position)
        doubt += axis.apply(Part.USED, size, position) * _FIXED_POINT_WEIGHT_ERROR
        low, high = store((np.ceil(middle - doubt - 0.5), np.floor(middle + doubt + 0.5)))
    return low, high


def _in_passes(computation: Computation, taps: Sequence[Taps], store: Store) -> bool:
    """Some kernels take the width first, and some choose the order by the extents."""
    passes = list(enumerate(taps, 2))
    intervals = (_after_passes(computation.source, order, store) for order in (passes[::-1], passes))
    return any(_lies_in(computation, taps, interval) for interval in intervals)


def _saturated(interval: Interval, dtype: str) -> Interval:
    low, high = interval
    return np.clip(low, *INTEGERS[dtype]), np.clip(high, *INTEGERS[dtype])


def saturation_between_axes(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation):
        store = partial(_saturated, dtype=computation.case.dtype)
        yield replace(computation, gives_output=partial(_in_passes, store=store))


def _stored_as_uint8(interval: Interval) -> Interval:
    low, high = (edge.astype(np.uint8).view(np.int8).astype(np.float64) for edge in _saturated(interval, "uint8"))
    wraps_in_between = high < low
    lowest, highest = INTEGERS["int8"]
    return np.where(wraps_in_between, lowest, low), np.where(wraps_in_between, highest, high)


def int8_saturated_as_uint8(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation) and computation.case.dtype == "int8":
        yield replace(computation, gives_output=partial(_in_passes, store=_stored_as_uint8))


def extrapolation_cast(computation: Computation) -> Iterator[Computation]:
    """Towards zero, and then modulo 256."""
    case = computation.case
    if computation.samplings and case.roi and case.dtype in INTEGERS:
        lowest, _ = INTEGERS[case.dtype]
        wrapped = (int(case.extrapolation) - lowest) % _VALUES_OF_A_BYTE + lowest
        yield replace(computation, case=changed(case, extrapolation=float(wrapped)))
