"""The simplest change that explains how an output departs from the reference, verified on related calls."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from conformance.explain.evidence import Evidence, Family, Hypothesis, evidence_of
from conformance.explain.witnesses import Witnesses, forward_is_right
from conformance.hosts.base import Host
from conformance.verdicts.changes import LOCATION, TRANSPOSE, TWO_CHANGES, Change
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.verdict import Verdict

# A hypothesis must take away most of the error, and not merely nudge it inside the bound.
_MOST_ERROR_LEFT = 1 / 3
_RIVAL_RESIDUAL = 3  # a hypothesis stays a rival while its residual is within this factor of the smallest


class _Fit(NamedTuple):
    hypothesis: Hypothesis
    family: Family
    residual: float


def _fits(evidence: Evidence, families: Iterable[Family], among: Collection[Change] | None = None) -> Iterator[_Fit]:
    for family in families:
        for hypothesis in family.hypotheses(evidence):
            if among is not None and hypothesis.change not in among:
                continue
            residual = hypothesis.test(evidence)
            if residual is not None and residual <= _MOST_ERROR_LEFT * evidence.error:
                yield _Fit(hypothesis, family, residual)


def _closest(fits: list[_Fit]) -> list[_Fit]:
    best = min((fit.residual for fit in fits), default=0.0)
    return [fit for fit in fits if fit.residual <= _RIVAL_RESIDUAL * best]


def _misses(fit: _Fit, witnesses: Witnesses) -> int | None:
    """How many related calls pass where the hypothesis says that they fail, or None if they refute it."""
    other_sizes = witnesses.other_sizes if fit.hypothesis.general else []
    unexplained = [witness for witness in (*witnesses.other_data, *other_sizes) if fit.hypothesis.test(witness) is None]
    if any(witness.fails for witness in unexplained):
        return None
    if fit.family.whatever_the_size and unexplained:
        return None
    if fit.family.whatever_the_data:
        if any(witness in unexplained for witness in witnesses.other_data):
            return None
        if any(fit.hypothesis.test(witness) is None for witness in witnesses.both_signs):
            return None
    # A last resort has the most to choose from, so it must foresee every related call.
    may_miss = not fit.family.last_resort and any(witness.fails for witness in other_sizes)
    if fit.family.far_fetched and unexplained and not may_miss:
        return None
    return len(unexplained)


def _confirmed(fits: list[_Fit], witnesses: Witnesses) -> list[_Fit]:
    """Those that also explain each related failure and, where any does, foresee each related pass.

    Where none does, the fault fires only at some sizes, and the passes say nothing of what it is.
    """
    unrefuted, flawless = [], []
    for fit in fits:
        misses = _misses(fit, witnesses)
        if misses is not None:
            unrefuted.append(fit)
        if misses == 0:
            flawless.append(fit)
    return flawless or unrefuted


def _families(verdict: Verdict, faults: Collection[str]) -> list[Family]:
    """Those that offer a change of one of these kinds, in the order of the search."""
    tiers = verdict.case.operator.explainer.tiers
    return [family for tier in tiers for family in tier if any(fault in faults for fault in family.faults)]


@np.errstate(all="ignore")
def search(verdict: Verdict, host: Host | None) -> Diagnosis | None:
    evidence = evidence_of(verdict, host, sceptical=True)
    witnesses = Witnesses(evidence)
    for tier in verdict.case.operator.explainer.tiers:
        needs_witnesses = not all(family.self_evident for family in tier)
        fits = _closest(list(_fits(evidence, tier)))
        if needs_witnesses:
            fits = _confirmed(fits, witnesses)
        if not fits:
            continue
        changes = tuple(dict.fromkeys(fit.hypothesis.change for fit in fits))
        if changes[0].fault == LOCATION:  # all of these are true, and the first says most
            changes = changes[:1]
        gradient_only = changes[0].fault != TRANSPOSE and forward_is_right(evidence)
        unconfirmed = needs_witnesses and not witnesses.other_data and not witnesses.other_sizes
        return Diagnosis(changes, gradient_only, unconfirmed)
    return None


@np.errstate(all="ignore")
def recognise(
    verdict: Verdict, host: Host | None, earlier: Collection[Change], last_resorts: bool = True
) -> Diagnosis | None:
    """Tests only changes that other failures of the same backend have confirmed, which is quick."""
    faults = {change.fault for change in earlier}
    if any(change.only_along for change in earlier):  # it is offered together with the pairs of changes
        faults.add(TWO_CHANGES)
    families = [family for family in _families(verdict, faults) if last_resorts or not family.last_resort]
    evidence = evidence_of(verdict, host, sceptical=True)
    fit = next(_fits(evidence, families, among=earlier), None)
    return Diagnosis((fit.hypothesis.change,)) if fit else None


@np.errstate(all="ignore")
def verify(verdict: Verdict, host: Host | None, fault: str) -> Diagnosis | None:
    """A change of one kind of fault that brings the output within the bound."""
    evidence = evidence_of(verdict, host)
    for family in _families(verdict, [fault]):
        for hypothesis in family.hypotheses(evidence):
            if hypothesis.change.fault == fault and hypothesis.test(evidence) is not None:
                return Diagnosis((hypothesis.change,))
    return None
