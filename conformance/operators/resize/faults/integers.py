"""Faults in how 8-bit results are rounded and stored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from conformance.cases.model import changed
from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import Pass, passes_from_first, passes_from_last
from reference.accuracy.bound import Expected
from reference.compute.sampling import outside, through
from reference.compute.taps import Part, Taps
from reference.names import INTEGERS, Array

_FIXED_POINT_WEIGHT_ERROR = 2.0**-15  # half a step of the 14 fractional bits that an int16 weight has


class Interval(NamedTuple):
    """The lowest and the highest value that each element can have."""

    low: Array
    high: Array


Store = Callable[[Interval], Interval]  # what becomes of whole numbers when they are written to memory


def _wrapped(values: Array | int, dtype: str) -> Array:
    lowest, highest = INTEGERS[dtype]
    return np.asarray((values - lowest) % (highest - lowest + 1) + lowest)


def _saturated(interval: Interval, dtype: str) -> Interval:
    lowest, highest = INTEGERS[dtype]
    return Interval(np.clip(interval.low, lowest, highest), np.clip(interval.high, lowest, highest))


def _weighs_integers(computation: Computation) -> bool:
    return computation.has_allowed_shape and computation.case.dtype in INTEGERS and not computation.trial.copies


def _lies_in(computation: Computation, taps: Sequence[Taps], interval: Interval) -> bool:
    low, high = interval
    beyond = outside(taps)
    if beyond is not None:
        low[:, :, beyond] = high[:, :, beyond] = computation.trial.extrapolation
    return computation.all_right((low <= computation.seen) & (computation.seen <= high))


def _towards_zero(computation: Computation, taps: Sequence[Taps]) -> Interval:
    unrounded = Expected(taps, computation.source, "float32", backward=False)
    return Interval(np.trunc(unrounded.values - unrounded.tight), np.trunc(unrounded.values + unrounded.tight))


def _truncated(computation: Computation, taps: Sequence[Taps]) -> bool:
    truncated = _towards_zero(computation, taps)
    return _lies_in(computation, taps, _saturated(truncated, computation.case.dtype))


def truncation(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation):
        yield replace(computation, gives_output=_truncated)


def _truncated_and_wrapped(computation: Computation, taps: Sequence[Taps]) -> bool:
    low, high = _towards_zero(computation, taps)
    lowest, highest = INTEGERS[computation.case.dtype]
    steps_above_low = (computation.seen - low) % (highest - lowest + 1)
    return computation.all_right(steps_above_low <= high - low)


def truncation_that_wraps(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation):
        yield replace(computation, gives_output=_truncated_and_wrapped)


def _rounded_and_wrapped(computation: Computation, taps: Sequence[Taps]) -> bool:
    unrounded = Expected(taps, computation.source, "float32", backward=False)
    low, high = np.ceil(unrounded.values - unrounded.tight - 0.5), np.floor(unrounded.values + unrounded.tight + 0.5)
    lowest, highest = INTEGERS[computation.case.dtype]
    return computation.all_right((computation.seen - low) % (highest - lowest + 1) <= high - low)


def rounding_that_wraps(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation):
        yield replace(computation, gives_output=_rounded_and_wrapped)


def _mean_of_wrapped_sum(computation: Computation, taps: Sequence[Taps], count_wraps: bool) -> bool:
    dtype = computation.case.dtype
    source = computation.source.astype(np.float64)
    total, count = through(taps, Part.USED, source), through(taps, Part.USED, np.ones_like(source))
    divisor = _wrapped(count, dtype) if count_wraps else count
    return computation.all_right(computation.seen == np.trunc(_wrapped(total, dtype) / divisor))


def sum_wraps_in_8_bits(computation: Computation, count_wraps: bool = False) -> Iterator[Computation]:
    """A mean is summed in the type of its pixels, then divided, and rounded towards zero."""
    if _weighs_integers(computation) and computation.has_mode("adaptive"):
        yield replace(computation, gives_output=partial(_mean_of_wrapped_sum, count_wraps=count_wraps))


def _copies(axis: Taps) -> bool:
    """Kernels skip the pass of such an axis."""
    m = len(axis.index)
    own_pixel = axis.index == np.arange(m)[:, None]
    own_weight = (axis.weight * own_pixel).sum(axis=1)
    return m == axis.n and bool(np.all(own_weight == 1))


def _rounded_pass(inputs: Interval, one_pass: Pass) -> Interval:
    """The whole numbers that the pass can give, if it rounds to nearest."""
    low, high = inputs
    size = np.maximum(np.abs(low), np.abs(high))
    middle = one_pass.apply(Part.WEIGHT, (low + high) / 2)
    from_inputs = one_pass.apply(Part.MAGNITUDE, (high - low) / 2)
    from_weights = one_pass.apply(Part.ROUNDING_AND_SHIFT, size)
    from_fixed_point = one_pass.apply(Part.USED, size) * _FIXED_POINT_WEIGHT_ERROR
    error = from_inputs + from_weights + from_fixed_point
    return Interval(np.ceil(middle - error - 0.5), np.floor(middle + error + 0.5))


def _after_passes(source: Array, passes: Sequence[Pass], store: Store) -> Interval:
    values = source.astype(np.float64)
    interval = Interval(values, values)
    for one_pass in passes:
        if not _copies(one_pass.taps):
            interval = store(_rounded_pass(interval, one_pass))
    return interval


def _in_passes(computation: Computation, taps: Sequence[Taps], store: Store) -> bool:
    """Some kernels take the width first, and some choose the order by the extents."""
    orders = (passes_from_last(taps), passes_from_first(taps))
    intervals = (_after_passes(computation.source, passes, store) for passes in orders)
    return any(_lies_in(computation, taps, interval) for interval in intervals)


def saturation_between_axes(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation):
        store = partial(_saturated, dtype=computation.case.dtype)
        yield replace(computation, gives_output=partial(_in_passes, store=store))


def _read_as_int8(unsigned: Array) -> Array:
    return unsigned.astype(np.uint8).view(np.int8).astype(np.float64)


def _stored_as_uint8(interval: Interval) -> Interval:
    stored = _saturated(interval, "uint8")
    low, high = _read_as_int8(stored.low), _read_as_int8(stored.high)
    wraps_in_between = high < low
    lowest, highest = INTEGERS["int8"]
    return Interval(np.where(wraps_in_between, lowest, low), np.where(wraps_in_between, highest, high))


def int8_saturated_as_uint8(computation: Computation) -> Iterator[Computation]:
    if _weighs_integers(computation) and computation.case.dtype == "int8":
        yield replace(computation, gives_output=partial(_in_passes, store=_stored_as_uint8))


def extrapolation_cast(computation: Computation) -> Iterator[Computation]:
    """Towards zero, and then wrapped around."""
    case = computation.case
    if computation.has_allowed_shape and case.roi and case.dtype in INTEGERS:
        wrapped = _wrapped(int(case.extrapolation), case.dtype)
        yield replace(computation, case=changed(case, extrapolation=float(wrapped)))
