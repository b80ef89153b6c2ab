"""A pytest session of the suite. Workers examine batches, and their events travel home on the test reports."""

import json
import shlex
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from conformance.backends.registry import DEFAULT_TIMEOUT
from conformance.cases.suites import select_cases
from conformance.errors import InputError
from conformance.explain.examiner import make_jobs
from conformance.reports.closing import close_run
from conformance.reports.text import printable
from conformance.runs.job import About, Item, Result
from conformance.runs.plan import make_plan, read_shard
from conformance.runs.recorder import Recorder
from conformance.runs.supervisor import Event, GivenUp, Started, Supervisor
from conformance.verdicts.rows import Row

_BATCH = 500


class Batch(NamedTuple):
    backend: str
    items: Sequence[Item]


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
        self._statuses: dict[str, set[str]] = {}
        self._is_worker = hasattr(config, "workerinput")
        try:
            jobs = make_jobs(
                options.conformance_backend,
                options.conformance_against,
                options.conformance_strict,
                list(map(Path, options.conformance_known)),
                options.conformance_timeout or DEFAULT_TIMEOUT,
            )
            shard = read_shard(options.conformance_shard)
            cases = select_cases(options.conformance_suite, " ".join(options.conformance_select))
            self._plan = make_plan(cases, [job.spec for job in jobs], shard, options.conformance_budget)
            if options.conformance_out and not self._is_worker and not options.collectonly:
                recorder = Recorder(Path(options.conformance_out), jobs, self._plan, shard)
                self._recorder = self._stack.enter_context(recorder)
        except (InputError, OSError) as error:
            raise pytest.UsageError(str(error)) from None
        self._arguments = {job.spec.name: job.spec.argument for job in jobs}
        self._supervisor = self._stack.enter_context(Supervisor(jobs, processes=1))

    def run(self, batch: Batch) -> tuple[list[Row], str]:
        """The batch's rows, and why the backend was given up, if it was."""
        self._unsent = [event for events in self._supervisor.run({batch.backend: batch.items}) for event in events]
        reasons = [f"{e.backend} was given up: {e.reason}" for e in self._unsent if isinstance(e, GivenUp)]
        return [event.row for event in self._unsent if isinstance(event, Result)], "\n".join(reasons)

    def repro_command(self, row: Row) -> str:
        words = ["conformance", "repro", row["case"], "-b", self._arguments[row["backend"]]]
        words += ["--against", self._options.conformance_against] * bool(self._options.conformance_against)
        return shlex.join(words + ["--strict"] * self._options.conformance_strict)

    @pytest.fixture
    def conformance_session(self) -> "Session":
        return self

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "conformance_batch" not in metafunc.fixturenames:
            return
        step = 1 if self._options.conformance_per_case else _BATCH
        batches = [
            pytest.param(
                Batch(name, items[start : start + step]),
                id=f"{name}-{items[start].case if step == 1 else f'cases-from-{start + 1}'}",
            )
            for name, items in self._plan.work.items()
            for start in range(0, len(items), step)
        ]
        metafunc.parametrize("conformance_batch", batches)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if self._unsent:
            vars(report)["conformance_events"] = json.dumps([(type(event).__name__, event) for event in self._unsent])
            self._unsent = []
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self._is_worker:
            return
        events = [_event(*event) for event in json.loads(vars(report).pop("conformance_events", "[]"))]
        for row in (event.row for event in events if isinstance(event, Result)):
            self._statuses.setdefault(row["backend"], set()).add(row["status"])
        if self._recorder:
            try:
                self._recorder.record(events)
            except (InputError, OSError) as error:
                pytest.exit(f"the run cannot be recorded: {error}", returncode=2)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        named = bool(self._options.conformance_backend)
        if self._recorder:
            self._summary, failed = close_run(self._recorder.finish(), named)
        else:
            idle = [name for name, statuses in self._statuses.items() if named and statuses == {"unsupported"}]
            self._summary, failed = [f"{name} ran no case: all are unsupported" for name in idle], bool(idle)
        if failed and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for line in "\n".join(self._summary).splitlines():
            terminalreporter.write_line(printable(line))

    def pytest_unconfigure(self) -> None:
        self._stack.close()
