"""The conditions of each trouble. One call and type has few cases, so all in which it occurs are looked at first."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from conformance.reports.answering.conditions import ALWAYS, Traits, conditions_of, corner_of
from conformance.reports.answering.results import Results, Trouble
from conformance.reports.schema import Effect

Question = TypeVar("Question", bound=Hashable)
Conditions = dict[Trouble, set[Traits]]


class _Contrast(NamedTuple):
    affected: set[Traits]
    others: set[Traits]


def _contrasts(results: Sequence[Results]) -> dict[Trouble, _Contrast]:
    passing = {result.traits for result in results if result.passes}
    taken = {result.traits for result in results if result.ran and result.ordinary}
    contrasts: dict[Trouble, _Contrast] = {}
    for result in results:
        if result.trouble:
            others = taken if result.trouble.effect is Effect.NO_CALL else passing
            contrasts.setdefault(result.trouble, _Contrast(set(), others)).affected.add(result.traits)
    return contrasts


def learn(results_of: Mapping[Question, Sequence[Results]], unusual: Traits) -> dict[Question, Conditions]:
    """The questions are those about one operator on one backend."""
    contrasts_of = {question: _contrasts(results) for question, results in results_of.items()}
    pooled: dict[Trouble, _Contrast] = defaultdict(lambda: _Contrast(set(), set()))
    for contrasts in contrasts_of.values():
        for trouble, contrast in contrasts.items():
            pooled[trouble].affected.update(contrast.affected)
            pooled[trouble].others.update(contrast.others)
    general = {trouble: _general(contrast, unusual) for trouble, contrast in pooled.items()}
    return {
        question: {trouble: _narrowed(general[trouble], contrast) for trouble, contrast in contrasts.items()}
        for question, contrasts in contrasts_of.items()
    }


def _general(contrast: _Contrast, unusual: Traits) -> list[Traits]:
    conditions = conditions_of(*contrast)
    return [corner_of(*contrast, unusual)] if conditions == [ALWAYS] else conditions


def _narrowed(general: Sequence[Traits], contrast: _Contrast) -> set[Traits]:
    conditions = set()
    for condition in general:
        if affected := [traits for traits in contrast.affected if condition <= traits]:
            conditions.update(conditions_of(affected, contrast.others, condition))
    return conditions
