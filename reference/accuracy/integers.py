"""What honest rounding does to an integer resize, beyond rounding the result once."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from reference.compute.sampling import outside
from reference.compute.taps import NEAR_ONE, Part, Taps
from reference.names import INTEGERS, Array

# Errors are in steps, the distance between two integers. A pass resizes one axis and rounds.
HALF_STEP = 0.5
# The fractional bits of a fixed-point weight: 11 as 8-bit kernels have them, or all that a 16-bit word has room for.
_WEIGHT_BITS = {"uint8": 11, "int8": 11, "uint16": 15, "int16": 15}
# A kernel that rounds only once may first cut its products to quarters of a step, to keep them in 16 bits.
_NARROW_PRODUCTS = 1 / 4

LARGEST_BIAS = 0.25  # half of what truncation gives
# With this many independent roundings in each of three passes, chance moves their mean by 0.011 (one sigma).
_FEWEST_ROUNDINGS = 2048
_LARGEST_BIAS_OF_HALVES = 1 / 16
_NEAR_A_HALF = 2.0**-10


def passes_where_rounded(taps: Sequence[Taps], dtype: str, constant: Array) -> Array:
    """The error of rounded passes, of which there is none on a constant plane, or if extrapolated."""
    passes = rounded_passes(taps, dtype)
    if (beyond := outside(taps)) is not None:
        passes[beyond] = 0
    return np.where(constant, 0, passes)


def _one_pass(dtype: str) -> float:
    """Its rounding, and two weights that are off by half of their last bit, across the type's range."""
    lowest, highest = INTEGERS[dtype]
    return HALF_STEP + (highest - lowest + 1) * 2.0 ** -(_WEIGHT_BITS[dtype] + 1)


def rounded_passes(taps: Sequence[Taps], dtype: str) -> Array:
    """For each output position, the error of fixed-point passes that each round, in the worst order of the axes."""
    rank = len(taps)
    passes = []
    for position, axis in enumerate(taps):
        gain = np.abs(axis.weight).sum(axis=1)
        rounding = np.where(_copies(axis), 0, _one_pass(dtype))
        if axis.blurred:
            rounding += gain * _one_pass(dtype)
        passes.append((_along(position, rank, gain), _along(position, rank, rounding)))

    worst = np.zeros([len(axis.index) for axis in taps])
    for order in itertools.permutations(passes):
        error = np.zeros(())
        for gain, rounding in order:
            error = error * gain + rounding
        np.maximum(worst, error, out=worst)
    lone_pass = _one_pass(dtype) + _NARROW_PRODUCTS
    return np.where(worst > 0, np.maximum(worst, lone_pass), 0)


def worst_pass(axis: Taps, dtype: str) -> tuple[float, float]:
    """The largest Σ|w| of any output of an axis, and the largest error of its own pass."""
    gain = float(np.abs(axis.weight).sum(axis=1).max())
    rounding = 0.0 if _copies(axis).all() else _one_pass(dtype)
    return gain, rounding + (gain * _one_pass(dtype) if axis.blurred else 0)


def worst_of_passes(passes: Sequence[tuple[float, float]], dtype: str) -> float:
    """No less than any element of `rounded_passes`, from the `worst_pass` of each axis."""
    worst = 0.0
    for order in itertools.permutations(passes):
        error = 0.0
        for gain, rounding in order:
            error = error * gain + rounding
        worst = max(worst, error)
    return max(worst, _one_pass(dtype) + _NARROW_PRODUCTS) if worst else 0.0


def _along(position: int, rank: int, rows: Array) -> Array:
    return rows.reshape([-1 if other == position else 1 for other in range(rank)])


def _copies(taps: Taps) -> Array:
    """Which outputs are one input, unchanged, so that a pass has nothing to round."""
    heaviest_tap = np.abs(taps.weight).argmax(axis=1)
    heaviest_input = np.take_along_axis(taps.index, heaviest_tap[:, None], axis=1)
    one_input = ((taps.weight == 0) | (taps.index == heaviest_input)).all(axis=1)
    unchanged = np.abs(taps.weight.sum(axis=1) - 1) <= NEAR_ONE
    copies: Array = one_input & unchanged
    return copies


def constant_planes(source: Array, taps: Sequence[Taps]) -> Array:
    """Which planes hold one value and must keep it, in a shape that broadcasts against the output."""
    spatial = tuple(range(2, source.ndim))
    constant: Array = source.min(axis=spatial, keepdims=True) == source.max(axis=spatial, keepdims=True)
    return constant & all(axis.keeps_constants for axis in taps)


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
        sums = axis.apply(Part.WEIGHT, source.astype(np.float64), position)
        sums = sums.compress(axis.inside[:, 0], position)
        at_a_half = np.abs(sums % 1 - 0.5) < _NEAR_A_HALF
        bias += HALF_STEP * float(at_a_half.mean())
    return bias <= _LARGEST_BIAS_OF_HALVES
