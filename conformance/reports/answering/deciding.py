"""Whether one call is safe on one backend."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from conformance.reports.answering.conditions import ALWAYS, Traits
from conformance.reports.answering.learning import Conditions
from conformance.reports.answering.phrasing import in_fewest_words
from conformance.reports.answering.results import Results, total
from conformance.reports.answering.sentences import as_clauses, as_exceptions
from conformance.reports.everyday import Trait
from conformance.reports.schema import AnswerKind, Caveat, Effect, Outcome

_FEWEST_PASSES = 5  # of ordinary cases, for a call to be called safe
_MOST = 0.5  # where more of the cases outside all conditions are affected, the conditions say little
_SURELY_DECLINED = 0.8  # the share of the cases under a condition, for it to be said that they have no call
_KIND_OF_EFFECT = {
    Effect.WRONG: AnswerKind.WRONG_WHEN,
    Effect.STOPS: AnswerKind.WRONG_WHEN,
    Effect.DIFFERS: AnswerKind.DIFFERS,
}


class Reply(NamedTuple):
    kind: AnswerKind
    text: str
    caveats: list[Caveat]


def _meeting(condition: Traits, results: Iterable[Results]) -> list[Results]:
    return [result for result in results if condition <= result.traits]


def _meeting_none(conditions: Sequence[Traits], results: Iterable[Results]) -> list[Results]:
    return [result for result in results if not any(condition <= result.traits for condition in conditions)]


def _gravest(caveats: Iterable[Caveat]) -> AnswerKind | None:
    effects = {caveat["effect"] for caveat in caveats}
    return next((kind for effect, kind in _KIND_OF_EFFECT.items() if effect in effects), None)


class Deciding:
    def __init__(
        self,
        traits: Sequence[Trait],
        results: Sequence[Results],
        conditions: Conditions,
        place_of_cause: Mapping[str, int],
        chosen_facets: Collection[str],
    ) -> None:
        self._traits, self._results, self._conditions = traits, results, conditions
        self._place_of_cause, self._chosen_facets = place_of_cause, chosen_facets
        self._ran = [result for result in results if result.ran]
        self._ordinary = [result for result in results if result.ordinary]

    def reply(self, dtype: str) -> Reply:
        caveats = [caveat for effect in Effect for caveat in self._caveats(effect)]
        if self._ordinary and all(result.outcome is Outcome.UNSUPPORTED for result in self._ordinary):
            return self._on_no_call([caveat for caveat in caveats if caveat["causes"]], dtype)
        kind = _gravest(caveat for caveat in caveats if not caveat["corner"])
        if kind and any(result.ran for result in self._ordinary):
            return Reply(kind, as_clauses(caveats, dtype), caveats)
        if total(result for result in self._ordinary if result.passes) < _FEWEST_PASSES:
            return self._on_too_few([caveat for caveat in caveats if caveat["effect"] is not Effect.NOT_CHECKED], dtype)
        is_sample = any(result.outcome is Outcome.NOT_RUN for result in self._results)
        sample = f"in a sample of {total(self._ran):,} cases"
        if caveats:
            exceptions = as_exceptions(caveats)
            return Reply(AnswerKind.SAFE_UNLESS, f"{exceptions}, {sample}" if is_sample else exceptions, caveats)
        return Reply(AnswerKind.SAFE, f"safe {sample}" if is_sample else "safe", [])

    def _on_no_call(self, in_corners: list[Caveat], dtype: str) -> Reply:
        """What passes in a corner alone, such as a resize that changes nothing, passes as another call."""
        declined = self._caveat(Effect.NO_CALL, ALWAYS, self._ordinary, self._ordinary)
        anyway = f"; where it takes one anyway, {as_clauses(in_corners, dtype)}" if in_corners else ""
        return Reply(AnswerKind.NO_CALL, f"no such call{anyway}", [declined, *in_corners])

    def _on_too_few(self, caveats: list[Caveat], dtype: str) -> Reply:
        if kind := _gravest(caveats):
            return Reply(kind, f"{as_clauses(caveats, dtype)}; otherwise not checked", caveats)
        return Reply(AnswerKind.NOT_CHECKED, "not checked: too few cases" if self._ran else "not checked", caveats)

    def _caveats(self, effect: Effect) -> list[Caveat]:
        """Those that ordinary calls meet come first."""
        if effect is Effect.NOT_CHECKED:
            return list(self._untried())
        among = self._ran
        if effect is Effect.NO_CALL:
            among = [result for result in self._ordinary if result.outcome is not Outcome.NOT_RUN]
        affected = [result for result in among if result.trouble and result.trouble.effect is effect]
        unstated = [result for result in affected if not result.stated]
        conditions = self._conditions_among(unstated, among)
        if effect is Effect.NO_CALL:
            conditions = [
                condition
                for condition in conditions
                if total(_meeting(condition, affected)) >= _SURELY_DECLINED * total(_meeting(condition, among))
            ]
        caveats = [self._caveat(effect, condition, unstated, among) for condition in conditions]
        caveats += self._stated_caveats(effect, affected)
        # Cases that have nothing in common do not hide the conditions of the others.
        rest, unmet = _meeting_none(conditions, unstated), _meeting_none(conditions, among)
        if total(rest) > _MOST * total(unmet):
            return [self._caveat(effect, ALWAYS, affected, among)]
        if rest:
            caveats.append(self._caveat(effect, ALWAYS, rest, unmet))
        return sorted(caveats, key=lambda caveat: (bool(caveat["when"]), caveat["corner"], -caveat["cases"]))

    def _stated_caveats(self, effect: Effect, affected: Sequence[Results]) -> Iterator[Caveat]:
        """In the words of their known entries. Which other cases meet those is not known."""
        for stated in sorted({result.stated for result in affected if result.stated}):
            its_results = [result for result in affected if result.stated == stated]
            caveat = self._caveat(effect, ALWAYS, its_results, among=[])
            caveat["when"], caveat["corner"] = [stated.words], stated.is_a_corner
            yield caveat

    def _conditions_among(self, affected: Sequence[Results], among: Sequence[Results]) -> list[Traits]:
        if not affected:
            return []
        # Such as the layout, where the question is about one.
        given = frozenset.intersection(*(result.traits for result in among))
        given = frozenset(place for place in given if not self._traits[place].unusual)
        met = {
            condition - given
            for result in affected
            if result.trouble
            for condition in self._conditions[result.trouble]
            if condition <= result.traits
        } - {ALWAYS}
        widest = [condition for condition in met if not any(other < condition for other in met)]
        conditions = sorted(widest, key=lambda condition: (total(_meeting(condition, among)), sorted(condition)))
        # One may imply another, as a fractional scale does a scale.
        for condition in list(conditions):
            others = [other for other in conditions if other != condition]
            if not _meeting_none(others, _meeting(condition, among)):
                conditions.remove(condition)
        return conditions

    def _untried(self) -> Iterator[Caveat]:
        tried = frozenset().union(
            *(result.traits for result in self._ordinary if result.outcome is not Outcome.NOT_RUN)
        )
        for place, trait in enumerate(self._traits):
            if trait.needed and trait.facet not in self._chosen_facets and place not in tried:
                yield self._caveat(Effect.NOT_CHECKED, frozenset([place]), [], [])

    def _caveat(
        self, effect: Effect, condition: Traits, affected: Sequence[Results], among: Sequence[Results]
    ) -> Caveat:
        meeting = sorted(_meeting(condition, affected), key=lambda result: -result.cases)
        labels = list(dict.fromkeys(result.label for result in meeting if result.label))
        declined = effect is Effect.NO_CALL
        # An unusual case, such as one with a very long axis, would overstate what an ordinary call suffers.
        measured = [result for result in meeting if result.ordinary and result.error] or meeting
        error = max((result.error for result in measured), default=0.0)
        return Caveat(
            effect=effect,
            when=in_fewest_words(condition, self._traits, self._results),
            corner=any(self._traits[place].unusual for place in condition),
            cases=total(meeting),
            among=total(_meeting(condition, among)),
            error=error if math.isfinite(error) else None,
            causes=[] if declined else [self._place_of_cause[title] for title in labels],
            reasons=labels if declined else [],
        )
