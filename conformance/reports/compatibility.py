"""The compatibility table: a row for each feature, and in it a cell for each backend."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from conformance.reports.features import Feature, place_in_table
from conformance.reports.outcomes import FAILING, PASSING, published_counts
from conformance.reports.schema import Cause, CauseInCell, Cell, CompatibilityRow, Outcome, State
from conformance.reports.tally import Column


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
        self._place_of_cause = {
            cause["title"]: place for place, cause in enumerate(causes) if cause["backend"] == column.number
        }
        self.outcomes: dict[Feature, Counter[Outcome]] = defaultdict(Counter)
        for (profile_number, outcome), count in column.counts.items():
            for feature in column.cases.profiles[profile_number].features:
                self.outcomes[feature][outcome] += count

    def cell(self, feature: Feature) -> Cell:
        outcomes = self.outcomes[feature]
        return {"state": _state_of(outcomes), **published_counts(outcomes), "causes": self._causes(feature)}

    def _causes(self, feature: Feature) -> list[CauseInCell]:
        found = []
        for title, cause in self._column.causes.items():
            if failures := cause.by_feature.get(feature):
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
