"""`--against`: another backend's output in place of the reference."""

from dataclasses import replace

import numpy as np

from conformance.backends.base import Backend
from conformance.cases.model import Case, input_of, output_gradient_of
from conformance.verdicts.bias import find_bias
from conformance.verdicts.comparison import Comparison, compare_bits, difference
from conformance.verdicts.trial import NoResult, Trial, call, run_backward, run_forward, run_trial
from reference.bound import Expected
from reference.names import FLOATS, INTEGERS, Array, channels_first


def run_both(case: Case, backend: Backend, other: Backend) -> tuple[Trial, Array]:
    """The backend's trial, at the size that the other chose, and the other's output."""
    if case.invalid:
        raise NoResult("unsupported", f"{other.name} gives no output to compare with: the call is illegal")
    try:
        theirs = _trial_at_any_size(case, other)
    except NoResult as failure:
        raise _nothing_to_compare(case, backend, other, failure) from None
    size = theirs.size if case.op == "resize" else None
    if case.direction == "forward":
        return run_forward(case, backend, input_of(case), size), theirs.seen
    if any(len(sizes) > 1 for sizes in case.size_options):
        run_forward(case, backend, input_of(case), size)  # the sizes must agree before a dy fits both
    return run_backward(case, backend, output_gradient_of(case, size)), theirs.seen


def _nothing_to_compare(case: Case, backend: Backend, other: Backend, failure: NoResult) -> NoResult:
    """What the row says when the other backend gave no output. Its death is not charged to the tested backend."""
    reason = str(failure).partition("\n")[0]
    if failure.status == "unsupported":
        return NoResult("unsupported", f"{other.name} gives no output to compare with: {reason}")
    try:
        run_trial(case, backend)
    except NoResult as own:
        if own.status != "fail":  # it needs no comparison to say unsupported, or to die
            return own
    return NoResult("error", f"{other.name}, the backend to compare with, gave no output ({failure.status}): {reason}")


def _trial_at_any_size(case: Case, other: Backend) -> Trial:
    try:
        trial = run_trial(case, other)
    except NoResult as failure:
        resized = len(failure.shape) == len(case.shape) and failure.shape[:2] == case.shape[:2]
        if not (resized and all(failure.shape) and case.op == "resize" and case.direction == "forward"):
            raise
        x = input_of(case)
        seen = channels_first(call(other.forward, case, x), case.layout)
        trial = Trial(case, channels_first(x, case.layout), seen, False)
    return replace(trial, seen=trial.seen.copy())


@np.errstate(all="ignore")
def compare_with(trial: Trial, theirs: Array, strict: bool) -> Comparison:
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
        return Comparison(expected, error, allowed, "tight")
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
    return Comparison(expected, error, allowed, "loose")


def _both_roundings(dtype: str, theirs: Array, exact: Array, bound: Array) -> Array:
    """How far apart two results can be that are each within the bound."""
    if dtype in INTEGERS:  # the span of the integers that pass
        return np.asarray(np.floor(exact + bound) - np.ceil(exact - bound))
    # A quirk can make their values, and so the roundings of both, larger than the reference's.
    return np.asarray(2 * bound + 4 * FLOATS[dtype].roundoff * np.nan_to_num(np.abs(theirs), posinf=0))
