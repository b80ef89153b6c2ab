"""The tables of errors: the largest ones, the tolerances that they suggest, and their growth with length."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from decimal import Decimal
from conformance.verdicts.digits import rounded_up
from functools import cache
from typing import TypeVar

from conformance.reports.extremes import Extremes
from conformance.reports.features import LENGTH_STEPS_PER_OCTAVE, SIZE_RANGES, Profile
from conformance.reports.outcomes import FAILING
from conformance.reports.schema import GrowthPoint, Outcome, SuggestedRow, ToleranceResult, ToleranceRow
from conformance.reports.tally import Column
from conformance.verdicts.measures import ROUNDOFFS_IN_RTOL
from reference.names import FLOATS

Key = TypeVar("Key", bound=tuple[str | int, ...])
_RESULTS = tuple(ToleranceResult)
_LARGEST_RATIO = 1e20  # a ratio beyond this is one to a value, or a bound, of zero
_SUGGESTED_DIGITS = 2
_ROUNDING_OF_A_ROW = 1.0005  # a row's figure has four digits, so the true one may be larger by this factor


def _merged(column: Column, key_of: Callable[[Profile, Outcome], Key | None]) -> dict[Key, Extremes]:
    """The column's extremes, merged by key and in the order of the keys. A key of None leaves the cases out."""
    merged: dict[Key, Extremes] = defaultdict(Extremes)
    for (profile_number, outcome), extremes in column.extremes.items():
        key = key_of(column.cases.profiles[profile_number], outcome)
        if key is not None:
            merged[key].merge(extremes)
    return {key: merged[key] for key in sorted(merged)}


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _finite_ratio(value: float) -> float | None:
    return value if value < _LARGEST_RATIO else None


@cache
def _result_number(outcome: Outcome) -> int:
    if outcome in FAILING:
        return _RESULTS.index(ToleranceResult.FAIL)
    if outcome is Outcome.DOCUMENTED:
        return _RESULTS.index(ToleranceResult.DOCUMENTED)
    return _RESULTS.index(ToleranceResult.PASS)


def tolerance_rows(column: Column) -> Iterator[ToleranceRow]:
    def key_of(profile: Profile, outcome: Outcome) -> tuple[str, str, str, int]:
        return profile.mode, profile.dtype, profile.direction, _result_number(outcome)

    within_one = _merged(column, lambda profile, outcome: key_of(profile, outcome) if profile.within_one else None)
    for key, extremes in _merged(column, key_of).items():
        mode, dtype, direction, result_number = key
        # An absolute error grows with the data, so it comes from data of one magnitude where there is any.
        comparable = within_one.get(key, extremes)
        yield ToleranceRow(
            backend=column.number,
            mode=mode,
            dtype=dtype,
            direction=direction,
            result=_RESULTS[result_number],
            cases=extremes.count,
            abs=_finite(comparable.largest["abs"]),
            rel=_finite_ratio(extremes.largest["rel"]),
            ulp=_finite_ratio(extremes.largest["ulp"]),
            share=_finite_ratio(extremes.largest["share"]),
            worst_case=extremes.worst.case,
        )


def _suggested(value: float) -> float | None:
    return _finite(rounded_up(Decimal(value * _ROUNDING_OF_A_ROW), _SUGGESTED_DIGITS))


def suggested_rows(column: Column) -> Iterator[SuggestedRow]:
    def key_of(profile: Profile, outcome: Outcome) -> tuple[str, str, int] | None:
        if profile.plain and outcome in (Outcome.TIGHT, Outcome.LOOSE):
            return profile.dtype, profile.direction, profile.size_range
        return None

    for (dtype, direction, size_range), extremes in _merged(column, key_of).items():
        largest = extremes.largest
        if dtype in FLOATS:
            atol, rtol = _suggested(largest["atol"]), _suggested(ROUNDOFFS_IN_RTOL * FLOATS[dtype].roundoff)
            atol_alone, rtol_alone = _suggested(largest["abs"]), _suggested(largest["rel"])
        else:
            atol, rtol = largest["atol"], 0.0
            atol_alone, rtol_alone = largest["atol"], None
        yield SuggestedRow(
            backend=column.number,
            dtype=dtype,
            direction=direction,
            longest_axis=SIZE_RANGES[size_range].label,
            cases=extremes.count,
            atol=atol,
            rtol=rtol,
            atol_alone=atol_alone,
            rtol_alone=rtol_alone,
        )


def growth_points(column: Column) -> Iterator[GrowthPoint]:
    def key_of(profile: Profile, outcome: Outcome) -> tuple[str, str, int, bool] | None:
        if profile.plotted and profile.dtype in FLOATS and outcome is not Outcome.DOCUMENTED:
            return profile.mode, profile.dtype, profile.length_step, outcome in FAILING
        return None

    for (mode, dtype, length_step, failing), extremes in _merged(column, key_of).items():
        yield GrowthPoint(
            backend=column.number,
            mode=mode,
            dtype=dtype,
            length=round(2 ** (length_step / LENGTH_STEPS_PER_OCTAVE)),
            failing=failing,
            error=_finite(extremes.largest["abs"]),
            bound=_finite(extremes.largest["bound"]),
        )
