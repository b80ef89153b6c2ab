"""From runs to the report's data."""

import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path

from conformance.reports.accuracy import growth_points, suggested_rows, tolerance_rows
from conformance.reports.answers import answers_of, calls_in
from conformance.reports.case_index import CaseIndex
from conformance.reports.causes import causes_of
from conformance.reports.compatibility import compatibility_rows
from conformance.reports.outcomes import outcome_of, published_counts
from conformance.reports.schema import FORMAT, Agreement, Backend, Report, RunSummary
from conformance.reports.tally import Column
from conformance.reports.trend import RunOutcomes, trends
from conformance.runs.folder import Run
from conformance.runs.nights import Night, nights_of
from conformance.runs.staleness import stale_entries
from conformance.verdicts.rows import Row
from conformance.verdicts.standing import Standing


class Tallies:
    """The rows of some runs, added up. A column keeps the first result that it gets for a case."""

    def __init__(self, runs: Sequence[Run], cases: CaseIndex) -> None:
        self.runs, self.cases = runs, cases
        self.nights = nights_of(runs)
        self.night_of = {run.path: night for night in self.nights for run in night.runs}
        self.columns, self.columns_of = _empty_columns(runs, cases)
        # Of all of a run's rows, even of those that a newer run has replaced.
        self.outcomes = {run.path: RunOutcomes() for run in runs}

    def add(self, run: Run, rows: Iterable[Row]) -> None:
        columns, outcomes = self.columns_of[run.path], self.outcomes[run.path]
        for row in rows:
            backend, outcome = row["backend"], outcome_of(row, run)
            columns[backend].add(row, outcome, run)
            outcomes[backend, outcome] += 1

    def add_pictures(self, run: Run) -> None:
        """After its rows."""
        for picture in run.pictures():
            self.columns_of[run.path][picture["backend"]].pictures.append(picture)


def tally(runs: Sequence[Run], cases: CaseIndex | None = None) -> Tallies:
    """Where several runs hold a case for one backend, version and device, the newest counts."""
    tallies = Tallies(runs, CaseIndex() if cases is None else cases)
    for run in reversed(runs):
        tallies.add(run, tallies.night_of[run.path].rows(run))
        tallies.add_pictures(run)
    return tallies


def build_report(runs: Sequence[Run], cases: CaseIndex | None = None, whole_runs: bool = True) -> Report:
    return report_of(tally(runs, cases), whole_runs)


def report_of(tallies: Tallies, whole_runs: bool = True, with_trend: bool = True) -> Report:
    """Once they have all the rows and pictures.

    `whole_runs` is false for the report of a single shard, whose fellows are not missing but elsewhere.
    """
    runs, nights, columns = tallies.runs, tallies.nights, tallies.columns
    for run in runs:
        _add_not_run(run, tallies.night_of[run.path], tallies.columns_of[run.path])

    standing = sum((night.standing(alone=not whole_runs) for night in nights), Standing())
    causes = [cause for column in columns for cause in causes_of(column)]
    answers = [answer for column in columns for answer in answers_of(column, causes)]
    return Report(
        format=FORMAT,
        runs=[_run_summary(run) for run in runs],
        cases=len(tallies.cases),
        problems=list(standing.problems),
        unexpected=standing.unexpected,
        stale=stale_entries([run.info for run in runs], whole=all(night.whole for night in nights)),
        backends=[_backend(column) for column in columns],
        compatibility=compatibility_rows(columns, causes),
        causes=causes,
        tolerance=[row for column in columns for row in tolerance_rows(column)],
        suggested=[row for column in columns for row in suggested_rows(column)],
        growth=[point for column in columns for point in growth_points(column)],
        agreement=[_agreement(one, other) for one, other in itertools.combinations(columns, 2)],
        trend=trends(nights, tallies.outcomes) if with_trend else [],
        calls=calls_in(answers),
        answers=answers,
    )


def standing_in(report: Report) -> Standing:
    return Standing(report["unexpected"], tuple(report["problems"]))


def _empty_columns(runs: Sequence[Run], cases: CaseIndex) -> tuple[list[Column], dict[Path, dict[str, Column]]]:
    """All the columns, and by run and backend the one that gets its rows."""
    columns: dict[tuple[object, ...], Column] = {}
    columns_of: dict[Path, dict[str, Column]] = {run.path: {} for run in runs}
    for run in runs:
        info = run.info
        for name in info.backends:
            identity = (name, info.versions.get(name), info.devices.get(name), info.strict, info.against)
            if identity not in columns:
                columns[identity] = Column(len(columns), run, name, cases)
            columns_of[run.path][name] = columns[identity]
    return list(columns.values()), columns_of


def _add_not_run(run: Run, night: Night, columns: dict[str, Column]) -> None:
    lacking_rows = [column for name, column in columns.items() if night.answered(run, name) < run.info.cases]
    case_ids = run.case_ids() if lacking_rows else None
    for column in lacking_rows:
        column.add_not_run(case_ids or [], run)


def _run_summary(run: Run) -> RunSummary:
    info = run.info
    return RunSummary(name=run.path.name, started=info.started, cases=info.cases, environment=info.environment)


def _backend(column: Column) -> Backend:
    return {
        "name": column.name,
        "label": _label(column),
        "version": column.version,
        "device": column.device,
        "emulated": column.device_kind.emulated,
        "device_kind": column.device_kind,
        **published_counts(column.totals()),
    }


def _label(column: Column) -> str:
    notes = []
    if column.device_kind.note:
        notes.append(column.device_kind.note)
    if column.strict:
        notes.append("strict")
    if column.against:
        note = column.against_device_kind.note
        kind = f" [{note}]" if note else ""
        notes.append(f"against {column.against}{kind}")
    return f"{column.name} ({', '.join(notes)})" if notes else column.name


def _agreement(one: Column, other: Column) -> Agreement:
    shared, agree = one.behaviours.compare(other.behaviours)
    return Agreement(a=one.number, b=other.number, shared=shared, agree=agree)
