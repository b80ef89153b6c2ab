"""The coordinate's slack: how far rounding may move it, and what that does to the weights and the result."""

from typing import TYPE_CHECKING

import numpy as np

from reference.compute.taps import Applicable, Part
from reference.names import Array
from reference.operators.resize import CROP, Extents, FilterTaps, Method, curve_heights, normalise

if TYPE_CHECKING:  # resolving an axis needs `cancelling_terms`
    from reference.compute.axes import Axis

COORDINATE_ROUNDINGS = 4  # the ratio, its reciprocal, a product and a subtraction


def coordinate_slack(axis: "Axis", coordinates: Array, roundoff: float) -> Array:
    """How far rounding may move each coordinate: 4u(|coordinate| + 1 + reach)."""
    largest_term: Array = np.abs(coordinates) + (1 + axis.reach)
    return COORDINATE_ROUNDINGS * roundoff * largest_term


def cancelling_terms(convention: str, extents: Extents) -> float:
    """An axis's reach: the size of the terms that a kernel rounds before they cancel to a small coordinate."""
    if convention == CROP:
        return float(abs(extents.low) + abs(extents.high)) * (extents.n - 1)
    if convention == "half_pixel_symmetric":
        return extents.n / 2
    return 0.0


def wrapping_term(method: Method, extents: Extents) -> float:
    """A further reach: a kernel may wrap the coordinate itself, which takes a small one to near n."""
    return extents.n if method.edges == "wrap" else 0


def weights_at_moved_coordinates(axis: "Axis", exact: FilterTaps, slack: Array) -> tuple[Array, Array]:
    """A filter's weights when each coordinate is too large by its slack, and when it is too small."""
    from_ahead = exact.distance - slack
    from_behind = exact.distance + slack
    # One call for both, since on a short axis the time goes into calling NumPy.
    heights = curve_heights(axis.method, axis.stretch, np.array([from_ahead, from_behind]))
    weights, _ = normalise(heights, exact.kept)
    return weights[0], weights[1]


def coordinate_error(axis: Applicable, values: Array, position: int) -> Array:
    """The larger of |y(c ± slack) − y(c)|, which follows the slope of the data."""
    ahead = axis.apply(Part.AHEAD, values, position)
    behind = axis.apply(Part.BEHIND, values, position)
    error: Array = np.maximum(np.abs(ahead, out=ahead), np.abs(behind, out=behind), out=ahead)
    return error
