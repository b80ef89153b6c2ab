"""The weight that each mode gives an input pixel at a distance from the coordinate."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reference.names import Array


def _triangle(distance: Array, _: float) -> Array:
    return np.asarray(np.maximum(1 - distance, 0))


def _cubic(distance: Array, a: float) -> Array:
    # Keys' polynomials, factored so that their zeros are exact.
    inner = (distance - 1) * (((a + 2) * distance - 1) * distance - 1)
    outer = a * (distance - 1) * (distance - 2) ** 2
    return np.where(distance < 1, inner, np.where(distance < 2, outer, 0))


def _lanczos(lobes: int) -> Callable[[Array, float], Array]:
    def weight(distance: Array, _: float) -> Array:
        vanishes = (distance >= lobes) | ((distance % 1 == 0) & (distance > 0))
        return np.where(vanishes, 0, np.sinc(distance) * np.sinc(distance / lobes))

    return weight


class Filter(NamedTuple):
    radius: int
    weight: Callable[[Array, float], Array]
    evaluation_error: float  # of one weight, in roundoffs of float32 or float64 arithmetic
    storage_error: float  # of one weight, in roundoffs of a 16-bit type that holds the fraction


FILTERS = {
    # a + (b - a)t rounds a difference and a product, each as large as the input, and t itself.
    "linear": Filter(1, _triangle, 2.5, 2.5),
    # Written out, the polynomial rounds terms as large as 20a before they cancel.
    "cubic": Filter(2, _cubic, 64, 1),
    "lanczos3": Filter(3, _lanczos(3), 8, 1),
    "lanczos5": Filter(5, _lanczos(5), 8, 1),
}

# Whether a nearest index goes up from the coordinate's whole part, given its remainder over `unit`.
ROUNDS_UP: dict[str, Callable[[Array, float], Array]] = {
    "floor": lambda remainder, unit: remainder >= unit,
    "ceil": lambda remainder, unit: remainder > 0,
    "round_prefer_floor": lambda remainder, unit: 2 * remainder > unit,
    "round_prefer_ceil": lambda remainder, unit: 2 * remainder >= unit,
}
