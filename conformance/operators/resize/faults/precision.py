"""Faults that find coordinates or weights with too little precision."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial, reduce

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import FLOAT32_ROUNDOFF, clamped_linear_taps, is_half_pixel
from reference.accuracy.coordinates import coordinate_slack
from reference.accuracy.ties import nearest_index, tie_options
from reference.compute.axes import Axis
from reference.compute.building import filtering, picking, taps_of
from reference.compute.caches import cached_per_axis
from reference.compute.taps import Taps
from reference.names import Array
from reference.operators.curves import CURVES

Cut = Callable[[Array], Array]  # to a whole number
_FIXED_POINT_BITS = 16
_RATIO_STEPS = 2**10
_SNAPPING_DISTANCE = 1e-6  # from a half, in pixels


def float32_weights(computation: Computation) -> Iterator[Computation]:
    """Coordinates and weights are as precise as float32, and the sums stay in float64."""
    if computation.case.dtype == "float64":
        yield replace(computation, roundoff=FLOAT32_ROUNDOFF)


def float16_coordinates(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("linear"):
        yield replace(computation, taps_for=partial(clamped_linear_taps, real=np.float16))


def _with_fraction_in_steps(axis: Axis, roundoff: float, cut: Cut, bits: int) -> Sequence[Taps]:
    whole, fraction = axis.whole_and_fraction()
    slack = coordinate_slack(axis, whole + fraction, FLOAT32_ROUNDOFF)
    steps = 2**bits

    def taps_at(fraction: Array) -> Taps:
        return filtering(axis, whole, cut(fraction * steps) / steps, roundoff)

    taps = taps_at(fraction)
    # The kernel's own rounding of a coordinate may tip its fraction into the next step.
    behind, ahead = taps_at(fraction - slack), taps_at(fraction + slack)
    taps = replace(taps, ahead=ahead.weight - taps.weight, behind=behind.weight - taps.weight)
    return [replace(taps, inside=side.inside) for side in tie_options(axis, roundoff)]


@cache
def _taps_in_steps(cut: Cut, bits: int) -> Callable[[Axis, float], Sequence[Taps]]:
    return cached_per_axis(partial(_with_fraction_in_steps, cut=cut, bits=bits))


def fraction_in_steps(computation: Computation, cut: Cut, bits: int) -> Iterator[Computation]:
    if computation.has_mode(*CURVES):
        yield replace(computation, taps_for=_taps_in_steps(cut, bits))


def _by_fixed_point_ratio(axis: Axis, _: float) -> Sequence[Taps]:
    ratio = (axis.n << _FIXED_POINT_BITS) // axis.m + 1
    return [picking(axis.n, (np.arange(axis.m) * ratio) >> _FIXED_POINT_BITS)]


def fixed_point_ratio(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("nearest"):
        yield replace(computation, taps_for=_by_fixed_point_ratio)


def _coordinates_by_10_bit_ratio(axis: Axis) -> Array:
    ratio = (2 * _RATIO_STEPS * axis.step + axis.unit) // (2 * axis.unit)  # rounded half up
    start = (ratio // 2 - _RATIO_STEPS // 2) if is_half_pixel(axis) else 0
    return np.asarray((start + ratio * np.arange(axis.m)) / _RATIO_STEPS)


def _at_10_bit_ratio(axis: Axis, roundoff: float) -> Sequence[Taps]:
    coordinates = _coordinates_by_10_bit_ratio(axis)
    whole = np.floor(coordinates)
    return [filtering(axis, whole.astype(np.int64), coordinates - whole, roundoff)]


def ratio_in_10_bits(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("linear"):
        yield replace(computation, taps_for=_at_10_bit_ratio)


def ratio_in_10_bits_past_the_end(computation: Computation) -> Iterator[Computation]:
    """An output whose coordinate has drifted past the input holds whatever lay there."""
    for drifting in ratio_in_10_bits(computation):
        lines = [_coordinates_by_10_bit_ratio(sampling.axis) >= sampling.n for sampling in drifting.samplings]
        yield replace(drifting, checked=reduce(np.logical_or.outer, lines))


def _by_reciprocal_of_size(axis: Axis, _: float) -> Sequence[Taps]:
    """(i + ½) × n × (1/m) in float32, with either product first."""
    centres = np.arange(axis.m, dtype=np.float32) + np.float32(0.5)
    n, reciprocal = np.float32(axis.n), np.float32(1) / np.float32(axis.m)
    centres_first = centres * n * reciprocal
    ratio_first = centres * (n * reciprocal)
    return [picking(axis.n, np.floor(centres_first)), picking(axis.n, np.floor(ratio_first))]


def reciprocal_of_size(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("nearest"):
        yield replace(computation, taps_for=_by_reciprocal_of_size)


def _snapped(axis: Axis, roundoff: float) -> Sequence[Taps]:
    whole, fraction = axis.whole_and_fraction()
    reach = _SNAPPING_DISTANCE + coordinate_slack(axis, whole + fraction, roundoff)
    nudge = reach if axis.method.rounding == "round_prefer_ceil" else -reach
    snapped = picking(axis.n, nearest_index(whole, fraction + nudge, axis.method.rounding))
    return [*tie_options(axis, roundoff), replace(snapped, inside=taps_of(axis, roundoff).inside)]


def snap_to_half(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("nearest") and computation.case.rounding.startswith("round"):
        yield replace(computation, taps_for=_snapped)
