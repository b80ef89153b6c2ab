"""A pytest session of the suite. Workers examine batches, and their events travel home on the test reports."""

from argparse import Namespace
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from conformance.cases.suites import select_cases
from conformance.errors import InputError
from conformance.explain.jobs import make_jobs
from conformance.explain.retries.retrier import Retries
from conformance.hosts.answers import Status
from conformance.hosts.device_kinds import DeviceKind, backend_label
from conformance.known.doubts import warn_of_doubts
from conformance.reports.closing import close_run
from conformance.reports.summary import conclusion
from conformance.reports.text import printable
from conformance.reports.wording import replay_options, repro_command
from conformance.runs.events import GivenUp
from conformance.runs.job import LONGEST_TIMEOUT, Job, Result
from conformance.runs.nights import must_run
from conformance.runs.plan import make_plan, read_shard
from conformance.runs.recorder import Recorder
from conformance.runs.supervisor import Supervisor
from conformance.suite.batches import Batch, BatchResult
from conformance.suite.checklist import Checklist
from conformance.suite.devices import sole_use
from conformance.verdicts.repeating import MOST_REPEATS
from conformance.verdicts.rows import Row
from conformance.verdicts.standing import Standing

_BATCH_SIZE = 500
_RESULT_ATTRIBUTE = "conformance_batch"  # of a test report


def _refuse_bad_numbers(options: Namespace) -> None:
    timeouts = {"timeout": options.conformance_timeout, "start-timeout": options.conformance_start_timeout}
    for name, seconds in timeouts.items():
        if seconds and not 0 < seconds <= LONGEST_TIMEOUT:
            raise InputError(f"--conformance-{name}={seconds:g}: give seconds, above 0 and up to {LONGEST_TIMEOUT:g}")
    if (options.conformance_budget or 0) < 0:
        raise InputError("--conformance-budget cannot be negative")
    if options.conformance_repeat is not None and not 1 <= options.conformance_repeat <= MOST_REPEATS:
        raise InputError(f"--conformance-repeat must lie between 1 and {MOST_REPEATS:,}")


def _jobs_of(options: Namespace) -> list[Job]:
    return make_jobs(
        options.conformance_backend,
        options.conformance_against,
        options.conformance_strict,
        list(map(Path, options.conformance_known)),
        options.conformance_timeout,
        options.conformance_start_timeout,
        options.conformance_repeat or 1,
    )


class Session:
    def __init__(self, config: pytest.Config) -> None:
        self._options = options = config.option
        self._stack = ExitStack()
        self._recorder: Recorder | None = None
        self._summary: list[str] = []
        self._unsent: BatchResult | None = None  # until the test's report takes it along
        self._checklists: dict[object, Checklist] = {}  # by xdist node, or all under None
        self._is_worker = hasattr(config, "workerinput")
        self._has_fellows = getattr(config, "workerinput", {}).get("workercount", 1) > 1
        self._named = bool(options.conformance_backend)
        # A backend that only a configuration file names does not bind every call of pytest to run it.
        self._asked_for = any(str(word).startswith("--conformance-backend") for word in config.invocation_params.args)
        try:
            _refuse_bad_numbers(options)
            jobs = _jobs_of(options)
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
        self._retries = Retries(self._supervisor, print)  # pytest shows it with the failure

    def run(self, batch: Batch) -> tuple[list[Row], str]:
        """The batch's rows, and why the backend was given up, if it was."""
        self._unsent = BatchResult(batch.backend, batch.start, len(batch.items), [])
        job = self._jobs[batch.backend]
        devices = [spec for spec in (job.spec, job.against) if spec and spec.one_process_at_a_time]
        with ExitStack() as turn:
            if devices and self._has_fellows:
                turn.enter_context(sole_use(devices))
                turn.callback(self._supervisor.stop_workers)
            events = [event for some in self._supervisor.run({batch.backend: batch.items}) for event in some]
            self._unsent = self._unsent._replace(events=events)
            if not self._options.conformance_no_retry:
                self._retries.run()
        rows = [event.row for event in events if isinstance(event, Result)]
        reasons = [f"{event.backend} was given up: {event.reason}" for event in events if isinstance(event, GivenUp)]
        return rows, "\n".join(reasons)

    def unmet(self, rows: Sequence[Row]) -> list[Row]:
        return [row for row in rows if row["status"] == Status.UNSUPPORTED and row["case"] in self._required]

    def repro_command(self, row: Row) -> str:
        job = self._jobs[row["backend"]]
        against = job.against.argument if job.against else None
        return repro_command(row["case"], job.spec.argument, against, job.strict, replay_options(row))

    @pytest.fixture
    def conformance_session(self) -> "Session":
        return self

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "conformance_batch" not in metafunc.fixturenames:
            return
        per_case = self._options.conformance_per_case
        size = 1 if per_case else _BATCH_SIZE
        batches = []
        for name, items in self._plan.work.items():
            for start in range(0, len(items), size):
                label = items[start].case if per_case else f"cases-from-{start + 1}"
                batches.append(pytest.param(Batch(name, start, items[start : start + size]), id=f"{name}-{label}"))
        metafunc.parametrize("conformance_batch", batches)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if self._unsent is not None:
            vars(report)[_RESULT_ATTRIBUTE] = self._unsent.as_json()
            self._unsent = None
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self._is_worker or _RESULT_ATTRIBUTE not in vars(report):
            return
        result = BatchResult.from_json(vars(report).pop(_RESULT_ATTRIBUTE))
        if self._recorder:
            try:
                self._recorder.record(result.events)
            except (InputError, OSError) as error:
                pytest.exit(f"the run cannot be recorded: {error}", returncode=2)
            return
        # With `--dist each`, every node makes a whole run of its own.
        node = getattr(report, "node", None) if getattr(self._options, "dist", "") == "each" else None
        items = self._plan.work.get(result.backend, ())[result.start : result.start + result.size]
        self._checklists.setdefault(node, Checklist()).add(result.backend, items, result.events)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._is_worker or self._options.collectonly:
            return
        if self._recorder:
            self._summary, failed = close_run(self._recorder.finish(), self._named)
        elif self._checklists or self._required or self._asked_for:
            standing = self._standing_without_folder()
            self._summary, failed = [*self._caveats(), *conclusion(standing)], not standing.green
        else:  # pytest was told to run other tests, or none
            self._summary, failed = ["No conformance case was run."], False
        if failed and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def _caveats(self) -> Iterator[str]:
        """What the table of a run with a folder would show."""
        abouts = {name: about for checklist in self._checklists.values() for name, about in checklist.abouts.items()}
        for name, items in self._plan.work.items():
            if name in abouts and (note := abouts[name].device_kind.note):
                yield f"{name} is no hardware: {note}."
            if left_out := len(self._plan.items) - len(items):
                yield f"{name} has a sample: {left_out:,} cases are beyond its budget, and were not run."
        if against := self._options.conformance_against:
            kind = next((about.against_device_kind for about in abouts.values()), DeviceKind.NOT_STATED)
            yield f"Compared with {backend_label(against, kind)}, and not with the reference."

    def _standing_without_folder(self) -> Standing:
        checklists = self._checklists.values() or [Checklist()]
        return sum(map(self._standing_of, checklists), Standing())

    def _standing_of(self, checklist: Checklist) -> Standing:
        idle = self._plan.work.keys() - checklist.backends_that_ran
        chances = max(map(self._plan.cases_given, idle), default=0)
        return checklist.standing(self._plan, must_run(self._named, self._shard, chances))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        for line in "\n".join(self._summary).splitlines():
            terminalreporter.write_line(printable(line))

    def pytest_unconfigure(self) -> None:
        self._stack.close()
