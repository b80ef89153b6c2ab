"""`--against`: another backend's output in place of the reference."""

from dataclasses import replace

import numpy as np

from conformance.backends.base import Backend
from conformance.cases.model import Case, input_of, output_gradient_of
from conformance.verdicts.comparison import Comparison, compare_bits, difference
from conformance.verdicts.trial import NoResult, Trial, call, run_backward, run_forward, run_trial
from reference.bound import Expected
from reference.names import FLOATS, INTEGERS, Array, channels_first


def run_both(case: Case, backend: Backend, other: Backend) -> tuple[Trial, Array]:
    """The backend's trial, at the size that the other chose, and the other's output."""
    try:
        if case.invalid:
            raise NoResult("unsupported", "the call is illegal")
        theirs = _trial_at_any_size(case, other)
    except NoResult as failure:
        reason = str(failure).partition("\n")[0]
        raise NoResult("unsupported", f"{other.name} gives no output to compare with: {reason}") from None
    size = theirs.size if case.op == "resize" else None
    if case.direction == "forward":
        return run_forward(case, backend, input_of(case), size), theirs.seen
    if any(len(sizes) > 1 for sizes in case.size_options):
        run_forward(case, backend, input_of(case), size)  # the sizes must agree before a dy fits both
    return run_backward(case, backend, output_gradient_of(case, size)), theirs.seen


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

    for grade in ("tight",) if strict else ("tight", "loose"):
        bound = np.maximum.reduce([getattr(one, grade) for one in bounds])
        if case.dtype in INTEGERS:  # the span of the integers that pass on either side
            exact = bounds[0].values
            allowed = np.floor(exact + bound) - np.ceil(exact - bound)
        else:
            allowed = 2 * bound + 4 * FLOATS[case.dtype].roundoff * np.nan_to_num(np.abs(expected), posinf=0)
        if (error <= allowed).all():
            return Comparison(expected, error, allowed, grade)
    return Comparison(expected, error, allowed, None)
