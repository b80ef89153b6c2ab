"""The taps of torch's CPU kernels along one axis, with every step rounded to the data's 16-bit type."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from conformance.operators.grid_sample.faults.half_positions import Fold, Formula, HalfAxis
from reference.names import Array
from reference.operators.grid_sample import Method

_FARTHEST = 2**31  # pixels. The processor turns anything beyond, and a NaN, into the lowest int32


class HalfTap(NamedTuple):
    """One of each point's taps."""

    pixel: Array
    counts: Array  # the kernel reads it
    weight: Array
    slope: Array  # of the weight, by the position


class HalfTaps(NamedTuple):
    taps: list[HalfTap]
    pixels_per_unit: Array  # at each point: negative where it is mirrored, and 0 where it is clipped


def in_int16(numbers: Array) -> Array:
    return numbers.astype(np.int16).astype(np.int64)


def _cubic(fraction: Array, axis: HalfAxis, a: float) -> list[tuple[Array, Array]]:
    """Each weight with its slope, from the polynomials written out."""
    real = axis.real

    def inner(distance: Array, side: int) -> tuple[Array, Array]:
        weight = (real(a + 2) * distance - real(a + 3)) * distance * distance + real(1)
        return weight, real(side) * (real(3 * (a + 2)) * distance - real(2 * (a + 3))) * distance

    def outer(distance: Array, side: int) -> tuple[Array, Array]:
        weight = ((real(a) * distance - real(5 * a)) * distance + real(8 * a)) * distance - real(4 * a)
        return weight, real(side) * ((real(3 * a) * distance - real(10 * a)) * distance + real(8 * a))

    one, two = real(1), real(2)
    return [outer(fraction + one, 1), inner(fraction, 1), inner(one - fraction, -1), outer(two - fraction, -1)]


@dataclass(frozen=True)
class HalfSteps:
    axis: HalfAxis
    method: Method
    formula: Formula
    fold: Fold
    is_vectorised: bool  # as the kernel for two axes is. It trusts a padded position to lie inside
    is_gradient: bool
    indices_wrap: bool
    limit_is_rounded: bool

    def _padded(self, position: Array) -> tuple[Array, Array]:
        """With how fast it moves with the position."""
        axis, direction = self.axis, np.ones_like(position)
        if self.method.padding == "zeros":
            return position, direction
        if self.method.padding == "reflection":
            position, direction = self.fold(position, axis)
        first, last = axis.real(0), axis.real(axis.n - 1)
        is_clipped = (position <= first) | (position >= last)
        clipped = np.where(np.isnan(position), self._clipped_nan(), np.clip(position, first, last))
        return axis.real(clipped), np.where(is_clipped, first, direction)

    def _clipped_nan(self) -> Array:
        """What the clip makes of a NaN, to which a far point that overflows is reflected too.

        A plane's plain clip gives the first pixel, and a volume's the last. The clip that also gives a slope, in a
        plane's linear gradient and in each gradient of a volume, lets it through.
        """
        if self.is_gradient and (self.method.mode == "linear" or not self.is_vectorised):
            return self.axis.real(np.nan)
        return self.axis.real(0 if self.is_vectorised else self.axis.n - 1)

    def _index(self, whole_position: Array, step: int = 0) -> tuple[Array, Array]:
        """With whether it counts."""
        position, n = whole_position.astype(np.float64), self.axis.n
        if self.is_vectorised:
            position = np.where(np.isnan(position), 0, position)  # the low 16 bits of the lowest int32
        pixel = np.where(np.abs(position) < _FARTHEST, position, -_FARTHEST).astype(np.int64) + step
        end = np.asarray(n)
        if self.indices_wrap:
            pixel, end = in_int16(pixel), in_int16(end)
        if not self.is_vectorised or self.method.padding == "zeros":
            return pixel, (pixel >= 0) & (pixel < end)
        if step:
            return pixel, pixel < end
        return pixel if self.limit_is_rounded else np.minimum(pixel, n - 1), np.ones(len(pixel), bool)

    def _linear(self, position: Array) -> list[HalfTap]:
        floor, one = np.floor(position), np.ones_like(position)
        fraction = position - floor
        rest = one - fraction if self.is_vectorised else floor + one - position
        return [HalfTap(*self._index(floor), rest, -one), HalfTap(*self._index(floor, 1), fraction, one)]

    def _cubic(self, position: Array) -> list[HalfTap]:
        floor = np.floor(position)
        weights = _cubic(position - floor, self.axis, self.method.cubic_a)
        pixels = (self._padded(floor + self.axis.real(step))[0] for step in range(-1, 3))
        return [HalfTap(*self._index(pixel), *weight) for pixel, weight in zip(pixels, weights, strict=True)]

    def taps_at(self, points: Array) -> HalfTaps:
        position = self.formula(self.axis.real(points), self.axis)
        if self.method.mode == "cubic":
            return HalfTaps(self._cubic(position), self.axis.scale)
        position, direction = self._padded(position)
        if self.method.mode == "linear":
            # Where it is clipped, the scale is masked and not multiplied, so even an infinite one gives 0.
            return HalfTaps(self._linear(position), np.where(direction == 0, direction, direction * self.axis.scale))
        zeros = np.zeros_like(position)
        return HalfTaps([HalfTap(*self._index(np.rint(position)), np.ones_like(position), zeros)], zeros)
