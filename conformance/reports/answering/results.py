"""What an answer rests on."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from conformance.reports.answering.conditions import Traits
from conformance.reports.outcomes import FAILING, PASSING
from conformance.reports.schema import Effect, Outcome


class Trouble(NamedTuple):
    """What cases that do not pass have in common."""

    effect: Effect
    label: str  # the title of a cause, or why they are unsupported
    traced: bool = False  # a known entry describes them


class Stated(NamedTuple):
    """The condition that a known entry gives."""

    words: str
    is_a_corner: bool


class Results(NamedTuple):
    """Cases with equal traits and equal results."""

    traits: Traits
    ordinary: bool  # none of the traits is unusual
    outcome: Outcome
    label: str  # as a trouble's, also where it is not worth a word
    trouble: Trouble | None
    cases: int
    error: float  # the largest, of failing cases whose inputs lie in [-1, 1] or are integers. 0 without any
    stated: Stated | None = None

    @property
    def passes(self) -> bool:
        return self.outcome in PASSING

    @property
    def ran(self) -> bool:
        return self.outcome not in (Outcome.UNSUPPORTED, Outcome.NOT_RUN)


def trouble_of(outcome: Outcome, label: str, stopped: bool, ordinary: bool) -> Trouble | None:
    if outcome in FAILING:
        return Trouble(Effect.STOPS if stopped else Effect.WRONG, label, traced=outcome is Outcome.KNOWN)
    if outcome is Outcome.DOCUMENTED:
        return Trouble(Effect.DIFFERS, label, traced=True)
    if outcome is Outcome.UNSUPPORTED and ordinary:  # that a backend takes no view, say, is not worth a word
        return Trouble(Effect.NO_CALL, label)
    return None


def stated_by(entry: Mapping[str, str]) -> Stated | None:
    if words := entry.get("when"):
        return Stated(words, is_a_corner=False)
    if words := entry.get("unless"):
        return Stated(words, is_a_corner=True)
    return None


def total(results: Iterable[Results]) -> int:
    return sum(result.cases for result in results)
