"""Faults of sums: they stall in a 16-bit type, overflow, or lose subnormals."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import (
    Pass,
    clamped_linear_taps,
    passes_from_first,
    passes_from_last,
)
from conformance.verdicts.overflows import either_sign_overflows, overflows
from reference.compute.sampling import through
from reference.compute.taps import Part, Taps
from reference.names import FLOATS, HALVES, Array
from reference.operators.resize import BOX_MODES

# A term that the kernel rounds otherwise than the simulation can change where a sum stalls, by a few roundings.
_STALL_ROUNDINGS = 8


def _scatter(terms: Array, index: Array, length: int, dtype: str) -> Array:
    """Adds `terms[..., k]` to element `index[k]` in turn, rounding each sum to the type."""
    rounded = to_type(np.moveaxis(terms, -1, 0), dtype)
    total = np.zeros((length, *rounded.shape[1:]), rounded.dtype)
    np.add.at(total, index, rounded)
    return np.moveaxis(total, 0, -1)


def _pixel_by_pixel(computation: Computation, taps: Sequence[Taps]) -> Array:
    """Each element of dy, in row-major order, is added to all the inputs that it read."""
    # One item for each term: its flat index in a plane of dy, that in a plane of dx, and its weight.
    output = np.zeros(1, np.int64)
    target = np.zeros(1, np.int64)
    weight = np.ones(1)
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
    for position, axis in passes_from_last(taps):
        lines = np.moveaxis(gradient, position, -1)
        sums = [
            _scatter(lines * to_type(weight, dtype), index, axis.n, dtype)
            for index, weight in zip(axis.index.T, axis.weight.T, strict=True)
        ]
        gradient = np.moveaxis(reduce(np.add, sums), -1, position)
    return gradient


def _matches_simulation(
    computation: Computation, taps: Sequence[Taps], simulate: Callable[[Computation, Sequence[Taps]], Array]
) -> bool:
    simulated = simulate(computation, taps).astype(np.float64)
    allowed = _STALL_ROUNDINGS * FLOATS[computation.case.dtype].roundoff * np.abs(simulated).max()
    return computation.all_right(np.abs(computation.seen.astype(np.float64) - simulated) <= allowed)


def _is_narrow_gradient(computation: Computation) -> bool:
    return computation.has_allowed_shape and computation.backward and computation.case.dtype in HALVES


def narrow_sums_by_pixel(computation: Computation) -> Iterator[Computation]:
    if not _is_narrow_gradient(computation):
        return
    if computation.case.mode == "linear" and not computation.case.antialias:
        # At the first edge a kernel adds one whole term, where the reference has two parts of it.
        computation = replace(computation, taps_for=partial(clamped_linear_taps, real=np.float32))
    yield replace(computation, gives_output=partial(_matches_simulation, simulate=_pixel_by_pixel))


def narrow_sums_by_tap(computation: Computation) -> Iterator[Computation]:
    if _is_narrow_gradient(computation):
        yield replace(computation, gives_output=partial(_matches_simulation, simulate=_tap_by_tap))


def _weighs_floats(computation: Computation) -> bool:
    return computation.has_allowed_shape and computation.case.dtype in FLOATS and not computation.backward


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
        box_area = math.prod(axis.n / axis.m for axis in computation.samplings)
        total = through(taps, Part.WEIGHT, source) * box_area
    came_back_infinite = computation.seen == np.copysign(np.inf, total)
    yield replace(computation, checked=overflows(np.abs(total)) & came_back_infinite)


def _may_overflow_in_passes(values: Array, passes: Sequence[Pass]) -> Array:
    """Where the terms of one sign exceed the type, in the last pass or in an earlier one that it reads."""
    overflowed = np.zeros(values.shape, bool)
    for one_pass in passes:
        magnitude = one_pass.apply(Part.MAGNITUDE, np.abs(values))
        values = one_pass.apply(Part.WEIGHT, values)
        inherited = one_pass.apply(Part.WINDOW, overflowed.astype(np.float64)) > 0
        overflowed = inherited | either_sign_overflows(values, magnitude)
    return overflowed


def _may_overflow_in_one_sum(values: Array, taps: Sequence[Taps]) -> Array:
    magnitude = through(taps, Part.MAGNITUDE, np.abs(values))
    total = through(taps, Part.WEIGHT, values)
    return either_sign_overflows(total, magnitude)


def partial_sums_overflow(computation: Computation) -> Iterator[Computation]:
    if not _weighs_floats(computation):
        return
    taps, source = computation.exact_taps(), _relative_source(computation)
    for overflowed in (
        _may_overflow_in_passes(source, passes_from_last(taps)),
        _may_overflow_in_passes(source, passes_from_first(taps)),
        _may_overflow_in_one_sum(source, taps),
    ):
        yield replace(computation, checked=overflowed & ~np.isfinite(computation.seen))


def subnormals_flushed(computation: Computation) -> Iterator[Computation]:
    if computation.case.dtype not in FLOATS:
        return
    values = computation.source.astype(np.float64)
    subnormal = np.abs(values) < FLOATS[computation.case.dtype].smallest_normal
    # Hardware keeps the sign, which only a copy shows. Software may drop it.
    for zeros in (np.zeros_like(values), np.copysign(0, values)):
        source = computation.source.copy()
        source[subnormal] = zeros[subnormal]
        yield replace(computation, source=source)
