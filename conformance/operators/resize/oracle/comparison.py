"""A trial's output beside what given taps make of its input."""

import math
from collections.abc import Sequence

import numpy as np

from conformance.operators.resize.oracle.bias import find_bias
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.comparison import Comparison, compare_bits, difference, differing_bits, honest_overflows
from conformance.verdicts.rows import Grade
from reference.accuracy.bound import Expected
from reference.compute.sampling import pick
from reference.compute.taps import Taps
from reference.names import FLOATS, INTEGERS, Array


@np.errstate(all="ignore")
def compare(trial: ResizeTrial, taps: Sequence[Taps], strict: bool = False, *, with_bias: bool = True) -> Comparison:
    """Judges each element and then, unless `with_bias` is off, the mean error of an integer result."""
    if trial.copies:
        return compare_bits(trial.seen, _picked(trial, taps))

    expected = trial.expected_with(taps)
    error, best_grade = _errors(trial, expected, strict)
    if (error <= expected.tight).all():
        return Comparison(expected.values, error, expected.tight, best_grade)
    return _beyond_tight(trial, taps, expected, error, strict, with_bias)


def wrong_elements(trial: ResizeTrial, taps: Sequence[Taps], strict: bool) -> Array:
    """Those beyond the bound. For a copy that takes a fraction of the time of measuring its errors."""
    if trial.copies:
        return differing_bits(trial.seen, _picked(trial, taps))
    return compare(trial, taps, strict, with_bias=False).wrong


def _picked(trial: ResizeTrial, taps: Sequence[Taps]) -> Array:
    extrapolation = trial.extrapolation if trial.case.roi else 0
    return pick(taps, trial.source, extrapolation)


def _errors(trial: ResizeTrial, expected: Expected, strict: bool) -> tuple[Array, Grade]:
    """Each element's error, in which an honest NaN or infinity counts as none, and the best grade left by those."""
    dtype = trial.case.dtype
    seen = np.ascontiguousarray(trial.seen, dtype=np.float64)
    error = difference(seen, expected.values)
    if math.isfinite(error.max()) or dtype not in FLOATS:
        return error, Grade.TIGHT
    error[honest_overflows(seen, expected.values, expected.tight, dtype)] = 0
    if expected.tainted is None or strict:
        return error, Grade.TIGHT
    excused = expected.tainted & np.isinf(error) & _from_another_form_of_the_sum(seen, expected)
    error[excused] = 0
    return error, Grade.LOOSE if excused.any() else Grade.TIGHT


def _beyond_tight(
    trial: ResizeTrial, taps: Sequence[Taps], expected: Expected, error: Array, strict: bool, with_bias: bool
) -> Comparison:
    allowed = expected.tight if strict else expected.loose
    within = bool((error <= allowed).all())
    bias = ""
    if with_bias and trial.case.dtype in INTEGERS and (within or _at_most_a_step_off(error, expected)):
        bias = find_bias(trial, taps, expected)
    if not within:
        message = _changed_constant(trial, expected, error > allowed) or bias
        return Comparison(expected.values, error, allowed, None, message)
    if bias:  # the wrong elements are then those that are not rounded to nearest
        return Comparison(expected.values, error, expected.tight, None, bias)
    return Comparison(expected.values, error, allowed, Grade.LOOSE)


def _from_another_form_of_the_sum(seen: Array, expected: Expected) -> Array:
    """0 × inf and inf − inf are NaN in one honest form of the sum and not in another."""
    may_be_infinite = np.isfinite(expected.values) | (seen == expected.merged_infinities) | expected.may_change_sign
    return np.asarray(np.isnan(seen) | (np.isinf(seen) & may_be_infinite))


def _at_most_a_step_off(error: Array, expected: Expected) -> bool:
    """Among errors of more than a step from the rounded value, a mean says nothing about rounding."""
    return bool((error <= expected.tight + 1).all())


def _changed_constant(trial: ResizeTrial, expected: Expected, wrong: Array) -> str:
    if expected.constant is None or trial.requantisation:
        return ""
    changed = wrong & expected.constant
    if not changed.any():
        return ""
    at = np.unravel_index(changed.argmax(), changed.shape)
    image, channel = at[:2]
    constant = trial.source[image, channel].flat[0]
    if round(expected.values[at]) != constant:  # a crop extrapolates there
        return ""
    return f"a constant image must come back exactly: {constant} came back as {trial.seen[at]}"
