"""What honest rounding does to an integer resize, beyond rounding the result once."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from reference.names import Array
from reference.taps import Taps

HALF_STEP = 0.5
# Two weights with 11 fractional bits, as 8-bit kernels have them, are off by up to 2^-12, across a range of 2^8.
_FIXED_POINT_WEIGHTS = 1 / 16
_ONE_PASS = HALF_STEP + _FIXED_POINT_WEIGHTS
# A kernel that rounds only once may first cut its products to quarters of a step, to keep them in 16 bits.
_NARROW_PRODUCTS = 1 / 4
LARGEST_BIAS = 0.25  # in steps: half of what truncation gives
# With this many independent roundings in each of three passes, chance moves their mean by 0.011 (one sigma).
_FEWEST_ROUNDINGS = 2048
_LARGEST_BIAS_OF_HALVES = 1 / 16
_NEAR_A_HALF = 2.0**-10


def _along(axis: int, rank: int, rows: Array) -> Array:
    return rows.reshape([-1 if other == axis else 1 for other in range(rank)])


def _copies(taps: Taps) -> Array:
    """Which outputs are one input, unchanged, so that a pass has nothing to round."""
    heaviest = np.take_along_axis(taps.index, np.abs(taps.weight).argmax(axis=1)[:, None], axis=1)
    one_input = ((taps.weight == 0) | (taps.index == heaviest)).all(axis=1)
    copies: Array = one_input & np.isclose(taps.weight.sum(axis=1), 1, rtol=0, atol=1e-9)
    return copies


def rounded_passes(taps: Sequence[Taps]) -> Array:
    """For each output position, the error of fixed-point passes that each round, in the worst order of the axes."""
    rank = len(taps)
    roundings = [_along(a, rank, np.where(_copies(axis), 0, _ONE_PASS)) for a, axis in enumerate(taps)]
    gains = [_along(a, rank, np.abs(axis.weight).sum(axis=1)) for a, axis in enumerate(taps)]
    worst = np.zeros([len(axis.index) for axis in taps])
    for order in itertools.permutations(range(rank)):
        error = np.zeros(())
        for a in order:
            error = error * gains[a] + roundings[a]
        np.maximum(worst, error, out=worst)
    return np.where(worst > 0, np.maximum(worst, _ONE_PASS + _NARROW_PRODUCTS), 0)


def constant_planes(source: Array) -> Array:
    """Which planes hold one value, in a shape that broadcasts against the output."""
    spatial = tuple(range(2, source.ndim))
    constant: Array = source.min(axis=spatial, keepdims=True) == source.max(axis=spatial, keepdims=True)
    return constant


def enough_roundings(taps: Sequence[Taps], counted: Array) -> bool:
    """Whether the mean error of the `counted` outputs of a random image is too steady for chance to matter.

    Outputs that are made from the same few inputs repeat their errors, so each axis counts for its shorter side.
    """
    sides = []
    for axis in taps:
        inputs = np.unique(axis.index[(axis.weight != 0) & axis.inside])
        sides.append(min(len(inputs), len(axis.index)))
    roundings = math.prod(counted.shape[:2]) * math.prod(sides)
    return bool(roundings * counted.mean() >= _FEWEST_ROUNDINGS)


def halves_are_rare(taps: Sequence[Taps], source: Array) -> bool:
    """Whether a kernel that rounds every half upwards, in every pass, still has next to no bias.

    It has one at ratios such as 2, 1/2 and 3/2, where many sums end in exactly a half.
    """
    bias = 0.0
    for position, axis in enumerate(taps, 2):
        sums = axis.apply("weight", source.astype(np.float64), position).compress(axis.inside[:, 0], position)
        bias += HALF_STEP * float(np.mean(np.abs(sums % 1 - 0.5) < _NEAR_A_HALF))
    return bias <= _LARGEST_BIAS_OF_HALVES
