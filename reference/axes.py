"""One axis of a resize: `coordinate = start + step × i`, in exact rationals."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reference.names import BOX_MODES, CROP, Array, Method

ZERO, HALF, ONE = Fraction(0), Fraction(1, 2), Fraction(1)
_FLOAT32_WHOLE_NUMBERS = 2**24  # float32 holds every one below this
_LONGEST_EXACT = 2**22  # which leaves two bits for a coordinate's fraction
_CROP_GRID = 256


class Extents(NamedTuple):
    n: int  # input extent
    m: int  # output extent
    ratio: Fraction  # 1/scale, or n/m
    low: Fraction  # the region of interest
    high: Fraction


def _crop(e: Extents) -> tuple[Fraction, Fraction]:
    if e.m == 1:
        return (e.low + e.high) * (e.n - 1) / 2, ZERO
    return e.low * (e.n - 1), (e.high - e.low) * (e.n - 1) / (e.m - 1)


# Each convention gives (start, step).
COORDINATES: dict[str, Callable[[Extents], tuple[Fraction, Fraction]]] = {
    "half_pixel": lambda e: ((e.ratio - 1) / 2, e.ratio),
    "asymmetric": lambda e: (ZERO, e.ratio),
    "align_corners": lambda e: (ZERO, Fraction(e.n - 1, e.m - 1) if e.m > 1 else ZERO),
    "pytorch_half_pixel": lambda e: ((e.ratio - 1) / 2 if e.m > 1 else ZERO, e.ratio),
    "half_pixel_symmetric": lambda e: ((e.n - 1 - (e.m - 1) * e.ratio) / 2, e.ratio),
    CROP: _crop,
}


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

    def positions(self) -> tuple[Array, Array]:
        """Each coordinate as a whole part and a remainder over `unit`."""
        fits = abs(self.start) + abs(self.step) * self.m + self.unit < 2**53
        numerators = self.start + self.step * np.arange(self.m, dtype=np.int64 if fits else object)
        return (numerators // self.unit).astype(np.int64), numerators % self.unit

    def coordinate(self, i: int) -> Fraction:
        return Fraction(self.start + self.step * i, self.unit)


def sizes_drive(method: Method) -> bool:
    """Whether the coordinates come from the extents even when a scale is given."""
    return method.mode in BOX_MODES or method.coordinates in ("align_corners", CROP)


def _power_of_two(value: Fraction | int) -> bool:
    return value.numerator.bit_count() <= 1 and value.denominator.bit_count() == 1


def _spans(coordinates: str, extents: Extents) -> tuple[int, int]:
    """The two lengths that the convention maps onto each other."""
    aligned = coordinates in ("align_corners", CROP)
    return (extents.n - 1, extents.m - 1) if aligned else (extents.n, extents.m)


def _exact_terms(coordinates: str, extents: Extents) -> bool:
    """Whether every factor and divisor in a coordinate is a power of two, so that no order of them rounds."""
    if not all(map(_power_of_two, _spans(coordinates, extents))) or max(extents.n, extents.m) >= _LONGEST_EXACT:
        return False
    if coordinates == CROP:
        on_grid = all(_CROP_GRID % edge.denominator == 0 for edge in (extents.low, extents.high))
        return on_grid and extents.m * _CROP_GRID < _LONGEST_EXACT
    return coordinates == "align_corners" or _power_of_two(extents.ratio)


def _exact_ratio(coordinates: str, extents: Extents) -> bool:
    """Whether the ratio is a power of two, and float32 holds an index times an extent."""
    n, m, ratio, low, high = extents
    largest_product = Fraction(n * m)
    if coordinates in ("align_corners", CROP):
        if n == 1 or m == 1:
            return False
        ratio = Fraction(*_spans(coordinates, extents))
    if coordinates == CROP:  # the region's edges are factors too
        grid = math.lcm(low.denominator, high.denominator)
        if not _power_of_two(grid):
            return False
        largest_product *= grid * (abs(low) + abs(high))
    if coordinates == "half_pixel_symmetric" and m * ratio != n:  # its offset divides m by n × scale
        return False
    return _power_of_two(ratio) and largest_product < _FLOAT32_WHOLE_NUMBERS


@lru_cache(maxsize=16384)
def resolve_axis(
    method: Method,
    n: int,
    m: int,
    scale: Fraction | None = None,
    roi: tuple[Fraction, Fraction] | None = None,
) -> Axis:
    if sizes_drive(method):
        scale = None
    low, high = roi or (ZERO, ONE)
    ratio = Fraction(n, m) if scale is None else 1 / scale
    coordinates = "asymmetric" if method.mode in BOX_MODES else method.coordinates
    extents = Extents(n, m, ratio, low, high)
    start, step = COORDINATES[coordinates](extents)

    exact = _exact_terms(coordinates, extents) or _exact_ratio(coordinates, extents)
    reach = 0.0
    if coordinates == CROP:
        reach = float(abs(low) + abs(high)) * (n - 1)
    elif coordinates == "half_pixel_symmetric":
        reach = n / 2

    unit = math.lcm(start.denominator, step.denominator)
    stretch = max(float(ratio), 1.0) if method.antialias else 1.0
    return Axis(n, m, int(start * unit), int(step * unit), unit, stretch, reach, exact, method)


def resolve_axes(
    method: Method,
    extents: Sequence[int],
    size: Sequence[int],
    scale: Sequence[Fraction] | None = None,
    roi: Sequence[Fraction] | None = None,
) -> tuple[Axis, ...]:
    """One `Axis` per spatial extent. `roi` lists the starts and then the ends."""
    rank = len(extents)
    return tuple(
        resolve_axis(method, n, size[a], scale[a] if scale else None, (roi[a], roi[rank + a]) if roi else None)
        for a, n in enumerate(extents)
    )


def coordinate_slack(axis: Axis, coordinates: Array, roundoff: float) -> Array:
    """How far rounding may move each coordinate: 4u(|coordinate| + 1 + reach)."""
    return 4 * roundoff * (np.abs(coordinates) + (1 + axis.reach))
