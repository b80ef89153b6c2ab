"""Positions that are worked out in the data's 16-bit type, in each of the ways that kernels write the formula.

The arrays of the formulas are in that type, so each step is rounded to it.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.scattered.faults import Computation
from reference.accuracy.grid_sample import Sampling
from reference.names import HALVES, Array
from reference.operators.grid_sample import MARGIN, pixels_per_unit, position_of, reflected


class HalfAxis(NamedTuple):
    n: int
    coordinates: str
    dtype: str

    def real(self, value: Array | float) -> Array:
        return to_type(value, self.dtype)

    @property
    def is_aligned(self) -> bool:
        return self.coordinates == "align_corners"

    @property
    def scale(self) -> Array:
        """The extent is rounded, or overflows, before it is halved."""
        return np.asarray(self.real(2 * pixels_per_unit(self.n, self.coordinates)) / self.real(2))

    @property
    def start(self) -> Array:
        """The position of -1."""
        return self.real(0 if self.is_aligned else -0.5)


class Folded(NamedTuple):
    position: Array
    direction: Array  # -1 where it falls as the point rises, and elsewhere 1


Formula = Callable[[Array, HalfAxis], Array]
Fold = Callable[[Array, HalfAxis], Folded]


def from_the_start(point: Array, axis: HalfAxis) -> Array:
    return np.asarray((point + axis.real(1)) * axis.scale + axis.start)


def halved_last(point: Array, axis: HalfAxis) -> Array:
    one, two = axis.real(1), axis.real(2)
    if axis.is_aligned:
        return np.asarray((point + one) / two * axis.real(axis.n - 1))
    return np.asarray(((point + one) * axis.real(axis.n) - one) / two)


def from_the_centre(point: Array, axis: HalfAxis) -> Array:
    return np.asarray(point * axis.scale + axis.real((axis.n - 1) / 2))


def rounded_once(point: Array, axis: HalfAxis) -> Array:
    return axis.real(position_of(point.astype(np.float64), axis.n, axis.coordinates))


def _folded(distance: Array, is_back: Array, forth: Array, back: Array, axis: HalfAxis) -> Folded:
    position = np.where(is_back, back, forth) + axis.start
    direction = axis.real(np.where(is_back != (distance < 0), -1, 1))
    return Folded(position if axis.scale else np.zeros_like(position), direction)


def folded_by_periods(position: Array, axis: HalfAxis) -> Folded:
    """Takes off the whole periods, each of which leads there and back."""
    period, distance = axis.scale * axis.real(4), position - axis.start
    rest = np.abs(distance) - np.trunc(np.abs(distance) / period) * period
    return _folded(distance, rest > period - rest, rest, period - rest, axis)


def folded_by_spans(position: Array, axis: HalfAxis) -> Folded:
    """Takes the remainder by the span from -1 to 1, and counts the spans."""
    period, distance = axis.scale * axis.real(4), position - axis.start
    span = period / axis.real(2)  # which is infinite where the period has overflowed
    rest = np.fmod(np.abs(distance), span)
    spans = np.floor(np.abs(distance) / span).astype(np.float64)
    return _folded(distance, spans % 2 == 1, rest, span - rest, axis)


def axes_of(sampling: Sampling) -> list[HalfAxis]:
    return [HalfAxis(n, sampling.method.coordinates, sampling.dtype) for n in sampling.extents]


def _positions_along(point: Array, axis: HalfAxis, formula: Formula, fold: Fold | None) -> Array:
    rounded = formula(axis.real(point), axis)
    position = rounded.astype(np.float64)
    if fold is None:
        return position
    # The position stays unfolded, for the sign of its slope, and takes on the error of the fold.
    folded, direction = (part.astype(np.float64) for part in fold(rounded, axis))
    return np.asarray(position + direction * (folded - reflected(position, axis.n, axis.coordinates)))


def half_positions(sampling: Sampling, formula: Formula, fold: Fold | None = None) -> Array:
    """For `given_positions`. Without a `fold`, a reflection is exact."""
    along_axes = zip(sampling.points.T, axes_of(sampling), strict=True)
    positions = np.stack([_positions_along(point, axis, formula, fold) for point, axis in along_axes], 1)
    if sampling.method.padding != "reflection":
        positions = np.clip(positions, -MARGIN, np.add(sampling.extents, MARGIN - 1))
    return np.where(np.isfinite(positions) & ~sampling.lost[:, None], positions, 0)


def positions_in_16_bits(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Works out each position, and may reflect it, in the data's 16-bit type."""
    sampling = computation.meaning
    if sampling.dtype not in HALVES:
        return
    folds = (None, folded_by_periods, folded_by_spans) if sampling.method.padding == "reflection" else (None,)
    for formula in (from_the_start, halved_last, from_the_centre, rounded_once):
        for fold in folds:
            yield computation.meaning_with(given_positions=half_positions(sampling, formula, fold))
