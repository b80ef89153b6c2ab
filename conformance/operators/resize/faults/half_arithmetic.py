"""Faults of shaders that find their coordinates and weights in float16.

A shader's compiler may fuse a product with a sum, or add in another order, so each model tries those forms too.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import is_half_pixel
from reference.compute.axes import Axis
from reference.compute.building import filtering, picking
from reference.compute.taps import Taps
from reference.names import Array

# a × b + c, from float16 to float16.
MultiplyAdd = Callable[[Array, Array | float, Array | float], Array]
# The cubic's weights of the four pixels around each fraction.
CubicWeights = Callable[[Array], Array]
_FOUR_PIXELS = slice(1, 5)  # among a cubic's taps, which have one to spare on each side


def _rounded_twice(a: Array, b: Array | float, c: Array | float) -> Array:
    return np.asarray(a * b + c)


def _fused(a: Array, b: Array | float, c: Array | float) -> Array:
    return np.asarray(a.astype(np.float64) * b + c, np.float16)


def _coordinates(axis: Axis, multiply_add: MultiplyAdd) -> Array:
    output = np.arange(axis.m).astype(np.float16)
    ratio = np.asarray(axis.step / axis.unit, np.float32).astype(np.float16)
    return multiply_add(output + 0.5, ratio, -0.5) if is_half_pixel(axis) else output * ratio


def _whole_and_fraction(coordinates: Array) -> tuple[Array, Array]:
    """One that has overflowed counts as the largest, and is the business of `coordinates_overflow_float16`."""
    finite = np.nan_to_num(coordinates)
    whole = np.floor(finite)
    return whole.astype(np.int64), finite - whole


def _taps(
    axis: Axis, roundoff: float, multiply_add: MultiplyAdd, cubic_weights: CubicWeights | None = None
) -> Sequence[Taps]:
    whole, fraction = _whole_and_fraction(_coordinates(axis, multiply_add))
    if axis.method.mode == "nearest":
        return [picking(axis.n, whole)]
    taps = filtering(axis, whole, fraction.astype(np.float64), roundoff)
    if cubic_weights is None:
        return [taps]
    weight = np.zeros(taps.weight.shape)
    weight[:, _FOUR_PIXELS] = cubic_weights(fraction)
    return [replace(taps, weight=weight)]


def coordinates_in_float16(computation: Computation) -> Iterator[Computation]:
    """For floor nearest, linear and cubic. The index, the ratio and each step between them are rounded."""
    for multiply_add in (_rounded_twice, _fused):
        yield replace(computation, taps_for=partial(_taps, multiply_add=multiply_add))


def coordinates_overflow_float16(computation: Computation) -> Iterator[Computation]:
    """A shader's conversion of an infinity to an index is undefined, so such an output may hold anything."""
    lines = [~np.isfinite(_coordinates(sampling.axis, _rounded_twice)) for sampling in computation.samplings]
    if any(line.any() for line in lines):
        yield replace(computation, checked=reduce(np.logical_or.outer, lines))


def _written_out_cubic(fraction: Array, a: float, multiply_add: MultiplyAdd, adds_one_first: bool) -> Array:
    """Term by term, with the last weight as what the others leave of 1."""

    def near(t: Array) -> Array:
        cube_over_t, square_over_t = (a + 2) * t * t, -(a + 3) * t
        if adds_one_first:
            return multiply_add(square_over_t, t, multiply_add(cube_over_t, t, 1))
        return multiply_add(cube_over_t, t, square_over_t * t) + 1

    def far(t: Array) -> Array:
        cube_and_square = multiply_add(a * t * t, t, -5 * a * t * t)
        return multiply_add(t, 8 * a, cube_and_square) - 4 * a

    first, second, third = far(fraction + 1), near(fraction), near(1 - fraction)
    return np.stack([first, second, third, 1 - first - second - third], axis=1)


def cubic_polynomial_in_float16(computation: Computation) -> Iterator[Computation]:
    """At coordinates that are in float16 too."""
    case = computation.case
    if not computation.has_mode("cubic") or case.antialias or case.exclude_outside:
        return
    for multiply_add in (_rounded_twice, _fused):
        for adds_one_first in (True, False):
            weights = partial(
                _written_out_cubic, a=case.cubic_a, multiply_add=multiply_add, adds_one_first=adds_one_first
            )
            yield replace(computation, taps_for=partial(_taps, multiply_add=multiply_add, cubic_weights=weights))
