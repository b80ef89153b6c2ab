"""`conformance run`."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import psutil
import typer

from conformance.backends.features import misspellings
from conformance.backends.registry import DEFAULT_FRAMEWORKS, installed
from conformance.cases.model import Case
from conformance.cases.suites import select_cases
from conformance.cli.console import (
    Against,
    Backends,
    ExitStatus,
    KnownFiles,
    Repeat,
    Require,
    RunFolder,
    Select,
    Sources,
    StartTimeout,
    Strict,
    Timeout,
    finish,
    progress,
    say,
    warn,
)
from conformance.errors import InputError
from conformance.explain.examiner import make_jobs
from conformance.explain.retries.retrier import Retries
from conformance.extras import install_command
from conformance.known.doubts import warn_of_doubts
from conformance.reports.build import Tallies
from conformance.reports.case_index import CaseIndex
from conformance.reports.closing import close_run, close_tallied_run
from conformance.runs.folder import SUPERSEDED
from conformance.runs.plan import make_plan, read_shard
from conformance.runs.recorder import Recorder
from conformance.runs.supervisor import Event, Started, Supervisor
from conformance.runs.writing import new_folder, refuse_to_overwrite

_MOST_PROCESSES = 8  # by default; each may hold a framework


def run(
    sources: Sources = None,
    backend: Backends = None,
    select: Select = None,
    out: RunFolder = None,
    processes: Annotated[
        int | None, typer.Option("--jobs", "-j", min=1, help="Worker processes. Default: the cores, up to 8.")
    ] = None,
    against: Against = None,
    strict: Strict = False,
    known: KnownFiles = None,
    require: Require = None,
    timeout: Timeout = None,
    start_timeout: StartTimeout = None,
    shard: Annotated[str | None, typer.Option(metavar="I/N", help="Run only the I-th of N parts.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Finish the run in --out.")] = False,
    budget: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="Give each backend N cases that cover the features and thresholds; 0 for all. "
            "A case that your own kernel declines counts too, so select what it supports with -k. "
            "Default: all, or a slow backend's own budget.",
        ),
    ] = None,
    repeat: Repeat = 1,
    fail_fast: Annotated[
        bool, typer.Option("--fail-fast", help="Stop each backend at its first unexpected failure.")
    ] = False,
    no_retry: Annotated[
        bool, typer.Option("--no-retry", help="Do not try unexpected failures again in fresh processes.")
    ] = False,
) -> None:
    """Run cases on backends, and write a run folder with a report."""
    if resume and out is None:
        raise InputError("--resume needs the run's folder in --out")
    path, part = out or new_folder(), read_shard(shard)
    if not resume:
        refuse_to_overwrite(path)
    jobs = make_jobs(backend or [], against, strict, known or [], timeout, start_timeout, repeat)
    if not backend:
        _say_what_is_left_out()
    warn_of_doubts((entry for job in jobs for entry in job.known), sources or [])

    index = CaseIndex()
    with Supervisor(jobs, processes or min(_cores(), _MOST_PROCESSES), fail_fast) as supervisor:
        supervisor.warm_up()
        cases = select_cases(sources or [], " ".join(select or []))
        plan = make_plan(_added_to(index, cases), [job.spec for job in jobs], part, budget, require or [])
        resume_by = supervisor.start if resume else None
        with Recorder(path, jobs, plan, part, resume_by, named=bool(backend)) as recorder:
            for name, reason in recorder.superseded.items():
                warn(f"{name} starts afresh, since {reason}. Its earlier results are in {path / SUPERSEDED}")
            tallies = None if resume else Tallies([recorder.run], index)
            _run_remaining(supervisor, recorder, tallies)
            if len(recorder.given_up) == len(jobs) and all(event.bad_input for event in recorder.given_up):
                recorder.discard()
                raise InputError("\n".join(f"{event.backend}: {event.reason}" for event in recorder.given_up))
            finished = recorder.finish()
            if not no_retry and _retry_failures(supervisor, recorder):
                tallies = None
    if tallies:
        lines, failed = close_tallied_run(tallies, recorder.ledger)
    else:
        lines, failed = close_run(finished, named=bool(backend), cases=index)
    say(*lines)
    finish(failed)


def _say_what_is_left_out() -> None:
    for name in DEFAULT_FRAMEWORKS:
        if not installed(name):
            say(f"Left out {name}, which is not installed: {install_command(name)}")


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


def _cores() -> int:
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):
        return len(process.cpu_affinity())
    return psutil.cpu_count() or 1
