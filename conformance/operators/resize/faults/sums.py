"""Faults of sums: they stall in a 16-bit type, overflow, or lose subnormals."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.resize.faults.computation import Computation, clamped_linear_taps
from reference.compute.sampling import through
from reference.compute.taps import Part, Taps
from reference.names import FLOATS, HALVES, Array
from reference.operators.resize import BOX_MODES

# A term that the kernel rounds otherwise than the simulation can change where a sum stalls, by a few roundings.
_STALL_ROUNDINGS = 8
_OVERFLOW_MARGIN = 1 + 2.0**-7  # for the rounding of a sum that lies right at the limit


def _scatter(terms: Array, index: Array, length: int, dtype: str) -> Array:
    """Adds `terms[..., k]` to element `index[k]` in turn, rounding each sum to the type."""
    rounded = to_type(np.moveaxis(terms, -1, 0), dtype)
    total = np.zeros((length, *rounded.shape[1:]), rounded.dtype)
    np.add.at(total, index, rounded)
    return np.moveaxis(total, 0, -1)


def _pixel_by_pixel(computation: Computation, taps: Sequence[Taps]) -> Array:
    """Each element of dy, in row-major order, is added to all the inputs that it read."""
    output, target, weight = np.zeros(1, np.int64), np.zeros(1, np.int64), np.ones(1)
    for axis in taps:
        rows, columns = np.nonzero(axis.weight * axis.inside)
        output = np.add.outer(output * len(axis.index), rows).ravel()
        target = np.add.outer(target * axis.n, axis.index[rows, columns]).ravel()
        weight = np.multiply.outer(weight, axis.weight[rows, columns]).ravel()
    order = np.argsort(output, kind="stable")
    dy = computation.source.astype(np.float64).reshape(*computation.source.shape[:2], -1)
    terms = dy[..., output[order]] * weight[order]
    length = math.prod(axis.n for axis in taps)
    return _scatter(terms, target[order], length, computation.case.dtype).reshape(computation.seen.shape)


def _tap_by_tap(computation: Computation, taps: Sequence[Taps]) -> Array:
    """One axis at a time from the last, with a sum of its own for each tap."""
    dtype, gradient = computation.case.dtype, computation.source
    for position, axis in reversed(list(enumerate(taps, 2))):
        lines = np.moveaxis(gradient, position, -1)
        sums = [
            _scatter(lines * to_type(weight, dtype), index, axis.n, dtype)
            for index, weight in zip(axis.index.T, axis.weight.T, strict=True)
        ]
        gradient = np.moveaxis(reduce(np.add, sums), -1, position)
    return gradient


def _matches(
    computation: Computation, taps: Sequence[Taps], simulate: Callable[[Computation, Sequence[Taps]], Array]
) -> bool:
    simulated = simulate(computation, taps).astype(np.float64)
    allowed = _STALL_ROUNDINGS * FLOATS[computation.case.dtype].roundoff * np.abs(simulated).max()
    return computation.holds(np.abs(computation.seen.astype(np.float64) - simulated) <= allowed)


def _is_narrow_gradient(computation: Computation) -> bool:
    return bool(computation.samplings) and computation.backward and computation.case.dtype in HALVES


def narrow_sums_by_pixel(computation: Computation) -> Iterator[Computation]:
    if not _is_narrow_gradient(computation):
        return
    if computation.case.mode == "linear" and not computation.case.antialias:
        # At the first edge a kernel adds one whole term, where the reference has two parts of it.
        computation = replace(computation, taps_for=partial(clamped_linear_taps, real=np.float32))
    yield replace(computation, gives_output=partial(_matches, simulate=_pixel_by_pixel))


def narrow_sums_by_tap(computation: Computation) -> Iterator[Computation]:
    if _is_narrow_gradient(computation):
        yield replace(computation, gives_output=partial(_matches, simulate=_tap_by_tap))


def _weighs_floats(computation: Computation) -> bool:
    return bool(computation.samplings) and computation.case.dtype in FLOATS and not computation.backward


def _relative_source(computation: Computation) -> Array:
    """The input as a share of the type's largest value, so that the model's own sums cannot overflow."""
    return computation.source.astype(np.float64) / FLOATS[computation.case.dtype].largest


def sum_before_dividing(computation: Computation) -> Iterator[Computation]:
    if not _weighs_floats(computation) or computation.case.mode not in BOX_MODES:
        return
    taps, source = computation.exact_taps(), _relative_source(computation)
    if computation.case.mode == "adaptive":
        total = through(taps, Part.USED, source)
    else:
        total = through(taps, Part.WEIGHT, source) * math.prod(axis.n / axis.m for axis in computation.samplings)
    overflows = np.abs(total) * _OVERFLOW_MARGIN > 1
    yield replace(computation, checked=overflows & (computation.seen == np.copysign(np.inf, total)))


def _may_overflow(values: Array, passes: Sequence[tuple[int, Taps]]) -> Array:
    """Where the terms of one sign exceed the type, in this pass or in an earlier one that it reads."""
    overflowed = np.zeros(values.shape, bool)
    for position, axis in passes:
        magnitude = axis.apply(Part.MAGNITUDE, np.abs(values), position)
        values = axis.apply(Part.WEIGHT, values, position)
        of_one_sign = (magnitude + np.abs(values)) / 2
        inherited = axis.apply(Part.WINDOW, overflowed.astype(np.float64), position) > 0
        overflowed = inherited | (of_one_sign * _OVERFLOW_MARGIN > 1)
    return overflowed


def partial_sums_overflow(computation: Computation) -> Iterator[Computation]:
    if not _weighs_floats(computation):
        return
    taps, source = computation.exact_taps(), _relative_source(computation)
    passes = list(enumerate(taps, 2))
    of_one_sign = (through(taps, Part.MAGNITUDE, np.abs(source)) + np.abs(through(taps, Part.WEIGHT, source))) / 2
    in_one_sum = of_one_sign * _OVERFLOW_MARGIN > 1
    for overflowed in (_may_overflow(source, passes[::-1]), _may_overflow(source, passes), in_one_sum):
        yield replace(computation, checked=overflowed & ~np.isfinite(computation.seen))


def subnormals_flushed(computation: Computation) -> Iterator[Computation]:
    if precision := FLOATS.get(computation.case.dtype):
        values = computation.source.astype(np.float64)
        subnormal = np.abs(values) < precision.smallest_normal
        # Hardware keeps the sign, which only a copy shows. Software may drop it.
        for zeros in (np.zeros_like(values), np.copysign(0, values)):
            source = computation.source.copy()
            source[subnormal] = zeros[subnormal]
            yield replace(computation, source=source)
