"""Steps of a resize as most kernels write them, which several models share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reference.accuracy.ties import nearest_index, tie_options
from reference.compute.axes import Axis
from reference.compute.building import filtering, picking
from reference.compute.taps import Part, Taps
from reference.names import FLOATS, Array

FLOAT32_ROUNDOFF = FLOATS["float32"].roundoff


class Pass(NamedTuple):
    """The resampling of one axis."""

    position: int  # of the axis in the array
    taps: Taps

    def apply(self, part: Part, array: Array) -> Array:
        return self.taps.apply(part, array, self.position)


def passes_from_first(taps: Sequence[Taps]) -> list[Pass]:
    return [Pass(position, axis) for position, axis in enumerate(taps, 2)]


def passes_from_last(taps: Sequence[Taps]) -> list[Pass]:
    return list(reversed(passes_from_first(taps)))


def is_half_pixel(axis: Axis) -> bool:
    """In any of its variants."""
    return "half_pixel" in axis.method.coordinates


def coordinates_in(axis: Axis, real: type[np.floating]) -> Array:
    """The coordinates as i × ratio or (i + ½) × ratio − ½, with each step in `real`."""
    output = np.arange(axis.m, dtype=np.float32).astype(real)
    ratio = real(axis.step / axis.unit)
    starts_at_a_centre = 2 * axis.start == axis.step - axis.unit  # at ½ × ratio − ½
    if starts_at_a_centre and is_half_pixel(axis):
        return np.asarray((output + real(0.5)) * ratio - real(0.5), np.float64)
    return np.asarray(output * ratio + real(axis.start / axis.unit), np.float64)


def clamped_linear_taps(axis: Axis, roundoff: float, real: type[np.floating]) -> Sequence[Taps]:
    """Linear with no coordinate below 0."""
    coordinates = np.maximum(coordinates_in(axis, real), 0)
    whole = np.floor(np.nan_to_num(coordinates, posinf=0))
    return [filtering(axis, whole.astype(np.int64), coordinates - whole, roundoff)]


def float32_picks(axis: Axis) -> list[Taps]:
    """The sides that nearest in float32 may take at the ties."""
    # The ratio may be a quotient of the extents, or the reciprocal of a scale, and so differ in its last bit.
    ratio = np.float32(axis.step / axis.unit)
    just_below = np.nextafter(ratio, np.float32(0))
    just_above = np.nextafter(ratio, np.float32(np.inf))
    picks = [_picks_at_ratio(axis, nearby) for nearby in (ratio, just_below, just_above)]

    # A pick that leaves the ties would be another fault, and not a choice.
    sides = [side.index for side in tie_options(axis, FLOAT32_ROUNDOFF)]
    lowest, highest = np.min(sides, axis=0), np.max(sides, axis=0)
    return [taps for taps in picks if ((lowest <= taps.index) & (taps.index <= highest)).all()]


def _picks_at_ratio(axis: Axis, ratio: np.float32) -> Taps:
    offset = np.float32(0.5 if is_half_pixel(axis) else 0)
    coordinates = (np.arange(axis.m, dtype=np.float32) + offset) * ratio - offset
    index = nearest_index(np.zeros(axis.m, np.int64), coordinates.astype(np.float64), axis.method.rounding)
    return picking(axis.n, index)
