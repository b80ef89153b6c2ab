"""A backend in a process that has made no call yet."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from enum import Enum, auto

from conformance.backends.starting import start_isolated
from conformance.cases.model import Case
from conformance.explain.examiner import Examiner
from conformance.hosts.answers import CannotStart, NoResult, Status
from conformance.hosts.base import Host
from conformance.runs.events import Failure
from conformance.runs.job import About, Job
from conformance.runs.provenance import worker_changes
from conformance.verdicts.observing import observe
from conformance.verdicts.rows import Row, unexpected


def replay(case_ids: Sequence[str], host: Host, against: Host | None) -> list[str]:
    """Makes the calls of those cases, for what they leave behind in the backend. Says which were not made in full."""
    problems = []
    for case_id in case_ids:
        outcome = observe(Case.parse(case_id), host, against).outcome
        if isinstance(outcome, NoResult) and (outcome.fatal or outcome.status == Status.UNSUPPORTED):
            first_line, _, _ = str(outcome).partition("\n")
            problems.append(f"{case_id}: {outcome.status}: {first_line}")
    return problems


class Outcome(Enum):
    """Of a failing case, when it is called again."""

    PASSES = auto()  # or fails as is known
    FAILS_ALIKE = auto()
    FAILS_OTHERWISE = auto()  # as when the device is busy, which says nothing about the first failure

    @classmethod
    def of(cls, again: Row, first: Row) -> "Outcome":
        if again["status"] != Status.UNSUPPORTED and not unexpected(again):
            return cls.PASSES
        return cls.FAILS_ALIKE if _manner_of(again) == _manner_of(first) else cls.FAILS_OTHERWISE


def _manner_of(row: Row) -> tuple[str, str | None]:
    """An error is known by its first line, without the numbers and addresses in it."""
    if row["status"] != Status.ERROR:
        return row["status"], row["kind"]
    first_line, _, _ = row.get("message", "").partition("\n")
    return row["status"], re.sub(r"\w*\d\w*", "", first_line)


class FreshProcesses:
    """Those of one backend. It counts them and their cases, since retries have a budget."""

    def __init__(self, job: Job, about: About, free_the_device: Callable[[], None]) -> None:
        self._job, self._about, self._free_the_device = job, about, free_the_device
        self.started = 0
        self.cases_run = 0

    def after(self, earlier: Sequence[str], failure: Failure) -> Outcome:
        return self.in_one_process([failure], earlier)[0]

    def in_one_process(
        self, failures: Sequence[Failure], earlier: Sequence[str] = (), stop_if_first_fails: bool = False
    ) -> list[Outcome]:
        """The list ends where the process dies."""
        outcomes: list[Outcome] = []
        with self._start(earlier) as examiner:
            for failure in failures:
                self.cases_run += 1
                verdict, _ = examiner.judge_and_excuse(Case.parse(failure.row["case"]))
                outcomes.append(Outcome.of(verdict.row, failure.row))
                if verdict.fatal or (stop_if_first_fails and outcomes[0] is not Outcome.PASSES):
                    break
        return outcomes

    @contextmanager
    def _start(self, earlier: Sequence[str] = ()) -> Iterator[Examiner]:
        job = self._job
        self._free_the_device()
        self.started += 1
        self.cases_run += len(earlier)
        with ExitStack() as running:
            host = running.enter_context(start_isolated(job.spec, job.timeout, job.start_timeout))
            against = host if job.one_process_serves_both else None
            if job.against and against is None:
                against = running.enter_context(start_isolated(job.against, job.timeout, job.start_timeout))
            if changes := worker_changes(self._about, About.of(host, against)):
                raise CannotStart(f"it has changed since the run: {changes}")
            replay(earlier, host, against)
            yield Examiner(job, host, against)
