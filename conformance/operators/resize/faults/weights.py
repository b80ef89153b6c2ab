"""Faults that find the weights by a formula of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.kernel_steps import FLOAT32_ROUNDOFF, clamped_linear_taps, coordinates_in
from reference.accuracy.coordinates import coordinate_slack
from reference.accuracy.ties import tie_options
from reference.accuracy.weights import RHOS
from reference.compute.axes import Axis
from reference.compute.building import taps_of
from reference.compute.taps import Taps
from reference.names import Array
from reference.operators.curves import CURVES
from reference.operators.resize import filter_taps

_FLAT_CENTRE = 1e-3  # the distance in pixels within which the curve is taken for 1
_THINNEST_OVERLAP = 1e-3  # of a pixel


def _with_negative_fraction(axis: Axis, roundoff: float) -> Sequence[Taps]:
    (taps,) = clamped_linear_taps(axis, roundoff, np.float64)
    overhang = np.minimum(coordinates_in(axis, np.float64), 0)[:, None]
    # At coordinate 0 the taps are the pixels −1 to 2, and the first two both read pixel 0.
    from_second_to_first = np.array([1, -1, 0, 0])
    return [replace(taps, weight=taps.weight + overhang * from_second_to_first)]


def negative_fraction_at_edge(computation: Computation) -> Iterator[Computation]:
    """Before the first pixel's centre, that pixel is weighed twice: by more than 1, and by less than 0."""
    if computation.has_mode("linear") and not computation.case.antialias:
        yield replace(computation, taps_for=_with_negative_fraction)


def _with_flat_centre(axis: Axis, roundoff: float) -> Sequence[Taps]:
    taps = taps_of(axis, roundoff)
    coordinates = coordinates_in(axis, np.float64)[:, None]
    distance = np.abs(taps.index - coordinates) / axis.stretch
    slack = coordinate_slack(axis, coordinates, roundoff)

    def weights(flat_within: Array) -> Array:
        true_weight = CURVES[axis.method.mode].height(distance, axis.method.cubic_a)
        raised = taps.weight / np.where(distance <= flat_within, true_weight, 1)
        return np.asarray(raised / raised.sum(axis=1, keepdims=True))

    narrow, wide = weights(_FLAT_CENTRE - slack), weights(_FLAT_CENTRE + slack)
    return [replace(taps, weight=narrow, rounding=taps.rounding + np.abs(wide - narrow))]


def flat_lanczos_centre(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("lanczos3", "lanczos5"):
        yield replace(computation, taps_for=_with_flat_centre)


def _total_height(axis: Axis, coordinates: Array) -> Array:
    """What the weights of each output are divided by."""
    whole = np.floor(coordinates)
    return filter_taps(axis.method, axis.n, axis.stretch, whole.astype(np.int64), coordinates - whole).total


def _with_total_from_elsewhere(axis: Axis, roundoff: float) -> Sequence[Taps]:
    taps = taps_of(axis, roundoff)
    ratio = float(np.float32(axis.step / axis.unit))
    rounded_once = ((np.arange(axis.m) + 0.5) * ratio - 0.5).astype(np.float32).astype(np.float64)
    rounded_twice = coordinates_in(axis, np.float32)
    gain = _total_height(axis, rounded_once) / _total_height(axis, rounded_twice)
    return [taps, replace(taps, weight=taps.weight * gain)]


def total_at_another_coordinate(computation: Computation) -> Iterator[Computation]:
    """The weights are found at a coordinate from a fused product, and their total at one from a rounded product."""
    if computation.has_mode(*CURVES) and computation.case.coordinates == "half_pixel":
        yield replace(computation, taps_for=_with_total_from_elsewhere)


def _with_linear_rounding(n: int, index: Array, weight: Array) -> Taps:
    """Taps at exact coordinates, whose weights may be off as those of linear in float32 may."""
    linear = RHOS["linear"]
    weight_and_product = 2 * weight  # a roundoff for each
    return Taps(
        n,
        index,
        weight,
        window=np.ones(index.shape, bool),
        ahead=np.zeros(index.shape),
        behind=np.zeros(index.shape),
        rounding=FLOAT32_ROUNDOFF * (linear.evaluation + weight_and_product),
        storage_rounding=linear.storage + weight_and_product,
        inside=np.ones((len(index), 1), bool),
    )


def _two_area_taps(axis: Axis, _: float) -> Sequence[Taps]:
    """An output reads the pixel where it begins, and the next by the fractional part of how far it juts into that."""
    growth = axis.m / axis.n
    output = np.arange(axis.m)
    first = np.floor(output * (1 / growth)).astype(np.int64)
    overhang = (output + 1) - (first + 1) * growth
    overhang = overhang.astype(np.float32).astype(np.float64)
    reads_one_pixel = (overhang <= 0) | (first >= axis.n - 1)
    second_weight = np.where(reads_one_pixel, 0, overhang % 1)

    index = np.minimum(first[:, None] + [0, 1], axis.n - 1)
    weight = np.stack([1 - second_weight, second_weight], axis=1)
    return [_with_linear_rounding(axis.n, index, weight)]


def area_by_two_taps(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("area"):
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
    tap_count = taps.index.shape[1]
    index = np.floor(coordinates).astype(np.int64) + np.arange(-1, tap_count - 1)

    distance = np.abs(growth * (coordinates - index.astype(np.float32)))
    height = np.maximum(1 - distance, 0).astype(np.float64)
    height[(index < 0) | (index >= axis.n)] = 0
    total = height.sum(axis=1, keepdims=True)
    weight = height / np.where(total == 0, 1, total)

    window, zeros = np.ones(index.shape, bool), np.zeros(index.shape)
    rounding = np.full(index.shape, taps.rounding.max())
    index = np.clip(index, 0, axis.n - 1)
    return [replace(taps, index=index, weight=weight, window=window, ahead=zeros, behind=zeros, rounding=rounding)]


def antialias_narrows_when_growing(computation: Computation) -> Iterator[Computation]:
    if computation.has_mode("linear") and computation.case.antialias:
        yield replace(computation, taps_for=_narrowed_if_growing)


def _without_slivers(axis: Axis, roundoff: float) -> Sequence[Taps]:
    def dropped(taps: Taps) -> Taps:
        overlap = taps.weight * axis.spacing
        return replace(taps, weight=np.where(overlap > _THINNEST_OVERLAP, taps.weight, 0))

    return [dropped(taps) for taps in tie_options(axis, roundoff)]


def area_drops_slivers(computation: Computation) -> Iterator[Computation]:
    """A pixel that a box barely covers is left out, and the other weights stay as they are."""
    if computation.has_mode("area"):
        yield replace(computation, taps_for=_without_slivers)
