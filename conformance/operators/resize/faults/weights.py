"""Faults that find indices or weights with too few bits, or by a formula of their own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from conformance.operators.resize.faults.computation import Computation, clamped_linear_taps, coordinates_in
from reference.accuracy.coordinates import coordinate_slack
from reference.accuracy.ties import nearest_index, tie_options
from reference.accuracy.weights import FILTERS
from reference.compute.axes import Axis
from reference.compute.building import filtering, picking, taps_of
from reference.compute.taps import Taps
from reference.names import FLOATS, Array

Cut = Callable[[Array], Array]  # to a whole number
_SINGLE = FLOATS["float32"].roundoff
_FIXED_POINT_BITS = 16
_RATIO_STEPS = 2**10
_SNAPPING_DISTANCE = 1e-6
_FLAT_CENTRE = 1e-3


def _for_modes(computation: Computation, *modes: str) -> bool:
    return bool(computation.samplings) and computation.samplings[0].method.mode in modes


def float32_weights(computation: Computation) -> Iterator[Computation]:
    """Coordinates and weights are as precise as float32, and the sums stay in float64."""
    if computation.case.dtype == "float64":
        yield replace(computation, roundoff=_SINGLE)


def float16_coordinates(computation: Computation) -> Iterator[Computation]:
    if _for_modes(computation, "linear"):
        yield replace(computation, taps_for=partial(clamped_linear_taps, real=np.float16))


def _with_negative_fraction(axis: Axis, roundoff: float) -> Sequence[Taps]:
    (taps,) = clamped_linear_taps(axis, roundoff, np.float64)
    overhang = np.minimum(coordinates_in(axis, np.float64), 0)[:, None]
    # At coordinate 0 the taps are the pixels −1 to 2, and the first two both read pixel 0.
    return [replace(taps, weight=taps.weight + overhang * np.array([1, -1, 0, 0]))]


def negative_fraction_at_edge(computation: Computation) -> Iterator[Computation]:
    """Before the first pixel's centre, that pixel is weighed twice: by more than 1, and by less than 0."""
    if _for_modes(computation, "linear") and not computation.case.antialias:
        yield replace(computation, taps_for=_with_negative_fraction)


def _with_fraction_in_steps(axis: Axis, roundoff: float, cut: Cut, bits: int) -> Sequence[Taps]:
    whole, remainder = axis.positions()
    fraction = (remainder / axis.unit).astype(np.float64)
    slack = coordinate_slack(axis, whole + fraction, _SINGLE)
    taps, behind, ahead = (
        filtering(axis, whole, cut((fraction + shift) * 2**bits) / 2**bits, roundoff) for shift in (0, -slack, slack)
    )
    # The kernel's own rounding of a coordinate may tip its fraction into the next step.
    taps = replace(taps, ahead=ahead.weight - taps.weight, behind=behind.weight - taps.weight)
    return [replace(taps, inside=side.inside) for side in tie_options(axis, roundoff)]


def fraction_in_steps(computation: Computation, cut: Cut, bits: int) -> Iterator[Computation]:
    if _for_modes(computation, *FILTERS):
        yield replace(computation, taps_for=partial(_with_fraction_in_steps, cut=cut, bits=bits))


def _by_fixed_point_ratio(axis: Axis, _: float) -> Sequence[Taps]:
    ratio = (axis.n << _FIXED_POINT_BITS) // axis.m + 1
    return [picking(axis.n, (np.arange(axis.m) * ratio) >> _FIXED_POINT_BITS)]


def fixed_point_ratio(computation: Computation) -> Iterator[Computation]:
    if _for_modes(computation, "nearest"):
        yield replace(computation, taps_for=_by_fixed_point_ratio)


def _coordinates_by_10_bit_ratio(axis: Axis) -> Array:
    ratio = (2 * _RATIO_STEPS * axis.step + axis.unit) // (2 * axis.unit)  # rounded half up
    start = ratio // 2 - _RATIO_STEPS // 2 if "half_pixel" in axis.method.coordinates else 0
    return np.asarray((start + ratio * np.arange(axis.m)) / _RATIO_STEPS)


def _at_10_bit_ratio(axis: Axis, roundoff: float) -> Sequence[Taps]:
    coordinates = _coordinates_by_10_bit_ratio(axis)
    whole = np.floor(coordinates)
    return [filtering(axis, whole.astype(np.int64), coordinates - whole, roundoff)]


def ratio_in_10_bits(computation: Computation) -> Iterator[Computation]:
    if _for_modes(computation, "linear"):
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
    return [picking(axis.n, np.floor(position)) for position in (centres * n * reciprocal, centres * (n * reciprocal))]


def reciprocal_of_size(computation: Computation) -> Iterator[Computation]:
    if _for_modes(computation, "nearest"):
        yield replace(computation, taps_for=_by_reciprocal_of_size)


def _snapped(axis: Axis, roundoff: float) -> Sequence[Taps]:
    whole, remainder = axis.positions()
    fraction = (remainder / axis.unit).astype(np.float64)
    reach = _SNAPPING_DISTANCE + coordinate_slack(axis, whole + fraction, roundoff)
    preferred = reach if axis.method.rounding == "round_prefer_ceil" else -reach
    snapped = picking(axis.n, nearest_index(whole, fraction + preferred, axis.method.rounding))
    return [*tie_options(axis, roundoff), replace(snapped, inside=taps_of(axis, roundoff).inside)]


def snap_to_half(computation: Computation) -> Iterator[Computation]:
    if _for_modes(computation, "nearest") and computation.case.rounding.startswith("round"):
        yield replace(computation, taps_for=_snapped)


def _with_flat_centre(axis: Axis, roundoff: float) -> Sequence[Taps]:
    taps = taps_of(axis, roundoff)
    coordinates = coordinates_in(axis, np.float64)[:, None]
    distance = np.abs(taps.index - coordinates) / axis.stretch
    slack = coordinate_slack(axis, coordinates, roundoff)

    def weights(flat_within: Array) -> Array:
        true_weight = FILTERS[axis.method.mode].weight(distance, axis.method.cubic_a)
        raised = taps.weight / np.where(distance <= flat_within, true_weight, 1)
        return np.asarray(raised / raised.sum(axis=1, keepdims=True))

    narrow, wide = weights(_FLAT_CENTRE - slack), weights(_FLAT_CENTRE + slack)
    return [replace(taps, weight=narrow, rounding=taps.rounding + np.abs(wide - narrow))]


def flat_lanczos_centre(computation: Computation) -> Iterator[Computation]:
    if _for_modes(computation, "lanczos3", "lanczos5"):
        yield replace(computation, taps_for=_with_flat_centre)


def _two_area_taps(axis: Axis, _: float) -> Sequence[Taps]:
    """An output reads the pixel where it begins, and the next by the fractional part of how far it juts into that."""
    growth = axis.m / axis.n
    output = np.arange(axis.m)
    first = np.floor(output * (1 / growth)).astype(np.int64)
    overhang = ((output + 1) - (first + 1) * growth).astype(np.float32).astype(np.float64)
    second_weight = np.where((overhang <= 0) | (first >= axis.n - 1), 0, overhang % 1)

    index = np.minimum(first[:, None] + [0, 1], axis.n - 1)
    weight = np.stack([1 - second_weight, second_weight], axis=1)
    both, zeros = np.ones(index.shape, bool), np.zeros(index.shape)
    linear = FILTERS["linear"]
    rounding = _SINGLE * (linear.evaluation_error + 2 * weight)
    storage_rounding = linear.storage_error + 2 * weight
    return [Taps(axis.n, index, weight, both, zeros, zeros, rounding, storage_rounding, both[:, :1])]


def area_by_two_taps(computation: Computation) -> Iterator[Computation]:
    if _for_modes(computation, "area"):
        yield replace(computation, taps_for=_two_area_taps)


def _float32_coordinates_by_division(axis: Axis) -> Array:
    if axis.method.coordinates == "align_corners":
        return coordinates_in(axis, np.float32).astype(np.float32)
    half = np.float32(0 if axis.method.coordinates == "asymmetric" else 0.5)
    growth = np.float32(axis.m) / np.float32(axis.n)
    return np.asarray((np.arange(axis.m, dtype=np.float32) + half) / growth - half)


def _narrowed_if_growing(axis: Axis, roundoff: float) -> Sequence[Taps]:
    """In float32 throughout, since at the rim of the filter the last bit decides between a pixel and nothing."""
    if axis.m <= axis.n:
        return tie_options(axis, roundoff)
    taps = taps_of(axis, roundoff)
    growth = np.float32(axis.m) / np.float32(axis.n)
    coordinates = _float32_coordinates_by_division(axis)[:, None]
    index = np.floor(coordinates).astype(np.int64) + np.arange(-1, taps.index.shape[1] - 1)
    raw = np.maximum(1 - np.abs(growth * (coordinates - index.astype(np.float32))), 0).astype(np.float64)
    raw[(index < 0) | (index >= axis.n)] = 0
    total = raw.sum(axis=1, keepdims=True)
    weight = raw / np.where(total == 0, 1, total)
    window, zeros = np.ones(index.shape, bool), np.zeros(index.shape)
    rounding = np.full(index.shape, taps.rounding.max())
    index = np.clip(index, 0, axis.n - 1)
    return [replace(taps, index=index, weight=weight, window=window, ahead=zeros, behind=zeros, rounding=rounding)]


def antialias_narrows_when_growing(computation: Computation) -> Iterator[Computation]:
    if _for_modes(computation, "linear") and computation.case.antialias:
        yield replace(computation, taps_for=_narrowed_if_growing)
