"""Hypotheses about what happens to the values: range, gain, overflow and NaNs."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from conformance.cases.model import changed
from conformance.explain.evidence import Evidence, Hypothesis, first_fit, holds
from conformance.verdicts.comparison import compare
from reference.names import FLOATS, INTEGERS, Array
from reference.sampling import weigh
from reference.taps import Taps


def _after(fault: str, text: str, change: Callable[[Evidence], Array]) -> Hypothesis:
    return Hypothesis(fault, text, lambda e: e.with_values(change(e)), False)


def unwritten(e: Evidence) -> Iterator[Hypothesis]:
    if e.trial.unwritten:
        missing = np.isnan(e.seen)
        where = "all of it" if missing.all() else f"{missing.sum():,} of {missing.size:,} elements are NaN"
        if e.trial.copies and (e.wrong & ~missing).any() and np.isin(e.seen[~missing], e.source).all():
            where += "; others hold input values in the wrong place, as after a stride fault"
        yield Hypothesis("unwritten", f"unwritten output ({where})", lambda e: holds(e.trial.unwritten), False)


def spread(e: Evidence) -> Iterator[Hypothesis]:
    def test(e: Evidence) -> float | None:
        return holds(not np.isfinite(e.source).all() and not np.isfinite(e.seen[e.wrong]).any())

    yield Hypothesis("spread", "a NaN or an infinity spreads to outputs that do not read it", test, False)


def _flushed(e: Evidence) -> float | None:
    small = np.abs(e.expected[e.wrong]).max(initial=0)
    kept = np.abs(e.seen[e.seen != 0]).min(initial=np.inf)
    tiny = small < 2**-13 or small < np.abs(e.expected).max() / 8
    return holds(e.wrong.sum() >= min(4, e.wrong.size) and not e.seen[e.wrong].any() and tiny and small <= kept)


def subnormals(e: Evidence) -> Iterator[Hypothesis]:
    """Tried early: among subnormals the bound is so coarse that other hypotheses fit an output of zeros."""
    precision = FLOATS.get(e.case.dtype)
    if precision and np.abs(e.source).max() < precision.smallest / (2 * precision.roundoff):
        yield Hypothesis("range", "subnormals are flushed to zero", _flushed, False)


def _overflows(e: Evidence) -> float | None:
    near = np.abs(e.source).max() > FLOATS[e.case.dtype].largest / 64
    return holds(near and np.isfinite(e.source).all() and not np.isfinite(e.seen[e.wrong]).any())


def _unsaturated(e: Evidence) -> Array:
    return weigh(e.taps, e.source, False, e.case.extrapolation)


def _wraps(e: Evidence) -> float | None:
    distance = np.abs((e.seen - _unsaturated(e) + 128) % 256 - 128)
    return float(distance.max()) if (distance <= e.comparison.allowed).all() else None


def _other_signedness(e: Evidence) -> float | None:
    other = "int8" if e.case.dtype == "uint8" else "uint8"
    trial = replace(
        e.trial,
        case=changed(e.case, dtype=other),
        source=e.trial.source.view(other),
        seen=e.trial.seen.view(other),
    )
    comparison = compare(trial, e.taps)
    return float(comparison.error.max()) if comparison.grade else None


def _in_passes(e: Evidence) -> float | None:
    """Each pass saturates, and rounds by up to a half that the later weights carry on."""

    def in_order(passes: Iterable[tuple[int, Taps]]) -> float | None:
        values, carried = e.source, 0.0
        for position, taps in passes:
            values = np.clip(taps.apply("weight", values, position), *INTEGERS[e.case.dtype])
            carried = carried * float(np.abs(taps.weight).sum(axis=1).max()) + 0.5
        return e.with_values(values, max(carried - 1.4, 0))

    return first_fit(map(in_order, itertools.permutations(enumerate(e.taps, 2))))


def value_range(e: Evidence) -> Iterator[Hypothesis]:
    yield _after("range", "negative results are clamped to 0", lambda e: np.maximum(e.expected, 0))
    yield _after("range", "the results lose their sign", lambda e: np.abs(e.expected))
    yield _after(
        "range",
        "the results are clamped to the input's range",
        lambda e: np.clip(e.expected, e.source.min(), e.source.max()),
    )
    if e.case.dtype in FLOATS:
        yield Hypothesis("range", "small values are flushed to zero", _flushed, False)
        yield Hypothesis("range", f"an intermediate value overflows {e.case.dtype}", _overflows, False)
        for limit in {float(e.seen.max()), float(-e.seen.min())}:
            if 0 < limit < np.inf and len(np.unique(e.expected[np.abs(e.seen) == limit])) >= 3:
                yield _after("range", f"the results are clamped (at ±{limit:g})", partial(_clamped, limit=limit))
    elif e.case.op == "resize" and not e.trial.copies:
        yield Hypothesis("range", "integers wrap around where they should saturate", _wraps, False)
        yield Hypothesis("range", f"{e.case.dtype} is read with the wrong signedness", _other_signedness, False)
        if len(e.taps) > 1 and not e.case.roi:
            yield Hypothesis("range", "the result of each axis is rounded and saturated to 8 bits", _in_passes, False)


def _clamped(e: Evidence, limit: float) -> Array:
    return np.clip(e.expected, -limit, limit)


def constant(e: Evidence) -> Iterator[Hypothesis]:
    """Tried before `gain` and `value_range`, several of which would fit such an output too."""
    if e.finite and len(np.unique(e.expected)) >= 6:
        text = "the output is all zeros" if not e.seen.any() else "the output is one constant"
        yield Hypothesis("gain", text, lambda e: holds(e.seen.min() == e.seen.max()), False)


def gain(e: Evidence) -> Iterator[Hypothesis]:
    if not e.finite or len(np.unique(e.expected)) < 6 or not e.seen.any():
        return
    factor = float((e.seen * e.expected).sum() / (e.expected**2).sum())
    offset = float(np.mean(e.seen - e.expected))
    yield _after("gain", f"every result is off by a constant factor (of {factor:.6g})", lambda e: factor * e.expected)
    yield _after("gain", f"every result is off by a constant offset (of {offset:.4g})", lambda e: e.expected + offset)
    if e.trial.backward and e.case.op == "resize":
        yield _after("gain", "the gradient is averaged where it should be summed", _averaged)


def _averaged(e: Evidence) -> Array:
    total = weigh(e.taps, np.ones(e.source.shape), True)
    return e.expected / np.where(total == 0, 1, total)
