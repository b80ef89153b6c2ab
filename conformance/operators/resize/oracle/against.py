"""A trial's output beside another backend's, as `--against` compares them."""

import numpy as np

from conformance.operators.resize.oracle.bias import find_bias
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.comparison import Comparison, compare_bits, difference
from conformance.verdicts.rows import Grade
from reference.accuracy.bound import Expected
from reference.names import FLOATS, INTEGERS, Array


@np.errstate(all="ignore")
def compare_with(trial: ResizeTrial, theirs: Array, strict: bool) -> Comparison:
    """Both sides' rounding is allowed, and ties are not."""
    if trial.copies:
        return compare_bits(trial.seen, theirs)
    case = trial.case
    expected = theirs.astype(np.float64)
    error = difference(trial.seen.astype(np.float64), expected)
    # Both may take the other side of a tie, and then they round other sums.
    outcomes = [trial.exact_taps]
    if any(len(options) > 1 for options in trial.options):
        outcomes.append([options[-1] for options in trial.options])
    bounds = [Expected(taps, trial.source, case.dtype, trial.backward, case.extrapolation) for taps in outcomes]

    tight = np.maximum.reduce([one.tight for one in bounds])
    allowed = _both_roundings(case.dtype, expected, bounds[0].values, tight)
    if (error <= allowed).all():
        return Comparison(expected, error, allowed, Grade.TIGHT)
    if strict:
        return Comparison(expected, error, allowed, None)

    loose = np.maximum.reduce([one.loose for one in bounds])
    allowed, bias = _both_roundings(case.dtype, expected, bounds[0].values, loose), ""
    if case.dtype in INTEGERS:
        if (np.abs(expected - bounds[0].values) <= loose).all():
            bias = find_bias(trial, trial.exact_taps, bounds[0], expected)
        else:  # it has a quirk, so the reference cannot say which of its elements are rounded, or from what
            allowed = np.where(np.asarray(bounds[0].constant), allowed, np.floor(2 * loose.max()))
    if not (error <= allowed).all():
        return Comparison(expected, error, allowed, None)
    if bias:  # the wrong elements are then all that differ
        return Comparison(expected, error, np.zeros(error.shape), None, bias)
    return Comparison(expected, error, allowed, Grade.LOOSE)


def _both_roundings(dtype: str, theirs: Array, exact: Array, bound: Array) -> Array:
    """How far apart two results can be that are each within the bound."""
    if dtype in INTEGERS:  # the span of the integers that pass
        return np.asarray(np.floor(exact + bound) - np.ceil(exact - bound))
    # A quirk can make their values, and so the roundings of both, larger than the reference's.
    return np.asarray(2 * bound + 4 * FLOATS[dtype].roundoff * np.nan_to_num(np.abs(theirs), posinf=0))
