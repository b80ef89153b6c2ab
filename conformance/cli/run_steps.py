"""What `conformance run` does once its workers are starting."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import typer

from conformance.backends.features import misspellings
from conformance.cases.model import Case
from conformance.cases.suites import select_cases
from conformance.cli.console import ExitStatus, progress, warn
from conformance.errors import InputError
from conformance.explain.retries.retrier import Retries
from conformance.reports.build import Tallies
from conformance.reports.case_index import CaseIndex
from conformance.reports.closing import close_run, close_tallied_run
from conformance.runs.events import Event, Started
from conformance.runs.folder import SUPERSEDED
from conformance.runs.job import Job
from conformance.runs.plan import make_plan, read_shard
from conformance.runs.recorder import Recorder
from conformance.runs.supervisor import Supervisor
from conformance.runs.writing import new_folder, refuse_to_overwrite


class Asked(NamedTuple):
    """The options that the workers have no part in."""

    sources: Sequence[str]
    selector: str
    out: Path | None
    shard: str | None
    budget: int | None
    require: Sequence[str]
    resume: bool
    retry: bool
    named: bool  # the user chose the backends


def carry_out(asked: Asked, jobs: Sequence[Job], supervisor: Supervisor) -> tuple[list[str], bool]:
    """The lines to print, and whether the run failed."""
    path, shard = asked.out or new_folder(), read_shard(asked.shard)
    if not asked.resume:
        refuse_to_overwrite(path)
    index = CaseIndex()
    cases = _added_to(index, select_cases(asked.sources, asked.selector))
    plan = make_plan(cases, [job.spec for job in jobs], shard, asked.budget, asked.require)

    resume_by = supervisor.start if asked.resume else None
    with Recorder(path, jobs, plan, shard, resume_by, asked.named) as recorder:
        for name, reason in recorder.superseded.items():
            warn(f"{name} starts afresh, since {reason}. Its earlier results are in {path / SUPERSEDED}")
        # The report is added up as the rows come. Where the folder has others, or they change, it is read instead.
        tallies = None if asked.resume else Tallies([recorder.run], index)
        _run_remaining(supervisor, recorder, tallies)
        if len(recorder.given_up) == len(jobs) and all(event.bad_input for event in recorder.given_up):
            recorder.discard()
            raise InputError("\n".join(f"{event.backend}: {event.reason}" for event in recorder.given_up))
        finished = recorder.finish()
        if asked.retry and _retry_failures(supervisor, recorder):
            tallies = None
    supervisor.stop_workers()
    return close_tallied_run(tallies, recorder.ledger) if tallies else close_run(finished, asked.named, index)


def _added_to(index: CaseIndex, cases: Iterable[tuple[Case, str]]) -> Iterator[tuple[Case, str]]:
    """Indexes the cases as they pass, so that the report need not parse their ids."""
    for case, group in cases:
        index.add(case)
        yield case, group


def _run_remaining(supervisor: Supervisor, recorder: Recorder, tallies: Tallies | None) -> None:
    total = sum(len(items) for items in recorder.remaining.values())
    started: set[str] = set()
    try:
        with progress(total) as advance:
            for events in supervisor.run(recorder.remaining):
                rows = recorder.record(events)
                if tallies:
                    tallies.add(recorder.run, rows)
                advance(len(rows))
                _warn_of_misspelt_features(events, started)
    except KeyboardInterrupt:
        recorder.record(supervisor.held_back())
        warn(f"Interrupted. To finish, run the same command with --resume --out {recorder.path}")
        raise typer.Exit(ExitStatus.INTERRUPTED) from None


def _warn_of_misspelt_features(events: Iterable[Event], started: set[str]) -> None:
    """Once for each backend, which then joins `started`."""
    for event in events:
        if isinstance(event, Started) and event.backend not in started:
            started.add(event.backend)
            for misspelling in misspellings(event.about.features):
                warn(f"warning: {event.backend} declares {misspelling}")


def _retry_failures(supervisor: Supervisor, recorder: Recorder) -> bool:
    """Returns whether rows were written again. The run is whole by now, so whatever stops this loses no result."""
    retries = Retries(supervisor, warn)
    try:
        retries.run()
    except KeyboardInterrupt:
        warn("The retries were interrupted.")
    recorder.amend(retries.amended)
    return bool(retries.amended)
