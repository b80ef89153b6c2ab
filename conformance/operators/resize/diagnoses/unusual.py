"""Far-fetched hypotheses: two changes at once, a change on one axis, and coordinates that no convention has."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from conformance.cases.model import Case
from conformance.explain.evidence import Hypothesis
from conformance.operators.resize.diagnoses.conventions import Alternative, alternatives, instead
from conformance.operators.resize.diagnoses.evidence import ResizeEvidence
from conformance.operators.resize.diagnoses.variants import moved, with_step
from conformance.verdicts.changes import Change
from reference.operators.resize import BOX_MODES

_SHIFTS = (Fraction(1, 2), Fraction(-1, 2), Fraction(1), Fraction(-1))  # in input pixels


def _alternatives_by_kind(case: Case) -> list[list[Alternative]]:
    kinds = list(alternatives(case.method).values())
    if case.scale:
        kinds.append([Alternative(Change("scale-ignored"), {"use_scale": False})])
    return kinds


def _single_axes(evidence: ResizeEvidence) -> range:
    """Those that can differ from the rest, and so none where there is only one."""
    rank = len(evidence.trial.axes)
    return range(rank) if rank > 1 else range(0)


def _two_changes(kinds: list[list[Alternative]]) -> Iterator[Hypothesis]:
    for one_kind, other_kind in itertools.combinations(kinds, 2):
        for first, second in itertools.product(one_kind, other_kind):
            yield instead(replace(first.change, together_with=second.change), **first.fields, **second.fields)


def _change_on_one_axis(evidence: ResizeEvidence, kinds: list[list[Alternative]]) -> Iterator[Hypothesis]:
    for axis in _single_axes(evidence):
        for change, fields in itertools.chain(*kinds):
            yield instead(replace(change, only_along=evidence.axis_name(axis)), only=axis, **fields)


def _with_ratios(evidence: ResizeEvidence, taken_from: dict[int, int]) -> float | None:
    asked = evidence.trial.axes
    axes = list(asked)
    for axis, other in taken_from.items():
        axes[axis] = with_step(asked[axis], asked[other].spacing)
    return evidence.with_axes(axes)


def _mixed_up_ratios(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    for axis, other in itertools.permutations(range(len(evidence.trial.axes)), 2):
        names = {"axis": evidence.axis_name(axis), "other": evidence.axis_name(other)}
        yield Hypothesis(Change.of("ratio-of-other-axis", **names), partial(_with_ratios, taken_from={axis: other}))
        if axis < other:
            exchanged = {axis: other, other: axis}
            yield Hypothesis(Change.of("ratios-exchanged", **names), partial(_with_ratios, taken_from=exchanged))


def _shifted(evidence: ResizeEvidence, shift: Fraction, only: int | None = None) -> float | None:
    axes = list(evidence.trial.axes)
    for position, axis in enumerate(evidence.trial.axes):
        if only is None or position == only:
            axes[position] = moved(axis, axis.coordinate(0) + shift, axis.spacing)
    return evidence.with_axes(axes)


def _shifts(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    for shift in _SHIFTS:
        yield Hypothesis(Change.of("coordinates-shifted", shift=float(shift)), partial(_shifted, shift=shift))
        for axis in _single_axes(evidence):
            change = Change.of("axis-shifted", axis=evidence.axis_name(axis), shift=float(shift))
            yield Hypothesis(change, partial(_shifted, shift=shift, only=axis))


def convention(evidence: ResizeEvidence) -> Iterator[Hypothesis]:
    kinds = _alternatives_by_kind(evidence.case)
    yield from _two_changes(kinds)
    yield from _change_on_one_axis(evidence, kinds)
    if evidence.case.mode not in BOX_MODES:
        yield from _mixed_up_ratios(evidence)
        yield from _shifts(evidence)
