"""The bound for any data up to a size, as atol + rtol × |y|. It is never less than the bound of an element."""

import math
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from reference.accuracy.storage import underflow_error
from reference.names import FLOATS, HALVES, arithmetic

_FLOAT64_FACTOR = 2  # the reference rounds too. No operator allows more for that
_MOST_AXES = 3


class Pair(NamedTuple):
    atol: float
    rtol: float


class Worst(NamedTuple):
    """The most that each part of a weighted sum can be, in any element and for inputs up to 1."""

    magnitude: float  # Σ|w|
    error: float  # of the coordinates and the weights, in float32 or float64
    storage_error: float  # of the weights in a 16-bit type
    terms: int

    def then(self, other: "Worst") -> "Worst":
        """With one more axis, which carries the earlier errors through the largest weights that it may have."""

        def carried(earlier: float, own: float) -> float:
            return earlier * (other.magnitude + own) + self.magnitude * own

        return Worst(
            magnitude=self.magnitude * other.magnitude,
            error=carried(self.error, other.error),
            storage_error=carried(self.storage_error, other.storage_error),
            terms=self.terms * other.terms,
        )

    def times(self, factor: float, terms: int) -> "Worst":
        """A sum of `terms` terms that is `factor` times as large."""
        return Worst(self.magnitude * factor, self.error * factor, self.storage_error * factor, terms)


def over_axes(axes: Iterable[Worst]) -> Worst:
    return reduce(Worst.then, axes)


def storage_roundoff(dtype: str) -> float:
    """Zero where the loose bound has no terms of its own."""
    return FLOATS[dtype].roundoff if dtype in HALVES else 0.0


def _drifting_sum(worst: Worst, roundoff: float) -> Pair:
    """`sums.sum_error_in_storage`: a random walk and a steady drift, or the worst case where that is always less."""
    if worst.terms - 1 <= math.sqrt(worst.terms):
        return Pair(roundoff * (worst.terms - 1) * worst.magnitude, 0)
    return Pair(roundoff * math.sqrt(worst.terms) * worst.magnitude, roundoff * worst.terms / 2)


def arithmetic_error(worst: Worst, dtype: str, longest_worst_case: float = math.inf) -> Pair:
    """Before the result is rounded. A sum that is longer than `longest_worst_case` is held to the model of drift."""
    roundoff = arithmetic(dtype).roundoff
    of_the_sum = Pair(roundoff * (min(worst.terms, longest_worst_case) - 1) * worst.magnitude, 0)
    if worst.terms > longest_worst_case:
        drifting = _drifting_sum(worst, roundoff)
        of_the_sum = Pair(max(of_the_sum.atol, drifting.atol), drifting.rtol)
    factor = _FLOAT64_FACTOR if dtype == "float64" else 1
    return Pair(factor * (worst.error + of_the_sum.atol), factor * of_the_sum.rtol)


def _with_output_rounding(error: Pair, underflow: float, dtype: str) -> Pair:
    storage = FLOATS[dtype]
    growth = 1 + storage.roundoff
    return Pair(error.atol * growth + underflow + storage.smallest, error.rtol * growth + storage.roundoff)


def pairs_of_floats(worst: Worst, dtype: str, longest_worst_case: float = math.inf) -> tuple[Pair, Pair]:
    """The tight pair and the loose one."""
    error = arithmetic_error(worst, dtype, longest_worst_case)
    underflow = _FLOAT64_FACTOR * float(underflow_error(worst.terms, _MOST_AXES, arithmetic(dtype)))
    tight = _with_output_rounding(error, underflow, dtype)
    if dtype not in HALVES:
        return tight, tight

    storage = FLOATS[dtype]
    of_the_sum = _drifting_sum(worst, storage.roundoff)
    error = Pair(error.atol + worst.storage_error + of_the_sum.atol, error.rtol + of_the_sum.rtol)
    flushed = (worst.magnitude + 1) * storage.smallest_normal  # the inputs, and the result
    underflow = float(underflow_error(worst.terms, _MOST_AXES, storage))
    return tight, _with_output_rounding(error, underflow + flushed, dtype)
