"""The parent's side of a worker process."""

import contextlib
import json
import mmap
import os
import select
import struct
import subprocess
import sys
import tempfile
import time
from multiprocessing import Pipe
from typing import Any

from conformance.backends.base import BackendFailure
from conformance.backends.processes import Child
from conformance.backends.registry import DEFAULT_START_TIMEOUT
from conformance.runs.job import Job

# Shared with the worker: when the backend's current call began (0: none). Before the worker is ready,
# when it began to start the backend of --against.
CLOCK = struct.Struct("d")
_MARGIN_SECONDS = 5.0
_JUDGING_SECONDS = 600.0
_BOOT = "import json, sys; sys.path[:] = json.loads(sys.argv[1]); from conformance.runs.worker import serve; serve()"
# One thread each, since the workers fill the cores. The user's own settings come first.
_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "TF_CPP_MIN_LOG_LEVEL": "2",
}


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
                [
                    sys.executable,
                    "-P",
                    "-u",
                    "-c",
                    _BOOT,
                    json.dumps(list(map(str, sys.path))),
                    *map(str, handles),
                ],
                log_stdout=True,
                stdin=subprocess.DEVNULL,
                pass_fds=handles,
                env=_ENVIRONMENT | (framework.worker_environment() if framework else {}) | dict(os.environ),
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
            raise BackendFailure("crash", self.child.obituary()) from None
        # A process that the kernel forked may hold the connection open after the worker's death.
        if self.child.process.poll() is not None and not self._arrivals.poll(0):
            raise BackendFailure("crash", self.child.obituary())
        self.child.trim_stderr()
        self._check_clock()
        return None

    def _check_clock(self) -> None:
        now, call_began = time.monotonic(), CLOCK.unpack(self._clock)[0]
        timeout, start_timeout = self.job.timeout, self.job.start_timeout or DEFAULT_START_TIMEOUT
        to_start, to_answer = start_timeout, timeout
        if self.job.spec.kind == "exec":
            # It has deadlines of its own, which give the better message. A call may have to start it again.
            to_greet = self.job.start_timeout or timeout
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
            raise BackendFailure("timeout", self.child.with_stderr(message))

    def close(self, grace: float = 0) -> None:
        self.connection.close()
        self.child.kill(grace)
        self._clock.close()
