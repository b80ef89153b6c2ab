"""The curves by which resize's filters weigh an input. Each is a function of the distance, in pixels."""

import math
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from reference.names import Array


class Ending(Enum):
    """What a curve does at its radius."""

    AT_ZERO = auto()  # it has come down to zero
    CUT = auto()  # it jumps to zero, and an input at the radius is left out
    CUT_AFTER_THE_LAST = auto()  # the same, but the input at the radius on the side of the higher indices counts
    FADED = auto()  # it never ends, and what is left of it is below `SPLINE_TAIL`


class Curve(NamedTuple):
    radius: float
    height: Callable[[Array, float], Array]  # of the distance and `cubic_a`. That of a cut curve goes on past the cut
    ending: Ending = Ending.AT_ZERO

    @property
    def is_cut(self) -> bool:
        return self.ending in (Ending.CUT, Ending.CUT_AFTER_THE_LAST)


def _at_another_pixel(distance: Array) -> Array:
    """Where an interpolating curve is zero, and its formula only nearly so."""
    whole: Array = (distance == np.floor(distance)) & (distance > 0)
    return whole


def _triangle(distance: Array, _cubic_a: float) -> Array:
    height: Array = np.maximum(1 - distance, 0)
    return height


def _cubic(distance: Array, a: float) -> Array:
    # Keys' polynomials, factored so that their zeros are exact.
    inner = (distance - 1) * (((a + 2) * distance - 1) * distance - 1)
    outer = a * (distance - 1) * (distance - 2) ** 2
    return np.where(distance < 1, inner, np.where(distance < 2, outer, 0))


def _lanczos(distance: Array, _cubic_a: float, lobes: int) -> Array:
    height = np.sinc(distance) * np.sinc(distance / lobes)
    return np.where(_at_another_pixel(distance) | (distance >= lobes), 0, height)


def _hamming(distance: Array, _cubic_a: float) -> Array:
    height = np.sinc(distance) * (0.54 + 0.46 * np.cos(np.pi * distance))
    return np.where(distance < 1, height, 0)


def _flat(distance: Array, _cubic_a: float) -> Array:
    return np.ones(distance.shape)


def _gaussian(distance: Array, _cubic_a: float) -> Array:
    """With a standard deviation of half a pixel."""
    height: Array = np.exp(-2 * distance**2)
    return height


def _mitchell(distance: Array, _cubic_a: float) -> Array:
    """Mitchell and Netravali's cubic, with B = C = 1/3."""
    inner = ((21 * distance - 36) * distance**2 + 16) / 18
    outer = (distance - 2) ** 2 * (8 - 7 * distance) / 18
    return np.where(distance < 1, inner, np.where(distance < 2, outer, 0))


# ---- Sums of B-splines, one centred on each pixel


def b_spline(distance: Array, degree: int) -> Array:
    """A box, convolved with itself `degree` times."""
    from_the_end = (degree + 1) / 2 - np.abs(distance)
    height = np.zeros(distance.shape)
    for knot in range(degree // 2 + 1):
        height += (-1) ** knot * math.comb(degree + 1, knot) * np.maximum(from_the_end - knot, 0) ** degree
    return height / math.factorial(degree)


def _sum_of_b_splines(distance: Array, degree: int, factors: Sequence[float] | Array) -> Array:
    """`factors[k]` is that of the two B-splines k pixels from the centre."""
    padded = np.append(factors, 0)
    first = np.floor(distance - (degree + 1) / 2).astype(np.int64) + 1
    height = np.zeros(distance.shape)
    for pixel in (first + step for step in range(degree + 1)):
        height += padded[np.minimum(np.abs(pixel), len(factors))] * b_spline(distance - pixel, degree)
    return height


def _magic_kernel_sharp(distance: Array, _cubic_a: float, sharpening: tuple[float, ...]) -> Array:
    """Costella's filters: the quadratic B-spline, sharpened by a few taps."""
    return _sum_of_b_splines(distance, 2, sharpening)


SPLINE_TAIL = 2.0**-54  # Σ|weight| beyond the radius is less
_SPLINE_RADII = {2: 24, 3: 31, 4: 40, 5: 48}  # by degree


@cache
def _interpolating_factors(degree: int) -> Array:
    """Those for which the sum is 1 at the centre and 0 at every other pixel."""
    reach = 2 * _SPLINE_RADII[degree]  # so far out that the ends of the system are not felt within the radius
    pixels = np.arange(-reach, reach + 1)
    system = b_spline(np.subtract.outer(pixels, pixels), degree)
    factors: Array = np.linalg.solve(system, pixels == 0)[reach:]
    return factors


def _spline(distance: Array, _cubic_a: float, degree: int) -> Array:
    """The spline through all the inputs, which is why each of them counts in every output."""
    height = _sum_of_b_splines(distance, degree, _interpolating_factors(degree))
    return np.where(_at_another_pixel(distance) | (distance >= _SPLINE_RADII[degree]), 0, height)


SPLINES = {
    f"spline{degree}": Curve(radius, partial(_spline, degree=degree), Ending.FADED)
    for degree, radius in _SPLINE_RADII.items()
}
CURVES = {
    "linear": Curve(1, _triangle),
    "cubic": Curve(2, _cubic),
    "lanczos3": Curve(3, partial(_lanczos, lobes=3)),
    "lanczos5": Curve(5, partial(_lanczos, lobes=5)),
    "lanczos4": Curve(4, partial(_lanczos, lobes=4)),
    "box": Curve(0.5, _flat, Ending.CUT_AFTER_THE_LAST),
    "hamming": Curve(1, _hamming),
    "gaussian": Curve(1.5, _gaussian, Ending.CUT),
    "mitchell": Curve(2, _mitchell),
    "mks2013": Curve(2.5, partial(_magic_kernel_sharp, sharpening=(6 / 4, -1 / 4))),
    "mks2021": Curve(4.5, partial(_magic_kernel_sharp, sharpening=(204 / 144, -35 / 144, 6 / 144, -1 / 144))),
    **SPLINES,
}
