"""`conformance run`."""

from collections.abc import Iterator
from typing import Annotated

import psutil
import typer

from conformance.backends.registry import DEFAULT_FRAMEWORKS, installed
from conformance.cases.model import Case
from conformance.cases.suites import select_cases
from conformance.cli.console import (
    Against,
    Backends,
    KnownFiles,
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
from conformance.extras import install_command
from conformance.hosts.base import DEFAULT_TIMEOUT
from conformance.known.doubts import warn_of_doubts
from conformance.reports.closing import close_run
from conformance.reports.tally import Cases
from conformance.runs.folder import SUPERSEDED
from conformance.runs.plan import make_plan, read_shard
from conformance.runs.recorder import Recorder, new_folder, refuse_to_overwrite
from conformance.runs.supervisor import Supervisor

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
    timeout: Timeout = DEFAULT_TIMEOUT,
    start_timeout: StartTimeout = None,
    shard: Annotated[str | None, typer.Option(metavar="I/N", help="Run only the I-th of N parts.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Finish the run in --out.")] = False,
    budget: Annotated[
        int | None, typer.Option(min=0, help="Cases for each backend that compiles every shape; 0 for all.")
    ] = None,
) -> None:
    """Run cases on backends, and write a run folder with a report."""
    if resume and out is None:
        raise InputError("--resume needs the run's folder in --out")
    path, part = out or new_folder(), read_shard(shard)
    if not resume:
        refuse_to_overwrite(path)
    jobs = make_jobs(backend or [], against, strict, known or [], timeout, start_timeout)
    for name in () if backend else (name for name in DEFAULT_FRAMEWORKS if not installed(name)):
        say(f"Left out {name}, which is not installed: {install_command(name)}")
    warn_of_doubts((entry for job in jobs for entry in job.known), sources or [])

    parsed = Cases()

    def noted() -> Iterator[tuple[Case, str]]:
        for case, group in select_cases(sources or [], " ".join(select or [])):
            parsed.note(case)
            yield case, group

    with Supervisor(jobs, processes or min(_cores(), _MOST_PROCESSES)) as supervisor:
        supervisor.warm_up()
        plan = make_plan(noted(), [job.spec for job in jobs], part, budget, require or [])
        with Recorder(path, jobs, plan, part, supervisor.start if resume else None, named=bool(backend)) as recorder:
            for name, reason in recorder.superseded.items():
                warn(f"{name} starts afresh, since {reason}. Its earlier results are in {path / SUPERSEDED}")
            try:
                with progress(sum(map(len, recorder.remaining.values()))) as advance:
                    for events in supervisor.run(recorder.remaining):
                        advance(recorder.record(events))
            except KeyboardInterrupt:
                recorder.record(supervisor.held_back())
                warn(f"Interrupted. To finish, run the same command with --resume --out {path}")
                raise typer.Exit(130) from None
            if len(recorder.given_up) == len(jobs) and all(event.bad_input for event in recorder.given_up):
                recorder.discard()
                raise InputError("\n".join(f"{event.backend}: {event.reason}" for event in recorder.given_up))
            finished = recorder.finish()
    lines, failed = close_run(finished, named=bool(backend), cases=parsed)
    say(*lines)
    finish(failed)


def _cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
