"""From sums at scattered points to the exact result, and to all that a correct kernel may give in its place."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from reference.accuracy.cap import CAP
from reference.accuracy.scattered import Sums
from reference.accuracy.storage import (
    underflow_error,
    with_flushed_result,
    with_output_rounding,
    with_truncated_overflow,
)
from reference.accuracy.sums import sum_error, sum_error_in_storage
from reference.names import FLOATS, HALVES, Array, arithmetic

_FLOAT64_FACTOR = 2  # the reference computes positions and sums in float64, and so rounds as much as a kernel
_MOST_AXES = 3
LONGEST_WORST_CASE = 256  # terms


class Allowed(NamedTuple):
    """Arrays of one shape. One that is None asks for nothing."""

    values: Array  # from the finite inputs
    tight: Array
    loose: Array
    # At a tie in a slope or in a maximum, every value from `low` to `high` is exact.
    low: Array | None = None
    high: Array | None = None
    # Where such values are shares of a whole: the least and the most that they add up to in the element's plane.
    least_total: Array | None = None
    most_total: Array | None = None
    special: Array | None = None  # the NaN or the infinity that takes a value's place, or 0
    # These are masks. The first four show what another form of the sum can give, which is loose.
    may_be_nan: Array | None = None
    may_be_infinite: Array | None = None
    may_be_finite: Array | None = None
    may_change_sign: Array | None = None  # of its infinity
    signed_zero: Array | None = None  # it is a copy, so a zero must keep its sign
    undefined: Array | None = None  # no specification says what it is

    def each(self, change: Callable[[Array], Array]) -> "Allowed":
        return Allowed._make(None if part is None else change(part) for part in self)

    def times(self, factor: float) -> "Allowed":
        """For a positive factor. A mask stays."""
        return self.each(lambda part: part if part.dtype == bool else part * factor)

    def with_nan(self, where: Array) -> "Allowed":
        """There, nothing but a NaN will do."""
        return self._replace(
            special=np.where(where, np.nan, 0 if self.special is None else self.special),
            may_be_nan=None if self.may_be_nan is None else self.may_be_nan | where,
            may_be_finite=None if self.may_be_finite is None else self.may_be_finite & ~where,
            may_be_infinite=None if self.may_be_infinite is None else self.may_be_infinite & ~where,
            may_change_sign=None if self.may_change_sign is None else self.may_change_sign & ~where,
        )

    def with_undefined(self, where: Array) -> "Allowed":
        """There too, anything will do."""
        return self._replace(undefined=where if self.undefined is None else where | self.undefined)

    @property
    def ends(self) -> tuple[Array, Array]:
        """`low` and `high`, even where there is no tie."""
        return (self.values, self.values) if self.low is None or self.high is None else (self.low, self.high)

    @property
    def exact(self) -> Array:
        return self.values if self.special is None else np.where(self.special == 0, self.values, self.special)

    @np.errstate(all="ignore")
    def misfit(self, seen: Array) -> float:
        """The largest share of the loose bound, and infinite for a NaN or an infinity that has no cause."""
        values = seen.astype(np.float64)
        shares = np.nan_to_num(np.abs(values - self.values) / self.loose, nan=np.inf, posinf=np.inf)
        excused = values == self.values
        if self.may_be_nan is not None and self.may_be_finite is not None:
            shares = np.where(self.may_be_finite, shares, np.inf)
            excused = self.may_be_nan & ~np.isfinite(values)
        if self.undefined is not None:
            excused = excused | self.undefined
        return float(np.where(excused, 0, shares).max())


def _sum_error(terms: Array, magnitude: Array, size: Array, roundoff: float) -> Array:
    """The worst case of a long sum exceeds the mean of noise, so such a sum is held to the model of 16-bit ones."""
    of_a_short_sum = sum_error(np.minimum(terms, LONGEST_WORST_CASE), magnitude, roundoff)
    return np.asarray(np.maximum(of_a_short_sum, roundoff * sum_error_in_storage(terms, magnitude, size)))


def allowed_by(sums: Sums, dtype: str, in_runs: bool = False) -> Allowed:
    """`in_runs`: equal terms come many in a row. Their rounding drifts, and stays when the next run cancels them."""
    size, storage, working = np.abs(sums.values), FLOATS[dtype], arithmetic(dtype)
    terms = np.maximum(sums.terms, 1)
    cap = CAP * sums.magnitude  # so that a long sum that stalls is a failure
    if in_runs:
        of_the_sum = sum_error(terms, sums.magnitude, working.roundoff)
    else:
        of_the_sum = _sum_error(terms, sums.magnitude, size, working.roundoff)
    error = sums.error + np.minimum(of_the_sum, cap)
    underflow = underflow_error(terms, _MOST_AXES, working)
    if dtype == "float64":
        error, underflow = _FLOAT64_FACTOR * error, _FLOAT64_FACTOR * underflow
    tight = loose = with_output_rounding(error, size, underflow, storage)

    if dtype in HALVES:
        of_the_sum = of_the_sum + storage.roundoff * sum_error_in_storage(terms, sums.magnitude, size)
        error = sums.error + sums.storage_error + np.minimum(of_the_sum, cap)
        loose = with_output_rounding(error, size, underflow_error(terms, _MOST_AXES, storage), storage)
        loose = with_flushed_result(loose + sums.flushable, size, storage)
        loose = with_truncated_overflow(loose, size, storage)
    return _with_special_values(Allowed(sums.values, tight, loose), sums)


def _with_special_values(allowed: Allowed, sums: Sums) -> Allowed:
    if sums.rises is None:
        return allowed
    rises, falls = sums.rises > 0, np.asarray(sums.falls) > 0
    return allowed._replace(
        special=np.select([rises & falls, rises, falls], [np.nan, np.inf, -np.inf]),
        may_be_nan=np.asarray(sums.reads_special) > 0,
        may_be_infinite=np.asarray(sums.reads_infinity) > 0,
        may_be_finite=np.asarray(sums.must_be_special) == 0,
        may_change_sign=(rises != falls) & (np.asarray(sums.has_firm_sign) == 0),
    )
