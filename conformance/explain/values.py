"""Hypotheses about what happens to the values: range, gain, overflow and NaNs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from conformance.explain.evidence import Evidence, Family, Hypothesis, holds
from conformance.verdicts.changes import Change
from reference.names import FLOATS, Array

_FEWEST_VALUES = 6  # distinct ones, to show a factor or an offset
_FEWEST_CLAMPED = 3  # distinct expected values that all come out as the limit
_FEWEST_FLUSHED = 4  # elements, unless the output has fewer
# A flushed value is small in itself, or beside the largest expected one.
_SMALL_VALUE = 2**-13
_SMALL_SHARE = 1 / 8
_NEAR_OVERFLOW = 1 / 64  # of the type's largest value


def after(change: Change, predict: Callable[[Any], Array]) -> Hypothesis:
    """That the output is the right one after a further operation, whose result `predict` gives."""
    return Hypothesis(change, lambda evidence: evidence.with_values(predict(evidence)), general=False)


def unwritten(evidence: Evidence) -> Iterator[Hypothesis]:
    if evidence.trial.unwritten:
        missing = np.isnan(evidence.seen)
        misplaced = (
            evidence.trial.copies
            and (evidence.wrong & ~missing).any()
            and np.isin(evidence.seen[~missing], evidence.source).all()
        )
        change = Change("unwritten-and-misplaced" if misplaced else "unwritten")
        change = change.measuring(count=int(missing.sum()), size=missing.size)
        yield Hypothesis(change, lambda evidence: holds(evidence.trial.unwritten), general=False)


def _spreads(evidence: Evidence) -> float | None:
    finite = np.isfinite(evidence.source)
    if finite.all() or np.isfinite(evidence.seen[evidence.wrong]).any():
        return None
    return holds(evidence.needs_its_data(np.where(finite, evidence.source, 0)))


def spread(evidence: Evidence) -> Iterator[Hypothesis]:
    yield Hypothesis(Change("spread"), _spreads, general=False)


def _zeros_lose_their_sign(evidence: Evidence) -> float | None:
    seen_zero = evidence.seen == 0
    if np.signbit(evidence.seen[seen_zero]).any():
        return None
    expected_negative_zero = (evidence.expected == 0) & np.signbit(evidence.expected)
    return holds(np.array_equal(seen_zero & expected_negative_zero, evidence.wrong))


def signed_zero(evidence: Evidence) -> Iterator[Hypothesis]:
    if evidence.trial.copies and evidence.case.dtype in FLOATS:
        yield Hypothesis(Change("zero-loses-sign"), _zeros_lose_their_sign, general=False)


def _flushed(evidence: Evidence) -> float | None:
    wrong = evidence.wrong
    if wrong.sum() < min(_FEWEST_FLUSHED, wrong.size) or evidence.seen[wrong].any():
        return None
    largest_lost = np.abs(evidence.expected[wrong]).max(initial=0)
    smallest_kept = np.abs(evidence.seen[evidence.seen != 0]).min(initial=np.inf)
    is_small = largest_lost < _SMALL_VALUE or largest_lost < np.abs(evidence.expected).max() * _SMALL_SHARE
    return holds(is_small and largest_lost <= smallest_kept)


def _normalised(evidence: Evidence) -> Array:
    """The input, scaled to at most 1."""
    return evidence.source / (float(np.abs(evidence.source).max()) or 1)


def _subnormals_flushed(evidence: Evidence) -> float | None:
    return holds(_flushed(evidence) is not None and evidence.needs_its_data(_normalised(evidence)))


def subnormals(evidence: Evidence) -> Iterator[Hypothesis]:
    """Tried early: among subnormals the bound is so coarse that other hypotheses fit an output of zeros."""
    precision = FLOATS.get(evidence.case.dtype)
    if precision and np.abs(evidence.source).max() < precision.smallest_normal:
        yield Hypothesis(Change("subnormals-flushed"), _subnormals_flushed, general=False)


def _overflows(evidence: Evidence) -> float | None:
    if not np.isfinite(evidence.source).all() or np.isfinite(evidence.seen[evidence.wrong]).any():
        return None
    near_the_limit = np.abs(evidence.source).max() > FLOATS[evidence.case.dtype].largest * _NEAR_OVERFLOW
    return holds(near_the_limit and evidence.needs_its_data(_normalised(evidence)))


def _clamped_to_input(evidence: Evidence) -> Array:
    clamped: Array = np.clip(evidence.expected, evidence.source.min(), evidence.source.max())
    return clamped


def _clamped(evidence: Evidence, limit: float) -> Array:
    return np.clip(evidence.expected, -limit, limit)


def _piles_up_at(evidence: Evidence, limit: float) -> bool:
    expected_there = evidence.expected[np.abs(evidence.seen) == limit]
    return len(np.unique(expected_there)) >= _FEWEST_CLAMPED


def value_range(evidence: Evidence) -> Iterator[Hypothesis]:
    dtype = evidence.case.dtype
    yield after(Change("negatives-clamped"), lambda evidence: np.maximum(evidence.expected, 0))
    yield after(Change("sign-lost"), lambda evidence: np.abs(evidence.expected))
    if np.isfinite(evidence.source).all():
        yield after(Change("clamped-to-input"), _clamped_to_input)
    if dtype in FLOATS:
        yield Hypothesis(Change("small-values-flushed"), _flushed, general=False)
        yield Hypothesis(Change.of("overflow", dtype=dtype), _overflows, general=False)
        for limit in {float(evidence.seen.max()), float(-evidence.seen.min())}:
            if 0 < limit < np.inf and _piles_up_at(evidence, limit):
                yield after(Change("clamped").measuring(limit=limit), partial(_clamped, limit=limit))


def varied(evidence: Evidence) -> bool:
    """Whether the right output has enough values, apart by more than rounding, to show a factor or an offset."""
    beyond_rounding = np.ptp(evidence.expected) > 2 * evidence.comparison.allowed.min()
    return bool(evidence.finite and beyond_rounding and len(np.unique(evidence.expected)) >= _FEWEST_VALUES)


def constant(evidence: Evidence) -> Iterator[Hypothesis]:
    """Tried before `gain` and `value_range`, several of which would fit such an output too."""
    if varied(evidence):
        change = Change("one-constant" if evidence.seen.any() else "all-zeros")
        yield Hypothesis(change, lambda evidence: holds(evidence.seen.min() == evidence.seen.max()), general=False)


def gain(evidence: Evidence) -> Iterator[Hypothesis]:
    if not varied(evidence) or not evidence.seen.any():
        return
    factor = float((evidence.seen * evidence.expected).sum() / (evidence.expected**2).sum())  # least squares
    offset = float(np.mean(evidence.seen - evidence.expected))
    yield after(Change("factor").measuring(factor=factor), lambda evidence: factor * evidence.expected)
    if evidence.case.dtype in FLOATS:  # an integer's offset is a whole number of steps, which an operator may try
        yield after(Change("offset").measuring(offset=offset), lambda evidence: evidence.expected + offset)


UNWRITTEN = Family(unwritten, ("unwritten",), self_evident=True)
SPREAD = Family(spread, ("spread",), self_evident=True)
SUBNORMALS = Family(subnormals, ("range",), self_evident=True)
SIGNED_ZERO = Family(signed_zero, ("range",), self_evident=True)
CONSTANT = Family(constant, ("gain",), whatever_the_data=True)
RANGE = Family(value_range, ("range",))
GAIN = Family(gain, ("gain",), whatever_the_data=True)
