"""The parent's side of a worker process."""

import contextlib
import os
import time
from functools import partial
from typing import NamedTuple

from conformance.backends.starting import seconds_to_start
from conformance.hosts.answers import BackendFailure, CannotStart, Status
from conformance.hosts.base import DEFAULT_START_TIMEOUT
from conformance.runs.job import About, Declined, Examined, Job, Judged, Plain, Start
from conformance.runs.spawning import CLOCK, WorkerProcess
from conformance.runs.twins import Twin

_MARGIN_SECONDS = 5.0
# Between two messages a worker may judge a large case, and call its backend several times.
_JUDGING_SECONDS = 600.0
_CALLS_PER_MESSAGE = 10

Message = About | CannotStart | Declined | Judged | Examined | Plain | bytes


class _Limits(NamedTuple):
    """In seconds."""

    start: float
    answer: float
    against: float  # further time for the backend of --against


def _start_timeout(job: Job) -> float:
    return job.start_timeout or DEFAULT_START_TIMEOUT


def _limits_of(job: Job) -> _Limits:
    start_timeout = _start_timeout(job)
    # The worker itself times the backend of --against, which it starts after its own, and again after a death.
    against = start_timeout + job.timeout + 2 * _MARGIN_SECONDS if job.against else 0
    if not job.spec.has_own_process:
        return _Limits(start_timeout, job.timeout, against)
    # It has deadlines of its own, which give the better message. A call may have to start it again.
    greeting = seconds_to_start(job.spec, job.timeout, job.start_timeout)
    return _Limits(
        start=max(start_timeout, greeting) + _MARGIN_SECONDS,
        answer=greeting + job.timeout + _MARGIN_SECONDS,
        against=against,
    )


class Link:
    def __init__(self, process: WorkerProcess, job: Job, shares_forecasts: bool) -> None:
        self._process, self._shares_forecasts = process, shares_forecasts
        self._orders, self._inbox, self.child = process.orders, process.inbox, process.child
        self.bell = process.inbox.bell
        self._await_start(job)

    def _await_start(self, job: Job) -> None:
        self.job = job
        self.ready = False
        self._limits = _limits_of(job)
        self._last_contact = time.monotonic()

    def begin(self, job: Job, with_a_twin: bool = False) -> None:
        """The worker starts the job's backend, in place of any that it has."""
        self._await_start(job)
        framework = job.spec.framework
        variables = framework.process_variables() if framework else {}
        not_set_by_the_user = {name: value for name, value in variables.items() if name not in os.environ}
        self.send(Start(job, not_set_by_the_user, self._shares_forecasts, with_a_twin))

    def twin(self) -> "Link":
        """Right after `begin` with a twin, which inherits that order."""
        return Link(WorkerProcess(partial(Twin, self._orders)), self.job, self._shares_forecasts)

    def send(self, message: object) -> None:
        self._last_contact = time.monotonic()
        self.child.trim_stderr()
        with contextlib.suppress(OSError):  # a dead worker shows in the next `receive`
            self._orders.send(message)

    def receive(self) -> list[Message]:
        """What has come. Raises `BackendFailure` if nothing has, and the worker died or is overdue."""
        # A process that the kernel forked may hold the pipe open after the worker's death.
        had_died = self.child.exit_code() is not None
        if messages := list(self._inbox.collect()):
            self._last_contact = time.monotonic()
            return messages
        if had_died or self._inbox.ended:
            raise BackendFailure(Status.CRASH, self.child.how_it_ended())
        self.child.trim_stderr()
        self._check_clock()
        return []

    def _check_clock(self) -> None:
        now = time.monotonic()
        (call_began,) = CLOCK.unpack(self._process.clock)
        silence = now - self._last_contact
        limits = self._limits
        if self.ready:
            call_overdue = 0 < call_began < now - limits.answer
            longest_silence = _CALLS_PER_MESSAGE * limits.answer + limits.against + _JUDGING_SECONDS
            overdue = call_overdue or silence > self.job.repeat * longest_silence
            message = f"no answer within the timeout of {self.job.timeout:g} s"
        else:
            starting_against = call_began != 0
            overdue = silence > limits.start + (limits.against if starting_against else 0)
            message = f"it did not start within {_start_timeout(self.job):g} s; --start-timeout allows more"
        if overdue:
            raise BackendFailure(Status.TIMEOUT, self.child.with_stderr(message))

    def hang_up(self) -> None:
        """The worker exits when it has done what it was sent."""
        self._orders.close()

    def close(self, grace: float = 0) -> None:
        self._process.close(grace)
