"""The compatibility table: a row for each feature, and in it a cell for each backend."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from conformance.reports.causes import places_of_causes
from conformance.reports.features import Feature, place_in_table
from conformance.reports.outcomes import FAILING, PASSING, published_counts
from conformance.reports.schema import Cause, CauseInCell, Cell, CompatibilityRow, Outcome, State
from conformance.reports.tally import Column, Failures

_REASONS_NAMED = 3


def compatibility_rows(columns: Sequence[Column], causes: Sequence[Cause]) -> list[CompatibilityRow]:
    cells_of_columns = [_ColumnCells(column, causes) for column in columns]
    features = {feature for cells in cells_of_columns for feature in cells.outcomes}
    return [
        CompatibilityRow(
            section=feature.section,
            feature=feature.name,
            cells=[cells.cell(feature) for cells in cells_of_columns],
        )
        for feature in sorted(features, key=place_in_table)
    ]


class _ColumnCells:
    def __init__(self, column: Column, causes: Sequence[Cause]) -> None:
        self._column = column
        self._place_of_cause = places_of_causes(column, causes)
        self.outcomes: dict[Feature, Counter[Outcome]] = defaultdict(Counter)
        self._told: set[Feature] = set()  # a case passed that another call would not have
        self._reasons: dict[Feature, Counter[str]] = defaultdict(Counter)
        self._failures: dict[Feature, dict[str, Failures]] = defaultdict(dict)

        profiles = column.cases.profiles
        for (number, outcome), count in column.counts.items():
            for feature in profiles[number].features:
                self.outcomes[feature][outcome] += count
            if outcome in PASSING and profiles[number].telling:
                self._told.update(profiles[number].features)
        for (number, reason), count in column.reasons.items():
            for feature in profiles[number].features:
                self._reasons[feature][reason] += count
        for title, cause in column.causes.items():
            for number, failures in cause.by_profile.items():
                for feature in profiles[number].features:
                    together = self._failures[feature].setdefault(title, Failures(failures.smallest))
                    together.add(failures.smallest, failures.count)

    def cell(self, feature: Feature) -> Cell:
        outcomes = self.outcomes[feature]
        by_chance = outcomes[Outcome.UNSUPPORTED] and feature not in self._told
        coincidental = Counter({outcome: outcomes[outcome] for outcome in PASSING if by_chance})
        return {
            "state": _state_of(outcomes - coincidental),
            **published_counts(outcomes),
            "causes": self._causes(feature),
            "coincidental": coincidental.total(),
            "reasons": [reason for reason, _ in self._reasons[feature].most_common(_REASONS_NAMED) if reason],
        }

    def _causes(self, feature: Feature) -> list[CauseInCell]:
        found = []
        for title, failures in self._failures[feature].items():
            command = self._column.command(failures.smallest)
            found.append(CauseInCell(cause=self._place_of_cause[title], count=failures.count, command=command))
        return sorted(found, key=lambda cause: -cause["count"])


def _state_of(outcomes: Counter[Outcome]) -> State:
    passed = sum(outcomes[outcome] for outcome in PASSING)
    failed = sum(outcomes[outcome] for outcome in FAILING)
    documented = outcomes[Outcome.DOCUMENTED]
    if failed:
        return State.FAILS_IN_PART if passed or documented else State.FAILS
    if documented:
        return State.DIFFERS
    if passed:
        return State.CONFORMS if passed == outcomes[Outcome.TIGHT] else State.CONFORMS_LOOSELY
    if outcomes[Outcome.UNSUPPORTED] and not outcomes[Outcome.NOT_RUN]:
        return State.UNSUPPORTED
    return State.NOT_RUN
