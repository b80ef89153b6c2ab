"""A trial's output beside what given taps make of its input."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from conformance.verdicts.bias import find_bias
from conformance.verdicts.rows import Figures
from conformance.verdicts.trial import Trial
from reference.bound import Expected
from reference.names import FLOATS, INTEGERS, Array
from reference.sampling import pick
from reference.taps import Taps

_NO_ERROR = Figures(abs=0.0, rel=0.0, ulp=0.0, share=0.0, atol=0.0, bound=0.0)


@dataclass(frozen=True)
class Comparison:
    expected: Array
    error: Array
    allowed: Array  # the bound of the grade reached, or on a failure the widest that would have passed
    grade: str | None  # None: it fails, and then some element is wrong
    message: str = ""  # the rule that it breaks, where that is more than the bound

    @property
    def wrong(self) -> Array:
        return self.error > self.allowed


@np.errstate(all="ignore")
def compare(trial: Trial, taps: Sequence[Taps], strict: bool = False, *, with_bias: bool = True) -> Comparison:
    """Judges each element and then, unless `with_bias` is off, the mean error of an integer result."""
    if trial.copies:
        if trial.case.op == "reshape":
            return compare_bits(trial.seen, trial.source.reshape(trial.seen.shape))
        return compare_bits(trial.seen, pick(taps, trial.source, trial.extrapolation if trial.case.roi else 0))

    case = trial.case
    expected = Expected(taps, trial.source, case.dtype, trial.backward, case.extrapolation)
    seen = np.ascontiguousarray(trial.seen, dtype=np.float64)
    error, excused = difference(seen, expected.values), False
    if not math.isfinite(error.max()) and case.dtype in FLOATS:
        overflows = np.abs(expected.values) + expected.tight > FLOATS[case.dtype].largest
        error[overflows & (seen == np.copysign(np.inf, expected.values))] = 0
        if expected.tainted is not None and not strict:
            # 0 × inf and inf − inf are NaN in one honest form of the sum and not in another.
            spread = expected.tainted & np.isinf(error)
            may_be_infinite = np.isfinite(expected.values) | (seen == expected.merged_infinities)
            spread &= np.isnan(seen) | (np.isinf(seen) & may_be_infinite)
            error[spread], excused = 0, bool(spread.any())
    if (error <= expected.tight).all():
        return Comparison(expected.values, error, expected.tight, "loose" if excused else "tight")

    allowed = expected.tight if strict else expected.loose
    within = bool((error <= allowed).all())
    # Among errors of more than a step from the rounded value, a mean says nothing about rounding.
    judge_bias = with_bias and case.dtype in INTEGERS and (within or (error <= expected.tight + 1).all())
    bias = find_bias(trial, taps, expected) if judge_bias else ""
    if not within:
        message = _changed_constant(trial, expected, error > allowed) or bias
        return Comparison(expected.values, error, allowed, None, message)
    if bias:  # the wrong elements are then those that are not rounded to nearest
        return Comparison(expected.values, error, expected.tight, None, bias)
    return Comparison(expected.values, error, allowed, "loose")


def _changed_constant(trial: Trial, expected: Expected, wrong: Array) -> str:
    if expected.constant is None or not (changed := wrong & expected.constant).any():
        return ""
    at = np.unravel_index(changed.argmax(), changed.shape)
    constant = trial.source[at[:2]].flat[0]
    if round(expected.values[at]) != constant:  # a crop extrapolates there
        return ""
    return f"a constant image must come back exactly: {constant} came back as {trial.seen[at]}"


@np.errstate(all="ignore")
def compare_bits(seen: Array, expected: Array) -> Comparison:
    nothing = np.broadcast_to(0.0, seen.shape)
    bits = f"u{seen.itemsize}"
    differs = (seen.view(bits) != expected.view(bits)) & ((seen == seen) | (expected == expected))
    if not differs.any():
        return Comparison(expected, nothing, nothing, "tight")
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
