"""Hypotheses about what happens to the values: range, gain, overflow and NaNs."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.cases.model import changed
from conformance.explain.evidence import Evidence, Hypothesis, first_fit, holds
from conformance.verdicts.changes import Change
from conformance.verdicts.comparison import compare
from reference.names import FLOATS, INTEGERS, Array
from reference.sampling import weigh
from reference.taps import Taps

_FEWEST_VALUES = 6


def _after(change: Change, predict: Callable[[Evidence], Array]) -> Hypothesis:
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


def _unsaturated(evidence: Evidence) -> Array:
    return weigh(evidence.taps, evidence.source, False, evidence.case.extrapolation)


def _wraps(evidence: Evidence) -> float | None:
    distance = np.abs((evidence.seen - _unsaturated(evidence) + 128) % 256 - 128)
    return float(distance.max()) if (distance <= evidence.comparison.allowed).all() else None


def _other_signedness(evidence: Evidence) -> float | None:
    other = "int8" if evidence.case.dtype == "uint8" else "uint8"
    trial = replace(
        evidence.trial,
        case=changed(evidence.case, dtype=other),
        source=evidence.trial.source.view(other),
        seen=evidence.trial.seen.view(other),
    )
    comparison = compare(trial, evidence.taps)
    return float(comparison.error.max()) if comparison.grade else None


def _in_passes(evidence: Evidence) -> float | None:
    """Each pass saturates. The loose bound already allows for its rounding."""

    def in_order(passes: Iterable[tuple[int, Taps]]) -> float | None:
        values = evidence.source
        for position, taps in passes:
            values = np.clip(taps.apply("weight", values, position), *INTEGERS[evidence.case.dtype])
        return evidence.with_values(values)

    return first_fit(map(in_order, itertools.permutations(enumerate(evidence.taps, 2))))


def value_range(evidence: Evidence) -> Iterator[Hypothesis]:
    dtype = evidence.case.dtype
    yield _after(Change("negatives-clamped"), lambda evidence: np.maximum(evidence.expected, 0))
    yield _after(Change("sign-lost"), lambda evidence: np.abs(evidence.expected))
    if np.isfinite(evidence.source).all():
        yield _after(Change("clamped-to-input"), _clamped_to_input)
    if dtype in FLOATS:
        yield Hypothesis(Change("small-values-flushed"), _flushed, general=False)
        yield Hypothesis(Change.of("overflow", dtype=dtype), _overflows, general=False)
        for limit in {float(evidence.seen.max()), float(-evidence.seen.min())}:
            if 0 < limit < np.inf and len(np.unique(evidence.expected[np.abs(evidence.seen) == limit])) >= 3:
                yield _after(Change("clamped").measuring(limit=limit), partial(_clamped, limit=limit))
    elif evidence.case.op == "resize" and not evidence.trial.copies:
        yield Hypothesis(Change("integers-wrap"), _wraps, general=False)
        yield Hypothesis(Change.of("other-signedness", dtype=dtype), _other_signedness, general=False)
        if len(evidence.taps) > 1 and not evidence.case.roi:
            yield Hypothesis(Change("saturated-between-axes"), _in_passes, general=False)


def _clamped_to_input(evidence: Evidence) -> Array:
    clamped: Array = np.clip(evidence.expected, evidence.source.min(), evidence.source.max())
    return clamped


def _varied(evidence: Evidence) -> bool:
    """Whether the right output has enough values, apart by more than rounding, to show a factor or an offset."""
    beyond_rounding = np.ptp(evidence.expected) > 2 * evidence.comparison.allowed.min()
    return bool(evidence.finite and beyond_rounding and len(np.unique(evidence.expected)) >= _FEWEST_VALUES)


def _clamped(evidence: Evidence, limit: float) -> Array:
    return np.clip(evidence.expected, -limit, limit)


def constant(evidence: Evidence) -> Iterator[Hypothesis]:
    """Tried before `gain` and `value_range`, several of which would fit such an output too."""
    if _varied(evidence):
        change = Change("one-constant" if evidence.seen.any() else "all-zeros")
        yield Hypothesis(change, lambda evidence: holds(evidence.seen.min() == evidence.seen.max()), general=False)


def gain(evidence: Evidence) -> Iterator[Hypothesis]:
    if not _varied(evidence) or not evidence.seen.any():
        return
    factor = float((evidence.seen * evidence.expected).sum() / (evidence.expected**2).sum())
    offset = float(np.mean(evidence.seen - evidence.expected))
    yield _after(Change("factor").measuring(factor=factor), lambda evidence: factor * evidence.expected)
    if evidence.case.dtype in FLOATS:  # for integers, see `integers.offset`
        yield _after(Change("offset").measuring(offset=offset), lambda evidence: evidence.expected + offset)
    if evidence.trial.backward and evidence.case.op == "resize":
        yield _after(Change("gradient-averaged"), _averaged)


def _averaged(evidence: Evidence) -> Array:
    total = weigh(evidence.taps, np.ones(evidence.source.shape), True)
    return evidence.expected / np.where(total == 0, 1, total)
