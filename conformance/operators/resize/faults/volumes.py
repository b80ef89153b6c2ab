"""Faults in the depth of a resize of three axes."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.sampling import Sampling
from reference.accuracy.bound import Expected
from reference.accuracy.coordinates import coordinate_slack
from reference.compute.axes import Axis
from reference.compute.building import filtering, picking
from reference.compute.sampling import outside
from reference.compute.taps import Taps
from reference.names import FLOATS, Array

_CUBIC_OFFSETS = np.arange(-1, 3)  # of the four taps, from the pixel below the coordinate
_CUBIC_COLUMNS = slice(1, 5)  # of those taps in the reference's, which have one to spare on each side


def _is_volume(computation: Computation) -> bool:
    return len(computation.samplings) == 3 and not computation.backward


def region_in_reverse_order(computation: Computation) -> Iterator[Computation]:
    """The depth is cropped to the width's region, and the width to the depth's."""
    if _is_volume(computation) and computation.case.roi:
        depth, height, width = computation.samplings
        yield replace(computation, samplings=(depth._replace(roi=width.roi), height, width._replace(roi=depth.roi)))


class _NeverOutside(Sampling):
    """A crop's coordinates, under the name of a convention that repeats the edge and does not extrapolate."""

    @property
    def axis(self) -> Axis:
        axis = super().axis
        return axis._replace(method=axis.method._replace(coordinates="asymmetric"))


def depth_not_extrapolated(computation: Computation) -> Iterator[Computation]:
    if _is_volume(computation) and computation.case.roi:
        depth, height, width = computation.samplings
        yield replace(computation, samplings=(_NeverOutside(*depth), height, width))


def _splits(axis: Axis, roundoff: float) -> list[tuple[Array, Array]]:
    """The coordinates as whole + fraction, in both ways that rounding allows near a whole number."""
    whole, fraction = axis.whole_and_fraction()
    slack = coordinate_slack(axis, whole + fraction, roundoff)
    carries = (np.floor(fraction + shift).astype(np.int64) for shift in (-slack, slack))
    return [(whole + carry, fraction - carry) for carry in carries]


class _ColumnWeights(NamedTuple):
    """For each output column, the weights that it gives to the four slices."""

    weight: Array
    error: Array
    none_kept: Array  # the kernel divides 0 by 0
    noise_kept: Array  # their total is within its own error of 0, so the quotients can be anything


def _column_weights(width: Axis, whole: Array, fraction: Array, limit: int, roundoff: float) -> _ColumnWeights:
    """The width's weights, without the taps that lie outside an axis of `limit` pixels."""
    with_every_tap = width._replace(method=width.method._replace(exclude_outside=False))
    taps = filtering(with_every_tap, whole, fraction, roundoff)
    position = whole[:, None] + _CUBIC_OFFSETS
    kept = (position >= 0) & (position < limit)
    height = taps.weight[:, _CUBIC_COLUMNS] * kept
    height_error = (taps.rounding + taps.shift)[:, _CUBIC_COLUMNS] * kept

    total, total_error = height.sum(axis=1, keepdims=True), height_error.sum(axis=1, keepdims=True)
    least_total = np.abs(total) - total_error
    weight = height / total
    error = (height_error + np.abs(weight) * total_error) / least_total
    any_kept = np.asarray(kept.any(axis=1))
    return _ColumnWeights(weight, error, ~any_kept, any_kept & (least_total[:, 0] <= 0))


def _agrees(computation: Computation, slices: Sequence[Expected], columns: _ColumnWeights) -> Array:
    """`slices` are the four that each output reads, resized in height and width."""
    values = np.stack([one.values for one in slices], axis=-1)
    errors = np.stack([one.tight for one in slices], axis=-1)
    expected = (columns.weight * values).sum(axis=-1)
    error = (np.abs(columns.weight) * errors + columns.error * np.abs(values)).sum(axis=-1)
    error += FLOATS[computation.case.dtype].roundoff * np.abs(expected)

    seen = computation.seen.astype(np.float64)
    return np.where(columns.none_kept, np.isnan(seen), columns.noise_kept | (np.abs(seen - expected) <= error))


def _weighed_by_columns(computation: Computation, taps: Sequence[Taps]) -> bool:
    depth, height, width = (sampling.axis for sampling in computation.samplings)
    roundoff = computation.roundoff
    right = np.zeros(computation.seen.shape, bool)
    for (below, _), column_split in itertools.product(_splits(depth, roundoff), _splits(width, roundoff)):
        slices = [
            Expected([picking(depth.n, below + offset), *taps[1:]], computation.source, computation.case.dtype, False)
            for offset in _CUBIC_OFFSETS
        ]
        right |= _agrees(computation, slices, _column_weights(width, *column_split, height.n, roundoff))
    if (beyond := outside(taps)) is not None:
        right[:, :, beyond] = computation.seen[:, :, beyond] == computation.trial.extrapolation
    return computation.all_right(right)


def depth_weighed_as_width(computation: Computation) -> Iterator[Computation]:
    """Cubic with `exclude_outside` gives the depth the width's weights, cut off at the height's extent."""
    case = computation.case
    if _is_volume(computation) and case.mode == "cubic" and case.exclude_outside and case.dtype in FLOATS:
        yield replace(computation, gives_output=_weighed_by_columns)
