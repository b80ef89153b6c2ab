"""A trial's output beside what given taps make of its input."""

import math
from collections.abc import Sequence

import numpy as np

from conformance.operators.resize.oracle.bias import find_bias
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.comparison import Comparison, compare_bits, difference
from conformance.verdicts.rows import Grade
from reference.accuracy.bound import Expected
from reference.compute.sampling import pick
from reference.compute.taps import Taps
from reference.names import FLOATS, INTEGERS, Array


@np.errstate(all="ignore")
def compare(trial: ResizeTrial, taps: Sequence[Taps], strict: bool = False, *, with_bias: bool = True) -> Comparison:
    """Judges each element and then, unless `with_bias` is off, the mean error of an integer result."""
    if trial.copies:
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
        return Comparison(expected.values, error, expected.tight, Grade.LOOSE if excused else Grade.TIGHT)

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
    return Comparison(expected.values, error, allowed, Grade.LOOSE)


def _changed_constant(trial: ResizeTrial, expected: Expected, wrong: Array) -> str:
    if expected.constant is None or not (changed := wrong & expected.constant).any():
        return ""
    at = np.unravel_index(changed.argmax(), changed.shape)
    constant = trial.source[at[:2]].flat[0]
    if round(expected.values[at]) != constant:  # a crop extrapolates there
        return ""
    return f"a constant image must come back exactly: {constant} came back as {trial.seen[at]}"
