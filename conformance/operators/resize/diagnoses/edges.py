"""Hypotheses about what the kernel reads beyond the edges of its input."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from conformance.explain.evidence import Hypothesis, holds
from conformance.operators.resize.diagnoses.conventions import single_changes
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.variants import float_coordinates, taps_at
from conformance.verdicts.changes import Change
from reference.compute.axes import Axis
from reference.compute.sampling import outside
from reference.compute.taps import Taps
from reference.operators import resize
from reference.operators.curves import CURVES
from reference.operators.resize import Edge

_LARGEST_MATRIX = 2**22  # n × m of an axis, above which other rules are not tried


class EdgeRule(NamedTuple):
    change: str
    reads: Edge


# By the words in which `identify` says what lies beyond the edge.
EDGES = {
    "zeros": EdgeRule("edge-zeros", resize.EDGES["zeros"]),
    "a reflection about the last pixel": EdgeRule("edge-reflected", resize.EDGES["reflect"]),
    "a mirror image": EdgeRule("edge-mirrored", resize.EDGES["symmetric"]),
    "the other end of the axis": EdgeRule("edge-wrapped", resize.EDGES["wrap"]),
}


def with_edge_rule(evidence: ResizeEvidence, reads: Edge) -> float | None:
    """The residual when this rule replaces the method's own."""
    options = []
    for asked in evidence.trial.axes:
        axis = asked._replace(method=asked.method._replace(exclude_outside=False))
        options.append([taps_at(axis, float_coordinates(axis), evidence.trial.roundoff, reads)])
    return evidence.with_options(options)


def _with_taps(evidence: ResizeEvidence, build: Callable[[Axis, float], Taps]) -> float | None:
    return evidence.with_options([[build(axis, evidence.trial.roundoff)] for axis in evidence.trial.axes])


def _clamped_at_0(axis: Axis, roundoff: float) -> Taps:
    return taps_at(axis, np.clip(float_coordinates(axis), 0, np.inf), roundoff)


def _clamped_to_input(axis: Axis, roundoff: float) -> Taps:
    return taps_at(axis, np.clip(float_coordinates(axis), 0, axis.n - 1), roundoff)


def _extrapolating(axis: Axis, roundoff: float) -> Taps:
    position = float_coordinates(axis)
    taps = taps_at(axis, np.maximum(position, 0), roundoff)
    # The taps of coordinate 0 are the inputs -1 to 2, so columns 1 and 2 hold inputs 0 and 1.
    tilt = np.minimum(position, 0)[:, None] * np.array([0, -1, 1, 0])
    return replace(taps, weight=taps.weight + tilt)


def _wrong_outside_the_crop(evidence: ResizeEvidence) -> float | None:
    beyond = outside(evidence.taps)
    if beyond is None or beyond.all():
        return None
    return holds(np.array_equal(evidence.wrong.any(axis=(0, 1)), beyond))


def edge(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    case = evidence.case
    yield from single_changes(evidence, "edge")
    if case.roi and not evidence.trial.backward:
        yield Hypothesis(Change("extrapolation-wrong"), _wrong_outside_the_crop)
    if case.mode not in CURVES or evidence.largest_matrix > _LARGEST_MATRIX:
        return
    for rule in EDGES.values():
        yield Hypothesis(Change(rule.change), partial(with_edge_rule, reads=rule.reads))
    if case.edges != "repeat":
        yield Hypothesis(Change("edge-repeated"), partial(with_edge_rule, reads=resize.EDGES["repeat"]))
    yield Hypothesis(Change("coordinate-clamped-at-0"), partial(_with_taps, build=_clamped_at_0))
    yield Hypothesis(Change("coordinate-clamped-to-input"), partial(_with_taps, build=_clamped_to_input))
    if case.mode == "linear" and not (case.antialias or case.blur):
        yield Hypothesis(Change("edge-extrapolated"), partial(_with_taps, build=_extrapolating))
