"""A pytest session of the suite. Workers examine batches, and their events travel home on the test reports."""

import json
import shlex
from argparse import Namespace
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from conformance.cases.suites import select_cases
from conformance.errors import InputError
from conformance.explain.examiner import make_jobs
from conformance.hosts.base import DEFAULT_TIMEOUT
from conformance.known.doubts import warn_of_doubts
from conformance.reports.closing import close_run
from conformance.reports.summary import conclusion
from conformance.reports.text import printable
from conformance.runs.job import About, Item, Result
from conformance.runs.nights import must_run
from conformance.runs.plan import make_plan, read_shard
from conformance.runs.recorder import Recorder
from conformance.runs.supervisor import Event, GivenUp, Started, Supervisor
from conformance.suite.checklist import Checklist
from conformance.suite.devices import sole_use
from conformance.verdicts.rows import Row
from conformance.verdicts.standing import Standing

_BATCH = 500
_LONGEST_TIMEOUT = 1e6


class Batch(NamedTuple):
    backend: str
    start: int  # its place in the backend's work
    items: Sequence[Item]


def _refuse_bad_numbers(options: Namespace) -> None:
    for name in ("timeout", "start-timeout"):
        seconds = getattr(options, f"conformance_{name.replace('-', '_')}")
        if seconds and not 0 < seconds <= _LONGEST_TIMEOUT:
            raise InputError(f"--conformance-{name}={seconds:g}: give seconds, above 0 and up to {_LONGEST_TIMEOUT:g}")
    if (options.conformance_budget or 0) < 0:
        raise InputError("--conformance-budget cannot be negative")


def _event(kind: str, fields: list[Any]) -> Event:
    if kind == "Started":
        return Started(fields[0], About(*fields[1]))
    return Result(*fields) if kind == "Result" else GivenUp(*fields)


class Session:
    def __init__(self, config: pytest.Config) -> None:
        self._options = options = config.option
        self._stack, self._unsent = ExitStack(), list[Event]()
        self._recorder: Recorder | None = None
        self._summary: list[str] = []
        self._batch_run: Batch | None = None
        self._checklists: dict[object, Checklist] = {}
        self._is_worker = hasattr(config, "workerinput")
        self._fellows = getattr(config, "workerinput", {}).get("workercount", 1) - 1
        self._named = bool(options.conformance_backend)
        # A backend that only a configuration file names does not bind every call of pytest to run it.
        self._asked_for = any(str(word).startswith("--conformance-backend") for word in config.invocation_params.args)
        try:
            _refuse_bad_numbers(options)
            jobs = make_jobs(
                options.conformance_backend,
                options.conformance_against,
                options.conformance_strict,
                list(map(Path, options.conformance_known)),
                options.conformance_timeout or DEFAULT_TIMEOUT,
                options.conformance_start_timeout,
            )
            if not self._is_worker:
                warn_of_doubts((entry for job in jobs for entry in job.known), options.conformance_suite)
            self._shard = read_shard(options.conformance_shard)
            cases = select_cases(options.conformance_suite, " ".join(options.conformance_select))
            specs = [job.spec for job in jobs]
            self._plan = make_plan(cases, specs, self._shard, options.conformance_budget, options.conformance_require)
            if options.conformance_out and not self._is_worker and not options.collectonly:
                recorder = Recorder(Path(options.conformance_out), jobs, self._plan, self._shard, named=self._named)
                self._recorder = self._stack.enter_context(recorder)
        except (InputError, OSError) as error:
            raise pytest.UsageError(str(error)) from None
        self._jobs = {job.spec.name: job for job in jobs}
        self._required = frozenset(self._plan.required)
        self._supervisor = self._stack.enter_context(Supervisor(jobs, processes=1))

    def run(self, batch: Batch) -> tuple[list[Row], str]:
        """The batch's rows, and why the backend was given up, if it was."""
        self._batch_run = batch
        job = self._jobs[batch.backend]
        devices = [spec for spec in (job.spec, job.against) if spec and spec.one_process_at_a_time]
        with ExitStack() as turn:
            if devices and self._is_worker and self._fellows:
                turn.enter_context(sole_use(devices))
                turn.callback(self._supervisor.stop_workers)
            self._unsent = [event for events in self._supervisor.run({batch.backend: batch.items}) for event in events]
        reasons = [f"{e.backend} was given up: {e.reason}" for e in self._unsent if isinstance(e, GivenUp)]
        return [event.row for event in self._unsent if isinstance(event, Result)], "\n".join(reasons)

    def unmet(self, rows: Sequence[Row]) -> list[Row]:
        return [row for row in rows if row["status"] == "unsupported" and row["case"] in self._required]

    def repro_command(self, row: Row) -> str:
        job = self._jobs[row["backend"]]
        words = ["conformance", "repro", row["case"], "-b", job.spec.argument]
        words += ["--against", job.against.argument] if job.against else []
        words += ["--strict"] if job.strict else []
        return shlex.join(words)

    @pytest.fixture
    def conformance_session(self) -> "Session":
        return self

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "conformance_batch" not in metafunc.fixturenames:
            return
        step = 1 if self._options.conformance_per_case else _BATCH
        batches = [
            pytest.param(
                Batch(name, start, items[start : start + step]),
                id=f"{name}-{items[start].case if step == 1 else f'cases-from-{start + 1}'}",
            )
            for name, items in self._plan.work.items()
            for start in range(0, len(items), step)
        ]
        metafunc.parametrize("conformance_batch", batches)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if batch := self._batch_run:
            events = [(type(event).__name__, event) for event in self._unsent]
            vars(report)["conformance_batch"] = json.dumps([batch.backend, batch.start, len(batch.items), events])
            self._batch_run, self._unsent = None, []
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self._is_worker or "conformance_batch" not in vars(report):
            return
        backend, start, count, sent = json.loads(vars(report).pop("conformance_batch"))
        events = [_event(*event) for event in sent]
        if self._recorder:
            try:
                self._recorder.record(events)
            except (InputError, OSError) as error:
                pytest.exit(f"the run cannot be recorded: {error}", returncode=2)
            return
        # With `--dist each`, every node makes a whole run of its own.
        node = getattr(report, "node", None) if getattr(self._options, "dist", "") == "each" else None
        checklist = self._checklists.setdefault(node, Checklist())
        checklist.add(backend, self._plan.work.get(backend, ())[start : start + count], events)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._is_worker or self._options.collectonly:
            return
        if self._recorder:
            self._summary, failed = close_run(self._recorder.finish(), self._named)
        elif self._checklists or self._required or self._asked_for:
            standing = self._standing_without_folder()
            self._summary, failed = conclusion(standing), not standing.green
        else:  # pytest was told to run other tests, or none
            self._summary, failed = ["No conformance case was run."], False
        if failed and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _standing_without_folder(self) -> Standing:
        who = must_run(self._named, self._shard, len(self._plan.items))
        checklists = self._checklists.values() or [Checklist()]
        return sum((checklist.standing(self._plan, who) for checklist in checklists), Standing())

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for line in "\n".join(self._summary).splitlines():
            terminalreporter.write_line(printable(line))

    def pytest_unconfigure(self) -> None:
        self._stack.close()
