"""A trial's output beside the expected one."""

import math
from dataclasses import dataclass

import numpy as np

from conformance.verdicts.rows import Grade
from reference.names import FLOATS, Array

SMALLEST_FLOAT64 = 5e-324
# Where they depart from the reference, their values, and so the roundings of both, can be larger than its own.
_ROUNDINGS_OF_THEIR_VALUES = 4


@dataclass(frozen=True)
class Comparison:
    expected: Array
    error: Array
    allowed: Array  # the bound of the grade reached, or on a failure the widest that would have passed
    grade: Grade | None  # None: it fails, and then some element is wrong
    message: str = ""  # the rule that it breaks, where that is more than the bound

    @property
    def wrong(self) -> Array:
        return self.error > self.allowed


@np.errstate(all="ignore")
def differing_bits(seen: Array, expected: Array) -> Array:
    bits = f"u{seen.itemsize}"
    differs: Array = seen.view(bits) != expected.view(bits)
    if differs.any():
        differs &= (seen == seen) | (expected == expected)  # two NaNs are equal, whatever their bits
    return differs


@np.errstate(all="ignore")
def compare_bits(seen: Array, expected: Array) -> Comparison:
    nothing = np.broadcast_to(0.0, seen.shape)
    differs = differing_bits(seen, expected)
    if not differs.any():
        return Comparison(expected, nothing, nothing, Grade.TIGHT)
    # A difference that float64 cannot show, such as the sign of a zero, is still one.
    error = difference(seen.astype(np.float64), expected.astype(np.float64))
    least = 1 if seen.dtype.kind in "iu" else SMALLEST_FLOAT64
    return Comparison(expected, np.where(differs, np.maximum(error, least), 0), nothing, None)


def between_two_floats(bound: Array, theirs: Array, dtype: str) -> Array:
    """How far a result may lie from another backend's, where each is within the bound."""
    their_size = np.nan_to_num(np.abs(theirs), posinf=0)
    return np.asarray(2 * bound + _ROUNDINGS_OF_THEIR_VALUES * FLOATS[dtype].roundoff * their_size)


def honest_overflows(seen: Array, expected: Array, bound: Array, dtype: str) -> Array:
    """The infinities of the right sign, where a value within the bound is too large for the type."""
    may_overflow = np.abs(expected) + bound > FLOATS[dtype].largest
    return np.asarray(may_overflow & (seen == np.copysign(np.inf, expected)))


def difference(seen: Array, expected: Array) -> Array:
    """|seen − expected|: 0 between equal infinities or two NaNs, and infinite where only one is finite."""
    error: Array = np.abs(seen - expected)
    if math.isnan(error.max()):
        same = (seen == expected) | (np.isnan(seen) & np.isnan(expected))
        error = np.where(np.isnan(error), np.inf, error)
        return np.where(same, 0, error)
    return error
