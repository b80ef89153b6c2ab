"""Ties: where rounding can change a discrete outcome, be it a nearest index, a cut, a crop's edge or a size."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from reference.accuracy.coordinates import COORDINATE_ROUNDINGS, coordinate_slack
from reference.accuracy.exactness import fits_float32
from reference.compute.axes import Axis
from reference.compute.building import filtering, picking, taps_of
from reference.compute.caches import cached_per_axis
from reference.compute.taps import Taps, mix
from reference.names import FLOATS, Array
from reference.operators.curves import CURVES
from reference.operators.resize import AT_THE_CUT, CROP, Method, Widening, clamp, round_coordinates

_SIZE_SLACK = COORDINATE_ROUNDINGS * FLOATS["float32"].roundoff  # relative to n × scale
_SIZES_KEPT = 4096


@cached_per_axis
def tie_options(axis: Axis, roundoff: float) -> tuple[Taps, ...]:
    """The exact taps, then those with the other outcome at each tie. A kernel chooses row by row."""
    exact = taps_of(axis, roundoff)
    if axis.exact or not can_have_ties(axis.method):
        return (exact,)

    whole, fraction = axis.whole_and_fraction()
    slack = coordinate_slack(axis, whole + fraction, roundoff)
    if _starts_at_a_plain_zero(axis):
        slack[0] = 0

    options = [exact]
    if axis.method.mode == "nearest":
        exact_index = exact.index[:, 0]
        other_index = _other_nearest_index(axis, exact_index, whole, fraction, slack)
        if (other_index != exact_index).any():
            options.append(replace(picking(axis.n, other_index), inside=exact.inside))
    if has_cut_curve(axis.method.mode):
        options += _with_moved_cuts(axis, exact, slack[:, None], roundoff)
    if axis.method.coordinates == CROP:
        on_boundary = _on_the_boundary(axis.n, whole, fraction, slack)
        if on_boundary.any():
            other_side = exact.inside ^ on_boundary[:, None]
            options += [replace(taps, inside=other_side) for taps in options]
    return tuple(options)


def can_have_ties(method: Method) -> bool:
    """Other than in the size."""
    return method.mode == "nearest" or method.coordinates == CROP or has_cut_curve(method.mode)


def has_cut_curve(mode: str) -> bool:
    return mode in CURVES and CURVES[mode].is_cut


def _with_moved_cuts(axis: Axis, exact: Taps, slack: Array, roundoff: float) -> Iterator[Taps]:
    """An input that lies at either end of a cut curve may count or not. Each distinct outcome but the exact one."""
    support = CURVES[axis.method.mode].radius * axis.stretch
    slack = slack + support * (COORDINATE_ROUNDINGS * roundoff + 2 * AT_THE_CUT)
    found = [exact]
    for low, high in itertools.product((-slack, slack), repeat=2):
        moved = filtering(axis, *axis.whole_and_fraction(), roundoff, widening=Widening(low, high))
        has_an_input = moved.window.any(axis=1)  # a narrow box must not lose both of its inputs
        option = mix([exact, replace(moved, inside=exact.inside)], np.where(has_an_input, 1, 0))
        if not any(np.array_equal(option.weight, other.weight) for other in found):
            found.append(option)
            yield option


def _starts_at_a_plain_zero(axis: Axis) -> bool:
    """Whether the first coordinate is zero times the ratio, rather than terms that cancel."""
    convention = axis.method.coordinates
    if axis.start != 0 or convention == "half_pixel_symmetric":
        return False
    return convention in ("asymmetric", "align_corners", CROP) or axis.m == 1


def _other_nearest_index(axis: Axis, exact_index: Array, whole: Array, fraction: Array, slack: Array) -> Array:
    """The index that a coordinate within the slack may give instead, or the exact one where there is none."""
    lowest = clamp(nearest_index(whole, fraction - slack, axis.method.rounding), axis.n)
    highest = clamp(nearest_index(whole, fraction + slack, axis.method.rounding), axis.n)
    return np.where(lowest != exact_index, lowest, highest)


def nearest_index(whole: Array, fraction: Array, rounding: str) -> Array:
    """The index for coordinates whose fraction may have left [0, 1)."""
    carry = np.floor(fraction)
    return round_coordinates(rounding, whole + carry.astype(np.int64), fraction - carry, unit=1)


def _on_the_boundary(n: int, whole: Array, fraction: Array, slack: Array) -> Array:
    at_the_first_input = np.abs(whole + fraction) < slack
    at_the_last_input = np.abs(whole - (n - 1) + fraction) < slack
    on_boundary: Array = at_the_first_input | at_the_last_input
    return on_boundary


@lru_cache(maxsize=_SIZES_KEPT)
def size_options(n: int, scale: Fraction) -> tuple[int, ...]:
    """floor(n × scale), then the other size that rounding the scale or the product can give."""
    product = n * scale
    size = math.floor(product)
    if fits_float32(scale) and fits_float32(product):
        return (size,)
    nearest = round(product)
    if abs(product - nearest) > _SIZE_SLACK * product:
        return (size,)
    other = nearest if nearest != size else size - 1
    return (size, other) if other > 0 else (size,)


def rounded_size_options(n: int, scale: Fraction) -> tuple[int, ...]:
    """The same for n × scale rounded to nearest, with halves up."""
    # Twice the product is whole just where the product is a half or whole, and only a half is a tie.
    sizes = ((doubled + 1) // 2 for doubled in size_options(2 * n, scale))
    return tuple(dict.fromkeys(sizes))
