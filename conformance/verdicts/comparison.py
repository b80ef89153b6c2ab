"""A trial's output beside the expected one."""

import math
from dataclasses import dataclass
from typing import cast

import numpy as np

from conformance.verdicts.rows import Figures, Grade
from reference.names import FLOATS, Array

_NO_ERROR = Figures(abs=0.0, rel=0.0, ulp=0.0, share=0.0, atol=0.0, bound=0.0)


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
def compare_bits(seen: Array, expected: Array) -> Comparison:
    nothing = np.broadcast_to(0.0, seen.shape)
    bits = f"u{seen.itemsize}"
    differs = (seen.view(bits) != expected.view(bits)) & ((seen == seen) | (expected == expected))
    if not differs.any():
        return Comparison(expected, nothing, nothing, Grade.TIGHT)
    # A difference that float64 cannot show, such as the sign of a zero, is still one.
    error = difference(seen.astype(np.float64), expected.astype(np.float64))
    least = 1 if seen.dtype.kind in "iu" else 5e-324
    return Comparison(expected, np.where(differs, np.maximum(error, least), 0), nothing, None)


def difference(seen: Array, expected: Array) -> Array:
    """|seen − expected|: 0 between equal infinities or two NaNs, and infinite where only one is finite."""
    error: Array = np.abs(seen - expected)
    if math.isnan(error.max()):
        same = (seen == expected) | (np.isnan(seen) & np.isnan(expected))
        return np.where(same, 0, np.where(np.isnan(error), np.inf, error))
    return error


@np.errstate(all="ignore")
def figures(comparison: Comparison, dtype: str) -> Figures:
    error, allowed = comparison.error, comparison.allowed
    if not error.size or (error.base is not None and not error.any()):
        return _NO_ERROR.copy()
    size = np.abs(comparison.expected.astype(np.float64, copy=False))
    if precision := FLOATS.get(dtype):
        spacing = np.maximum(np.ldexp(precision.roundoff, np.frexp(size + 5e-324)[1]), precision.smallest)
        ulps, beyond_rtol = error / spacing, error - 2 * precision.roundoff * size
    else:  # a test would compare integers with the exact value after rounding it
        ulps, beyond_rtol = error, np.ceil(error - 0.5)
    parts = (error, error / size, ulps, error / allowed, beyond_rtol, allowed)
    # fmax passes over the NaN of 0/0, which is no error. One call serves small arrays.
    if error.size < 4096:
        largest = np.fmax.reduce(np.array(parts).reshape(len(parts), -1), axis=1, initial=0.0).tolist()
    else:
        largest = [np.fmax.reduce(part, axis=None, initial=0.0) for part in parts]
    rounded = [float(f"{value:.4g}") + 0.0 if value < 1e308 else None for value in largest]
    return cast(Figures, dict(zip(_NO_ERROR, rounded, strict=True)))


def worst_of(first: Figures, second: Figures) -> Figures:
    pairs = zip(first.values(), second.values(), strict=True)
    worst = (None if None in pair else max(cast(tuple[float, float], pair)) for pair in pairs)
    return cast(Figures, dict(zip(first, worst, strict=True)))
