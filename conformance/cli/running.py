"""`conformance run`."""

from typing import Annotated

import psutil
import typer

from conformance.backends.registry import DEFAULT_FRAMEWORKS, installed
from conformance.cli.console import (
    Against,
    Backends,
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
    say,
)
from conformance.errors import InputError
from conformance.explain.jobs import make_jobs
from conformance.extras import install_command
from conformance.known.doubts import warn_of_doubts
from conformance.runs.supervisor import Supervisor

_MOST_PROCESSES = 8  # by default; each may hold a framework


def run(
    context: typer.Context,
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
    jobs = make_jobs(backend or [], against, strict, known or [], timeout, start_timeout, repeat)
    if not backend:
        _say_what_is_left_out()
    warn_of_doubts((entry for job in jobs for entry in job.known), sources or [])

    with Supervisor(jobs, processes or min(_cores(), _MOST_PROCESSES), fail_fast, spawner=context.obj) as supervisor:
        supervisor.warm_up()
        from conformance.cli.run_steps import Asked, carry_out  # only now, while the frameworks load

        selector = " ".join(select or [])
        asked = Asked(sources or [], selector, out, shard, budget, require or [], resume, not no_retry, bool(backend))
        lines, failed = carry_out(asked, jobs, supervisor)
    say(*lines)
    finish(failed)


def _say_what_is_left_out() -> None:
    for name in DEFAULT_FRAMEWORKS:
        if not installed(name):
            say(f"Left out {name}, which is not installed: {install_command(name)}")


def _cores() -> int:
    process = psutil.Process()
    if hasattr(process, "cpu_affinity"):
        return len(process.cpu_affinity())
    return psutil.cpu_count() or 1
