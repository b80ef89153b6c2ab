"""The counts from which the page makes a cell of the matrix, under any combination of its filters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypedDict

from conformance.reports.case_index import NO_SITUATION, CaseIndex
from conformance.reports.causes import places_of_causes
from conformance.reports.features import Facets, place_in_table
from conformance.reports.schema import Cause, Outcome
from conformance.reports.tally import Column, Failures

OUTCOMES = list(Outcome)


class Slice(NamedTuple):
    """Cases that no filter tells apart, and that count toward the same rows."""

    facets: Facets
    rows: tuple[int, ...]  # places in `Slices.rows`. The first says which call it is
    telling: bool


class ColumnSlices(TypedDict):
    """Three tables as `_by_field` gives them. Each record begins with the place of a slice."""

    counts: list[list[int]]  # then a place in OUTCOMES, and the number of cases
    declined: list[list[int]]  # then a place in `reasons`, and the number of cases
    failures: list[list[int]]  # then a cause, the number of cases, and a place in `commands`
    reasons: list[str]
    commands: list[str]  # that of a smaller case comes first


class Slices:
    def __init__(self, cases: CaseIndex) -> None:
        self._cases = cases
        self.rows = sorted({feature for profile in cases.profiles for feature in profile.features}, key=place_in_table)
        row_places = {feature: place for place, feature in enumerate(self.rows)}
        self._of_profile = [
            Slice(profile.facets, tuple(row_places[feature] for feature in profile.features), profile.telling)
            for profile in cases.profiles
        ]
        self.slices = sorted(set(self._of_profile))
        places = {its_slice: place for place, its_slice in enumerate(self.slices)}
        self._place_of_profile = [places[its_slice] for its_slice in self._of_profile]

    def rows_of_calls(self) -> dict[str, set[int]]:
        """By the name of an everyday call, the first rows of its cases."""
        rows: dict[str, set[int]] = defaultdict(set)
        for profile, situation in set(zip(self._cases.profile_numbers, self._cases.situation_numbers, strict=True)):
            if situation != NO_SITUATION:
                rows[self._cases.situations[situation].call].update(self._of_profile[profile].rows[:1])
        return rows

    def of_column(self, column: Column, causes: Sequence[Cause]) -> ColumnSlices:
        counts: Counter[tuple[int, int]] = Counter()
        for (profile, outcome), count in column.counts.items():
            counts[self._place_of_profile[profile], OUTCOMES.index(outcome)] += count

        reasons: dict[str, int] = {}
        declined: Counter[tuple[int, int]] = Counter()
        for (profile, reason), count in column.reasons.items():
            declined[self._place_of_profile[profile], reasons.setdefault(reason, len(reasons))] += count

        failures = self._failures(column, causes)
        examples = sorted({some.smallest for some in failures.values()})
        ranks = {example: rank for rank, example in enumerate(examples)}
        return ColumnSlices(
            counts=_by_field((*key, count) for key, count in counts.items()),
            declined=_by_field((*key, count) for key, count in declined.items()),
            failures=_by_field((*key, some.count, ranks[some.smallest]) for key, some in failures.items()),
            reasons=list(reasons),
            commands=[column.command(example) for example in examples],
        )

    def _failures(self, column: Column, causes: Sequence[Cause]) -> dict[tuple[int, int], Failures]:
        """By the places of a slice and of a cause."""
        cause_places = places_of_causes(column, causes)
        merged: dict[tuple[int, int], Failures] = {}
        for title, cause in column.causes.items():
            for profile, some in cause.by_profile.items():
                key = self._place_of_profile[profile], cause_places[title]
                merged.setdefault(key, Failures(some.smallest)).add(some.smallest, some.count)
        return merged


def _by_field(records: Iterable[tuple[int, ...]]) -> list[list[int]]:
    """A list for each field, and in the first the steps from record to record. Gzip makes much less of that."""
    fields = [list(values) for values in zip(*sorted(records), strict=True)]
    if fields:
        fields[0] = [later - earlier for earlier, later in pairwise([0, *fields[0]])]
    return fields
