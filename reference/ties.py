"""Where rounding can change a discrete outcome: a nearest index, a crop's boundary, a size."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from reference.axes import Axis, coordinate_slack
from reference.filters import ROUNDS_UP
from reference.names import CROP, FLOATS, Array
from reference.taps import Taps, per_axis, picking, taps_of


def nearest_index(whole: Array, fraction: Array, rounding: str) -> Array:
    """The index for coordinates whose fraction may have left [0, 1)."""
    carry = np.floor(fraction)
    index: Array = whole + carry.astype(np.int64) + ROUNDS_UP[rounding](fraction - carry, 1)
    return index


@per_axis
def tie_options(axis: Axis, roundoff: float) -> tuple[Taps, ...]:
    """The exact taps, then those with the other outcome at each tie. A kernel chooses row by row."""
    exact, method = taps_of(axis, roundoff), axis.method
    if axis.exact or (method.mode != "nearest" and method.coordinates != CROP):
        return (exact,)
    whole, remainder = axis.positions()
    fraction = (remainder / axis.unit).astype(np.float64)
    slack = coordinate_slack(axis, whole + fraction, roundoff)
    if axis.start == 0 and (method.coordinates in ("asymmetric", "align_corners", CROP) or axis.m == 1):
        slack[0] *= method.coordinates == "half_pixel_symmetric"  # zero times the ratio is zero
    options = [exact]

    if method.mode == "nearest":
        low, high = (
            np.clip(nearest_index(whole, fraction + side * slack, method.rounding), 0, axis.n - 1) for side in (-1, 1)
        )
        other = np.where(low != exact.index[:, 0], low, high)
        if (other != exact.index[:, 0]).any():
            options.append(replace(picking(axis.n, other), inside=exact.inside))
    if method.coordinates == CROP:
        on_boundary = (np.abs(whole + fraction) < slack) | (np.abs(whole - (axis.n - 1) + fraction) < slack)
        if on_boundary.any():
            options += [replace(taps, inside=exact.inside ^ on_boundary[:, None]) for taps in options]
    return tuple(options)


@lru_cache(maxsize=4096)
def size_options(n: int, scale: Fraction) -> tuple[int, ...]:
    """floor(n × scale), then the other size that rounding the scale or the product can give."""
    product = n * scale
    size, nearest = math.floor(product), round(product)
    representable = all(value.denominator.bit_count() == 1 and value.numerator < 2**24 for value in (scale, product))
    if representable or abs(product - nearest) > 4 * FLOATS["float32"].roundoff * product:
        return (size,)
    other = nearest if nearest != size else size - 1
    return (size, other) if other > 0 else (size,)
