"""Whether one call is safe on one backend, from the results of its cases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conformance.reports.conditions import ALWAYS, Traits, conditions_of
from conformance.reports.everyday import Trait
from conformance.reports.outcomes import FAILING, PASSING
from conformance.reports.schema import AnswerKind, Caveat, Effect, Outcome

FEWEST_PASSES = 5  # of ordinary cases, for a call to be called safe
_NEARLY_ALL = 0.9


class Results(NamedTuple):
    """Cases with equal traits and equal results."""

    traits: Traits
    outcome: Outcome
    cases: int
    cause: int | None = None  # a place in `Report.causes`
    stopped: bool = False  # it failed without an output
    reason: str = ""  # why it is unsupported

    @property
    def effect(self) -> Effect | None:
        if self.outcome in FAILING:
            return Effect.STOPS if self.stopped else Effect.WRONG
        return Effect.DIFFERS if self.outcome is Outcome.DOCUMENTED else None


class Reply(NamedTuple):
    kind: AnswerKind
    text: str
    caveats: list[Caveat]


def _total(results: Iterable[Results]) -> int:
    return sum(result.cases for result in results)


def _distinct(results: Iterable[Results]) -> set[Traits]:
    return {result.traits for result in results}


def _meeting(condition: Traits, results: Iterable[Results]) -> list[Results]:
    return [result for result in results if condition <= result.traits]


class Answering:
    def __init__(self, traits: Sequence[Trait], results: Sequence[Results]) -> None:
        self._traits, self._results = traits, results
        self._unusual = frozenset(place for place, trait in enumerate(traits) if trait.unusual)
        self._passing = [result for result in results if result.outcome in PASSING]
        self._affected = [result for result in results if result.effect]
        self._ran = [*self._passing, *self._affected]
        self._declined = [result for result in results if result.outcome is Outcome.UNSUPPORTED]

    def reply(self) -> Reply:
        if self._has_no_such_call():
            declined = self._ordinary(self._declined) or self._declined
            caveat = self._caveat(Effect.NO_CALL, ALWAYS, declined, declined)
            return Reply(AnswerKind.NO_CALL, AnswerKind.NO_CALL.value, [caveat])
        caveats = [*self._of_failures(), *self._of_declined(), *self._of_untried()]
        effects = {caveat["effect"] for caveat in caveats if not caveat["corner"]}
        if effects & {Effect.WRONG, Effect.STOPS}:
            return Reply(AnswerKind.WRONG_WHEN, _clauses(caveats), caveats)
        if Effect.DIFFERS in effects:
            return Reply(AnswerKind.DIFFERS, _clauses(caveats), caveats)
        if _total(self._ordinary(self._passing)) < FEWEST_PASSES:
            return self._on_too_few([caveat for caveat in caveats if caveat["effect"] != Effect.NOT_CHECKED])
        if caveats:
            return Reply(AnswerKind.SAFE_UNLESS, _exceptions(caveats), caveats)
        return Reply(AnswerKind.SAFE, AnswerKind.SAFE.value, [])

    def _has_no_such_call(self) -> bool:
        """A pass in a corner alone, such as a resize that changes nothing, is that of another call."""
        telling = self._ordinary(self._results) or self._results
        return not self._affected and all(result.outcome is Outcome.UNSUPPORTED for result in telling)

    def _ordinary(self, results: Iterable[Results]) -> list[Results]:
        return [result for result in results if self._unusual.isdisjoint(result.traits)]

    def _on_too_few(self, caveats: list[Caveat]) -> Reply:
        if any(caveat["effect"] in (Effect.WRONG, Effect.STOPS) for caveat in caveats):
            return Reply(AnswerKind.WRONG_WHEN, f"{_clauses(caveats)}; otherwise not checked", caveats)
        if any(caveat["effect"] == Effect.DIFFERS for caveat in caveats):
            return Reply(AnswerKind.DIFFERS, f"{_clauses(caveats)}; otherwise not checked", caveats)
        too_few = ": too few cases ran" if self._passing else ""
        return Reply(AnswerKind.NOT_CHECKED, AnswerKind.NOT_CHECKED + too_few, caveats)

    def _of_failures(self) -> list[Caveat]:
        by_cause: dict[tuple[Effect | None, int | None], list[Results]] = defaultdict(list)
        for result in self._affected:
            by_cause[result.effect, result.cause].append(result)
        passing = _distinct(self._passing)
        caveats = []
        for effect in (Effect.WRONG, Effect.STOPS, Effect.DIFFERS):
            groups = [results for (its_effect, _), results in by_cause.items() if its_effect is effect]
            conditions = {condition for results in groups for condition in conditions_of(_distinct(results), passing)}
            affected = [result for results in groups for result in results]
            caveats += self._caveats(effect, conditions, affected, self._ran)
        return caveats

    def _of_declined(self) -> list[Caveat]:
        """That a backend takes no view, say, is not worth a word."""
        declined, ran = self._ordinary(self._declined), self._ordinary(self._ran)
        if not declined:
            return []
        conditions = set(conditions_of(_distinct(declined), _distinct(ran)))
        return self._caveats(Effect.NO_CALL, conditions, declined, [*declined, *ran])

    def _of_untried(self) -> list[Caveat]:
        tried = frozenset().union(*_distinct([*self._ran, *self._declined]))
        untried = [place for place, trait in enumerate(self._traits) if trait.needed and place not in tried]
        return [self._caveat(Effect.NOT_CHECKED, frozenset([place]), [], []) for place in untried]

    def _caveats(
        self, effect: Effect, conditions: set[Traits], affected: list[Results], among: list[Results]
    ) -> list[Caveat]:
        """A condition that lies within another adds nothing. Those that ordinary calls meet come first."""
        widest = [condition for condition in conditions if not any(other < condition for other in conditions)]
        caveats = [self._caveat(effect, condition, affected, among) for condition in sorted(widest, key=sorted)]
        return sorted(caveats, key=lambda caveat: (caveat["corner"], -caveat["cases"]))

    def _caveat(self, effect: Effect, condition: Traits, affected: list[Results], among: list[Results]) -> Caveat:
        meeting = sorted(_meeting(condition, affected), key=lambda result: -result.cases)
        return Caveat(
            effect=effect,
            when=[self._traits[place].words for place in sorted(condition)],
            corner=not self._unusual.isdisjoint(condition),
            cases=_total(meeting),
            among=_total(_meeting(condition, among)),
            causes=sorted({result.cause for result in meeting if result.cause is not None}),
            reasons=list(dict.fromkeys(result.reason for result in meeting if result.reason)),
        )


def _condition(caveat: Caveat) -> str:
    return " and ".join(caveat["when"])


def _extent(caveat: Caveat) -> str:
    """For a caveat without a condition."""
    if caveat["cases"] == caveat["among"]:
        return "in every case"
    if caveat["cases"] >= _NEARLY_ALL * caveat["among"]:
        return "in nearly every case"
    return f"in {caveat['cases']:,} of {caveat['among']:,} cases"


def _by_effect(caveats: Iterable[Caveat]) -> dict[Effect, list[Caveat]]:
    grouped: dict[Effect, list[Caveat]] = defaultdict(list)
    for caveat in caveats:
        grouped[caveat["effect"]].append(caveat)
    return grouped


def _clause(effect: Effect, caveats: list[Caveat]) -> str:
    if not caveats[0]["when"]:  # it is then the only one
        return f"{effect} {_extent(caveats[0])}"
    return f"{effect} when {', or when '.join(map(_condition, caveats))}"


def _clauses(caveats: Iterable[Caveat]) -> str:
    """As in "wrong when it shrinks; no such call when channels are last". What ordinary calls meet comes first."""
    grouped = _by_effect(caveats)
    effects = sorted(
        grouped, key=lambda effect: effect in (Effect.NO_CALL, Effect.NOT_CHECKED) or grouped[effect][0]["corner"]
    )
    return "; ".join(_clause(effect, grouped[effect]) for effect in effects)


def _exceptions(caveats: Iterable[Caveat]) -> str:
    """As in "safe unless it shrinks (no such call)"."""
    parts = []
    for effect, its_caveats in _by_effect(caveats).items():
        conditions = [_condition(caveat) or "it is declined" for caveat in its_caveats]
        extent = "" if its_caveats[0]["when"] else f" {_extent(its_caveats[0])}"
        parts.append(f"{', or '.join(conditions)} ({effect}{extent})")
    return f"{AnswerKind.SAFE_UNLESS} {', or '.join(parts)}"
