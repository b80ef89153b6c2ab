"""A trial's output beside another backend's, as `--against` compares them."""

import numpy as np

from conformance.operators.resize.oracle.bias import find_bias
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.comparison import Comparison, between_two_floats, compare_bits, difference
from conformance.verdicts.rows import Grade
from reference.accuracy.bound import Expected
from reference.names import INTEGERS, Array


@np.errstate(all="ignore")
def compare_with(trial: ResizeTrial, theirs: Array, strict: bool) -> Comparison:
    """Both sides' rounding is allowed, and ties are not."""
    if trial.copies:
        return compare_bits(trial.seen, theirs)
    dtype = trial.case.dtype
    expected = theirs.astype(np.float64)
    error = difference(trial.seen.astype(np.float64), expected)
    references = _references(trial)
    exact = references[0]

    tight = np.maximum.reduce([reference.tight for reference in references])
    allowed = _both_roundings(dtype, expected, exact.values, tight)
    if (error <= allowed).all():
        return Comparison(expected, error, allowed, Grade.TIGHT)
    if strict:
        return Comparison(expected, error, allowed, None)

    loose = np.maximum.reduce([reference.loose for reference in references])
    allowed = _both_roundings(dtype, expected, exact.values, loose)
    bias = ""
    if dtype in INTEGERS:
        they_conform = (np.abs(expected - exact.values) <= loose).all()
        if they_conform:
            bias = find_bias(trial, trial.exact_taps, exact, expected)
        else:  # the reference cannot say which of their elements are rounded, or from what
            widest_span = np.floor(2 * loose.max())
            allowed = np.where(np.asarray(exact.constant), allowed, widest_span)
    if not (error <= allowed).all():
        return Comparison(expected, error, allowed, None)
    if bias:  # the wrong elements are then all that differ
        return Comparison(expected, error, np.zeros(error.shape), None, bias)
    return Comparison(expected, error, allowed, Grade.LOOSE)


def _references(trial: ResizeTrial) -> list[Expected]:
    """The exact result first. Both backends may take the other side of a tie, and then they round other sums."""
    outcomes = [trial.exact_taps]
    if trial.has_ties:
        outcomes.append([options[-1] for options in trial.options])
    return [trial.expected_with(taps) for taps in outcomes]


def _both_roundings(dtype: str, theirs: Array, exact: Array, bound: Array) -> Array:
    """How far apart two results can be that are each within the bound."""
    if dtype in INTEGERS:  # the span of the integers that pass
        return np.asarray(np.floor(exact + bound) - np.ceil(exact - bound))
    return between_two_floats(bound, theirs, dtype)
