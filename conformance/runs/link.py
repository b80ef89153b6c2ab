"""The parent's side of a worker process."""

import contextlib
import mmap
import os
import struct
import subprocess
import tempfile
import time
from multiprocessing import Pipe
from typing import NamedTuple

from conformance.backends.starting import seconds_to_start
from conformance.hosts.answers import BackendFailure, CannotStart, Status
from conformance.hosts.base import DEFAULT_START_TIMEOUT
from conformance.hosts.interpreter import command_here, process_variables
from conformance.hosts.processes import Child
from conformance.runs.job import About, Declined, Examined, Job, Judged, Plain
from conformance.runs.mail import Inbox

# Shared with the worker: when the backend's current call began (0: none). Before the worker is ready,
# when it began to start the backend of --against.
CLOCK = struct.Struct("d")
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
    """`forecasts` is the handle of the file that the run's workers share, if there is one."""

    def __init__(self, job: Job, forecasts: int | None = None) -> None:
        framework = job.spec.framework
        theirs, self._orders = Pipe()
        self._inbox = Inbox()
        self.bell = self._inbox.bell
        with theirs, tempfile.TemporaryFile() as shared:
            os.write(shared.fileno(), CLOCK.pack(0))
            self._clock = mmap.mmap(shared.fileno(), CLOCK.size)
            handles = [theirs.fileno(), shared.fileno(), *self._inbox.worker_ends]
            if forecasts is not None:
                handles.append(forecasts)
            self.child = Child(
                [*command_here("conformance.runs.worker"), *map(str, handles)],
                log_stdout=True,
                stdin=subprocess.DEVNULL,
                pass_fds=handles,
                env=process_variables(framework.process_variables() if framework else {}),
            )
        self._inbox.close_worker_ends()
        self.begin(job)

    def begin(self, job: Job) -> None:
        """The worker starts the job's backend, in place of any that it has."""
        self.job = job
        self.ready = False
        self._limits = _limits_of(job)
        self.send(job)

    def send(self, message: object) -> None:
        self._last_contact = time.monotonic()
        self.child.trim_stderr()
        with contextlib.suppress(OSError):  # a dead worker shows in the next `receive`
            self._orders.send(message)

    def receive(self) -> list[Message]:
        """What has come. Raises `BackendFailure` if nothing has, and the worker died or is overdue."""
        # A process that the kernel forked may hold the pipe open after the worker's death.
        had_died = self.child.process.poll() is not None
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
        (call_began,) = CLOCK.unpack(self._clock)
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
        self.hang_up()
        self.child.kill(grace)
        self._inbox.close()
        self._clock.close()
