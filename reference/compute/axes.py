"""One axis of a resize, worked out once: all that its taps and their allowances depend on."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reference.accuracy.coordinates import cancelling_terms, wrapping_term
from reference.accuracy.exactness import is_exact
from reference.names import Array
from reference.operators.resize import (
    COORDINATES,
    Method,
    axis_extents,
    convention_of,
    deviation_of,
    split_coordinates,
    stretch_of,
)

_AXES_KEPT = 16384


class Axis(NamedTuple):
    """Output i lies at the input coordinate (start + step × i) / unit."""

    n: int
    m: int
    start: int
    step: int
    unit: int
    stretch: float  # how much antialiasing widens the filter
    reach: float  # the size of the terms that cancel when a kernel computes the coordinate
    exact: bool  # binary floating point computes every coordinate without rounding
    method: Method
    deviation: Fraction | int = 0  # of the blur. Where there is none, it is no Fraction, which is slow to hash

    @property
    def spacing(self) -> Fraction:
        """The distance between the coordinates of neighbouring outputs, which diagnoses call the ratio."""
        return Fraction(self.step, self.unit)

    def positions(self) -> tuple[Array, Array]:
        """Each coordinate as a whole part and a remainder over `unit`."""
        return split_coordinates(self.start, self.step, self.unit, self.m)

    def whole_and_fraction(self) -> tuple[Array, Array]:
        """The same, with each remainder as a float64 fraction of a pixel."""
        whole, remainder = self.positions()
        return whole, (remainder / self.unit).astype(np.float64)

    def coordinate(self, i: int) -> Fraction:
        return Fraction(self.start + self.step * i, self.unit)


@lru_cache(maxsize=_AXES_KEPT)
def resolve_axis(
    method: Method,
    n: int,
    m: int,
    scale: Fraction | None = None,
    roi: tuple[Fraction, Fraction] | None = None,
) -> Axis:
    extents = axis_extents(method, n, m, scale, roi)
    convention = convention_of(method)
    start, step = COORDINATES[convention](extents)
    unit = math.lcm(start.denominator, step.denominator)
    return Axis(
        n,
        m,
        start=_numerator_over(unit, start),
        step=_numerator_over(unit, step),
        unit=unit,
        stretch=stretch_of(method, extents.ratio),
        reach=cancelling_terms(convention, extents) + wrapping_term(method, extents),
        exact=is_exact(convention, extents),
        method=method,
        deviation=deviation_of(method, extents.ratio) or 0,
    )


def _numerator_over(unit: int, value: Fraction) -> int:
    return int(value.numerator * (unit // value.denominator))


def resolve_axes(
    method: Method,
    extents: Sequence[int],
    size: Sequence[int],
    scale: Sequence[Fraction] | None = None,
    roi: Sequence[Fraction] | None = None,
) -> tuple[Axis, ...]:
    """One `Axis` per spatial extent. `roi` lists the starts and then the ends."""
    rank = len(extents)
    axes = []
    for position, n in enumerate(extents):
        factor = scale[position] if scale else None
        region = (roi[position], roi[rank + position]) if roi else None
        axes.append(resolve_axis(method, n, size[position], factor, region))
    return tuple(axes)
