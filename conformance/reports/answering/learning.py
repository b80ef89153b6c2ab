"""The conditions of each trouble. One call and type has few cases, so all in which it occurs are looked at first."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from conformance.reports.answering.conditions import ALWAYS, Contrast, Traits, conditions_of, corner_of
from conformance.reports.answering.results import Results, Trouble
from conformance.reports.everyday import Everyday
from conformance.reports.schema import Effect, Outcome

Question = TypeVar("Question", bound=Hashable)
Conditions = dict[Trouble, set[Traits]]


def learn(results_of: Mapping[Question, Sequence[Results]], everyday: Everyday) -> dict[Question, Conditions]:
    """The questions are those about one operator on one backend."""
    contrasts: dict[Trouble, dict[Question, Contrast]] = defaultdict(dict)
    for question, results in results_of.items():
        for trouble, contrast in _contrasts(results, everyday.unusual).items():
            contrasts[trouble][question] = contrast

    learnt: dict[Question, Conditions] = {question: {} for question in results_of}
    for trouble, of_questions in contrasts.items():
        pooled = Contrast(
            affected={case for contrast in of_questions.values() for case in contrast.affected},
            others={case for contrast in of_questions.values() for case in contrast.others},
            unusual=everyday.unusual,
        )
        general = _general(trouble, pooled, everyday.special)
        for question, contrast in of_questions.items():
            learnt[question][trouble] = _particular(general, contrast, may_be_a_corner=not pooled.has_ordinary_case)
    return learnt


def _contrasts(results: Sequence[Results], unusual: Traits) -> dict[Trouble, Contrast]:
    passing = {result.traits for result in results if result.passes}
    faultless = passing | {result.traits for result in results if result.outcome is Outcome.DOCUMENTED}
    others = {
        Effect.WRONG: faultless,
        Effect.STOPS: faultless,
        Effect.DIFFERS: passing,
        Effect.NO_CALL: {result.traits for result in results if result.ran and result.ordinary},
    }
    affected: dict[Trouble, set[Traits]] = defaultdict(set)
    for result in results:
        if result.trouble:
            affected[result.trouble].add(result.traits)
    return {
        trouble: Contrast(cases, others[trouble.effect], unusual)
        for trouble, cases in affected.items()
    }


def _general(trouble: Trouble, pooled: Contrast, special: Traits) -> list[Traits]:
    """A traced cause that lies in a corner has few cases, and less is asked of them."""
    if not trouble.traced:
        return conditions_of(pooled)
    conditions = conditions_of(pooled, start=pooled.shared & special)
    return [corner_of(pooled)] if conditions == [ALWAYS] else conditions


def _particular(general: Sequence[Traits], contrast: Contrast, may_be_a_corner: bool) -> set[Traits]:
    """A trouble that ordinary calls have elsewhere is no corner here, whatever its few cases share."""
    conditions = set()
    for condition in general:
        affected = contrast.under(condition).affected
        if not may_be_a_corner:
            affected = {(case - contrast.unusual) | condition for case in affected}
        if affected:
            conditions.update(conditions_of(contrast._replace(affected=affected), condition))
    return conditions
