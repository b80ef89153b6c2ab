"""Hypotheses about what happens to the values: range, gain, overflow and NaNs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from conformance.explain.evidence import Evidence, Family, Hypothesis, holds
from conformance.verdicts.changes import Change
from reference.names import FLOATS, Array

_FEWEST_VALUES = 6


def after(change: Change, predict: Callable[[Any], Array]) -> Hypothesis:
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


def signed_zero(evidence: Evidence) -> Iterator[Hypothesis]:
    def test(evidence: Evidence) -> float | None:
        zeros = evidence.seen == 0
        lost = zeros & (evidence.expected == 0) & np.signbit(evidence.expected)
        return holds(not np.signbit(evidence.seen[zeros]).any() and np.array_equal(lost, evidence.wrong))

    if evidence.trial.copies and evidence.case.dtype in FLOATS:
        yield Hypothesis(Change("zero-loses-sign"), test, general=False)


def _flushed(evidence: Evidence) -> float | None:
    small = np.abs(evidence.expected[evidence.wrong]).max(initial=0)
    kept = np.abs(evidence.seen[evidence.seen != 0]).min(initial=np.inf)
    tiny = small < 2**-13 or small < np.abs(evidence.expected).max() / 8
    return holds(
        evidence.wrong.sum() >= min(4, evidence.wrong.size)
        and not evidence.seen[evidence.wrong].any()
        and tiny
        and small <= kept
    )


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
    near = np.abs(evidence.source).max() > FLOATS[evidence.case.dtype].largest / 64
    overflowed = near and np.isfinite(evidence.source).all() and not np.isfinite(evidence.seen[evidence.wrong]).any()
    return holds(overflowed and evidence.needs_its_data(_normalised(evidence)))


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
            if 0 < limit < np.inf and len(np.unique(evidence.expected[np.abs(evidence.seen) == limit])) >= 3:
                yield after(Change("clamped").measuring(limit=limit), partial(_clamped, limit=limit))


def _clamped_to_input(evidence: Evidence) -> Array:
    clamped: Array = np.clip(evidence.expected, evidence.source.min(), evidence.source.max())
    return clamped


def varied(evidence: Evidence) -> bool:
    """Whether the right output has enough values, apart by more than rounding, to show a factor or an offset."""
    beyond_rounding = np.ptp(evidence.expected) > 2 * evidence.comparison.allowed.min()
    return bool(evidence.finite and beyond_rounding and len(np.unique(evidence.expected)) >= _FEWEST_VALUES)


def _clamped(evidence: Evidence, limit: float) -> Array:
    return np.clip(evidence.expected, -limit, limit)


def constant(evidence: Evidence) -> Iterator[Hypothesis]:
    """Tried before `gain` and `value_range`, several of which would fit such an output too."""
    if varied(evidence):
        change = Change("one-constant" if evidence.seen.any() else "all-zeros")
        yield Hypothesis(change, lambda evidence: holds(evidence.seen.min() == evidence.seen.max()), general=False)


def gain(evidence: Evidence) -> Iterator[Hypothesis]:
    if not varied(evidence) or not evidence.seen.any():
        return
    factor = float((evidence.seen * evidence.expected).sum() / (evidence.expected**2).sum())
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
