"""An output beside all that is allowed, or beside another backend's."""

import numpy as np

from conformance.verdicts.comparison import (
    SMALLEST_FLOAT64,
    Comparison,
    between_two_floats,
    difference,
    honest_overflows,
)
from conformance.verdicts.rows import Grade
from reference.accuracy.scattered_bound import Allowed
from reference.names import Array


def _error(seen: Array, expected: Array, allowed: Allowed) -> Array:
    error = difference(seen, expected)
    if allowed.signed_zero is not None:
        error[allowed.signed_zero & (seen == expected) & (np.signbit(seen) != np.signbit(expected))] = SMALLEST_FLOAT64
    return error


def _nearest_exact(seen: Array, allowed: Allowed) -> Array:
    """The reference's own value, unless that does not fit and a tie leaves others."""
    exact = allowed.exact
    if allowed.low is None:
        return exact
    is_open = (allowed.low != allowed.high) & (np.abs(seen - exact) > allowed.tight)
    if allowed.least_total is not None:
        is_open &= _adds_up(seen, allowed)
    return np.where(is_open, np.clip(seen, allowed.low, allowed.high), exact)


def _adds_up(seen: Array, allowed: Allowed) -> Array:
    """For each plane. Without this, each of the samples that share a dy could be given none of it."""
    spatial_axes = tuple(range(2, seen.ndim))
    total, room = (part.sum(spatial_axes, keepdims=True) for part in (seen, allowed.loose))
    return np.asarray((total + room >= allowed.least_total) & (total - room <= allowed.most_total))


def _from_another_form_of_the_sum(seen: Array, expected: Array, allowed: Allowed) -> Array:
    """0 × inf and inf − inf are NaN in one honest form and not in another, and rounding may take a weight to zero."""
    excused = np.zeros(seen.shape, bool)
    if allowed.may_be_nan is not None:
        excused |= allowed.may_be_nan & np.isnan(seen)
    if allowed.may_be_infinite is not None:
        excused |= allowed.may_be_infinite & np.isinf(seen) & (seen != -expected)
    if allowed.may_be_finite is not None:
        excused |= allowed.may_be_finite & (np.abs(seen - allowed.values) <= allowed.loose)
    if allowed.may_change_sign is not None:
        excused |= allowed.may_change_sign & np.isinf(seen)
    return excused


@np.errstate(all="ignore")
def compare(output: Array, allowed: Allowed, dtype: str, strict: bool) -> Comparison:
    seen = output.astype(np.float64)
    expected = _nearest_exact(seen, allowed)
    error = _error(seen, expected, allowed)
    if allowed.undefined is not None:
        error[allowed.undefined] = 0

    best_grade = Grade.TIGHT
    if np.isinf(error).any():
        error[honest_overflows(seen, expected, allowed.tight, dtype)] = 0
        excused = np.isinf(error) & _from_another_form_of_the_sum(seen, expected, allowed)
        if excused.any() and not strict:
            error[excused] = 0
            best_grade = Grade.LOOSE
    return _graded(expected, error, allowed.tight, allowed.tight if strict else allowed.loose, best_grade)


def _graded(expected: Array, error: Array, tight: Array, widest: Array, best_grade: Grade) -> Comparison:
    if (error <= tight).all():
        return Comparison(expected, error, tight, best_grade)
    return Comparison(expected, error, widest, Grade.LOOSE if (error <= widest).all() else None)


@np.errstate(all="ignore")
def compare_with(output: Array, theirs: Array, outcomes: list[Allowed], dtype: str, strict: bool) -> Comparison:
    """Both sides' rounding is allowed, and ties are not. Both may take any of the `outcomes`, and round its sums."""
    expected = theirs.astype(np.float64)
    error = _error(output.astype(np.float64), expected, outcomes[0])

    def between_two(bounds: list[Array]) -> Array:
        bound = np.maximum.reduce(bounds)
        return np.where(bound > 0, between_two_floats(bound, expected, dtype), 0)

    tight = between_two([outcome.tight for outcome in outcomes])
    widest = tight if strict else between_two([outcome.loose for outcome in outcomes])
    return _graded(expected, error, tight, widest, Grade.TIGHT)
