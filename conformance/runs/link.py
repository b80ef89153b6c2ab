"""The parent's side of a worker process."""

import contextlib
import mmap
import os
import select
import struct
import subprocess
import tempfile
import time
from multiprocessing import Pipe
from typing import Any

from conformance.backends.starting import seconds_to_start
from conformance.hosts.answers import BackendFailure, Status
from conformance.hosts.base import DEFAULT_START_TIMEOUT
from conformance.hosts.interpreter import command_here, process_variables
from conformance.hosts.processes import Child
from conformance.runs.job import Job

# Shared with the worker: when the backend's current call began (0: none). Before the worker is ready,
# when it began to start the backend of --against.
CLOCK = struct.Struct("d")
_MARGIN_SECONDS = 5.0
_JUDGING_SECONDS = 600.0


class Link:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.ready = False
        framework = job.spec.framework
        self.connection, theirs = Pipe()
        self._arrivals = select.poll()  # Connection.poll builds a selector on each call
        self._arrivals.register(self.connection, select.POLLIN)
        with theirs, tempfile.TemporaryFile() as shared:
            os.write(shared.fileno(), CLOCK.pack(0))
            self._clock = mmap.mmap(shared.fileno(), CLOCK.size)
            handles = (theirs.fileno(), shared.fileno())
            self.child = Child(
                [*command_here("conformance.runs.worker"), *map(str, handles)],
                log_stdout=True,
                stdin=subprocess.DEVNULL,
                pass_fds=handles,
                env=process_variables(framework.process_variables() if framework else {}),
            )
        self.send(job)

    def send(self, message: object) -> None:
        self._heard = time.monotonic()
        self.child.trim_stderr()
        with contextlib.suppress(OSError):  # a dead worker shows in the next `receive`
            self.connection.send(message)

    def receive(self, wait: float = 0) -> Any:
        """The next message, or None. Raises `BackendFailure` if the worker died or is overdue."""
        try:
            if self._arrivals.poll(1000 * wait):
                self._heard = time.monotonic()
                return self.connection.recv()
        except (EOFError, OSError):
            raise BackendFailure(Status.CRASH, self.child.how_it_ended()) from None
        # A process that the kernel forked may hold the connection open after the worker's death.
        if self.child.process.poll() is not None and not self._arrivals.poll(0):
            raise BackendFailure(Status.CRASH, self.child.how_it_ended())
        self.child.trim_stderr()
        self._check_clock()
        return None

    def _check_clock(self) -> None:
        now, call_began = time.monotonic(), CLOCK.unpack(self._clock)[0]
        timeout, start_timeout = self.job.timeout, self.job.start_timeout or DEFAULT_START_TIMEOUT
        to_start, to_answer = start_timeout, timeout
        if self.job.spec.has_own_process:
            # It has deadlines of its own, which give the better message. A call may have to start it again.
            to_greet = seconds_to_start(self.job.spec, timeout, self.job.start_timeout)
            to_start = max(start_timeout, to_greet) + _MARGIN_SECONDS
            to_answer = to_greet + timeout + _MARGIN_SECONDS
        # The worker itself times the backend of --against, which it starts after its own, and again after a death.
        for_the_other = start_timeout + timeout + 2 * _MARGIN_SECONDS if self.job.against else 0
        silent = now - self._heard
        if not self.ready:
            overdue = silent > to_start + (for_the_other if call_began else 0)
            message = f"it did not start within {start_timeout:g} s; --start-timeout allows more"
        else:
            overdue = 0 < call_began < now - to_answer or silent > 10 * to_answer + for_the_other + _JUDGING_SECONDS
            message = f"no answer within the timeout of {timeout:g} s"
        if overdue:
            raise BackendFailure(Status.TIMEOUT, self.child.with_stderr(message))

    def close(self, grace: float = 0) -> None:
        self.connection.close()
        self.child.kill(grace)
        self._clock.close()
