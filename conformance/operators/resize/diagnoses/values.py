"""Hypotheses about what happens to the values of a resize, beyond those that serve any operator."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from conformance.cases.model import changed
from conformance.explain import values
from conformance.explain.evidence import Hypothesis, first_fit
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.oracle.comparison import compare
from conformance.verdicts.changes import Change
from reference.compute.sampling import weigh
from reference.compute.taps import Part, Taps
from reference.names import FLOATS, INTEGERS, Array


def _unsaturated(evidence: ResizeEvidence) -> Array:
    return weigh(evidence.taps, evidence.source, False, evidence.case.extrapolation)


def _wraps(evidence: ResizeEvidence) -> float | None:
    distance = np.abs((evidence.seen - _unsaturated(evidence) + 128) % 256 - 128)
    return float(distance.max()) if (distance <= evidence.comparison.allowed).all() else None


def _other_signedness(evidence: ResizeEvidence) -> float | None:
    other = "int8" if evidence.case.dtype == "uint8" else "uint8"
    trial = replace(
        evidence.trial,
        case=changed(evidence.case, dtype=other),
        source=evidence.trial.source.view(other),
        seen=evidence.trial.seen.view(other),
    )
    comparison = compare(trial, evidence.taps)
    return float(comparison.error.max()) if comparison.grade else None


def _in_passes(evidence: ResizeEvidence) -> float | None:
    """Each pass saturates. The loose bound already allows for its rounding."""

    def in_order(passes: Iterable[tuple[int, Taps]]) -> float | None:
        values = evidence.source
        for position, taps in passes:
            values = np.clip(taps.apply(Part.WEIGHT, values, position), *INTEGERS[evidence.case.dtype])
        return evidence.with_values(values)

    return first_fit(map(in_order, itertools.permutations(enumerate(evidence.taps, 2))))


def _averaged(evidence: ResizeEvidence) -> Array:
    total = weigh(evidence.taps, np.ones(evidence.source.shape), True)
    return evidence.expected / np.where(total == 0, 1, total)


def value_range(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    yield from values.value_range(evidence)
    dtype = evidence.case.dtype
    if dtype in FLOATS or evidence.trial.copies:
        return
    yield Hypothesis(Change("integers-wrap"), _wraps, general=False)
    yield Hypothesis(Change.of("other-signedness", dtype=dtype), _other_signedness, general=False)
    if len(evidence.taps) > 1 and not evidence.case.roi:
        yield Hypothesis(Change("saturated-between-axes"), _in_passes, general=False)


def gain(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    yield from values.gain(evidence)
    if evidence.trial.backward and values.varied(evidence) and evidence.seen.any():
        yield values.after(Change("gradient-averaged"), _averaged)
