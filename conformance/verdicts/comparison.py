"""A trial's output beside the expected one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from conformance.verdicts.rows import Figures, Grade
from reference.names import FLOATS, Array

ROUNDOFFS_IN_RTOL = 2  # the rtol beside which a row's `atol` is measured
_NO_ERROR = Figures(abs=0.0, rel=0.0, ulp=0.0, share=0.0, atol=0.0, bound=0.0)
_SMALLEST_FLOAT64 = 5e-324
_EXPONENT_BITS = np.uint64(0x7FF << 52)  # of a float64
_LARGEST_FIGURE = 1e308  # rounding a larger one to its digits could overflow
_FIGURE_DIGITS = 4
_FEW_ELEMENTS = 4096  # below this, the number of NumPy calls costs more than a copy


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
    least = 1 if seen.dtype.kind in "iu" else _SMALLEST_FLOAT64
    return Comparison(expected, np.where(differs, np.maximum(error, least), 0), nothing, None)


def difference(seen: Array, expected: Array) -> Array:
    """|seen − expected|: 0 between equal infinities or two NaNs, and infinite where only one is finite."""
    error: Array = np.abs(seen - expected)
    if math.isnan(error.max()):
        same = (seen == expected) | (np.isnan(seen) & np.isnan(expected))
        error = np.where(np.isnan(error), np.inf, error)
        return np.where(same, 0, error)
    return error


@np.errstate(all="ignore")
def figures(comparison: Comparison, dtype: str) -> Figures:
    error, allowed = comparison.error, comparison.allowed
    # An exact copy's error is a broadcast zero.
    is_broadcast = not any(error.strides)
    if not error.size or (is_broadcast and not error.flat[0]):
        return _NO_ERROR.copy()
    size = np.abs(comparison.expected.astype(np.float64, copy=False))
    if dtype in FLOATS:
        ulps = error / _spacing(size, dtype)
        rtol = ROUNDOFFS_IN_RTOL * FLOATS[dtype].roundoff
        beyond_rtol = error - rtol * size
    else:
        ulps = error
        beyond_rtol = np.ceil(error - 0.5)  # a test would compare integers with the exact value after rounding it
    by_element = {
        "abs": error,
        "rel": error / size,
        "ulp": ulps,
        "share": error / allowed,
        "atol": beyond_rtol,
        "bound": allowed,
    }
    largest = _largest_of_each(list(by_element.values()))
    return cast(Figures, dict(zip(by_element, map(_as_figure, largest), strict=True)))


def _spacing(size: Array, dtype: str) -> Array:
    """The distance between neighbouring values of the type, at each size."""
    precision = FLOATS[dtype]
    power_of_two = (size.view(np.uint64) & _EXPONENT_BITS).view(np.float64)
    return np.asarray(np.clip(power_of_two * (2 * precision.roundoff), precision.smallest, _LARGEST_FIGURE))


def _largest_of_each(arrays: Sequence[Array]) -> list[float]:
    """fmax passes over the NaN of 0/0, which is no error."""
    if arrays[0].size < _FEW_ELEMENTS:
        stacked = np.array(arrays).reshape(len(arrays), -1)
        largest: list[float] = np.fmax.reduce(stacked, axis=1, initial=0.0).tolist()
        return largest
    return [np.fmax.reduce(array, axis=None, initial=0.0) for array in arrays]


def _as_figure(value: float) -> float | None:
    if value < _LARGEST_FIGURE:
        return float(f"{value:.{_FIGURE_DIGITS}g}") + 0.0  # the sum turns −0 into 0
    return None


def worst_of(first: Figures, second: Figures) -> Figures:
    worst = {}
    for (name, one), other in zip(first.items(), second.values(), strict=True):
        not_finite = one is None or other is None
        worst[name] = None if not_finite else max(cast(float, one), cast(float, other))
    return cast(Figures, worst)
