"""Worker processes, before they are given a backend. This imports little, so that one can be started at once."""

import mmap
import os
import struct
import subprocess
import tempfile
from collections.abc import Callable
from multiprocessing import Pipe

from conformance.hosts.launching import command_here, process_variables
from conformance.hosts.processes import Child, Kept
from conformance.runs.mail import Inbox

# Shared with the worker: when the backend's current call began (0: none). Before the worker is ready,
# when it began to start the backend of --against.
CLOCK = struct.Struct("d")


class WorkerProcess:
    def __init__(self, start: Callable[[list[int]], Kept]) -> None:
        """`start` hands the worker its ends."""
        theirs, self.orders = Pipe()
        self.inbox = Inbox()
        with theirs, tempfile.TemporaryFile() as shared:
            os.write(shared.fileno(), CLOCK.pack(0))
            self.clock = mmap.mmap(shared.fileno(), CLOCK.size)
            self.child = start([theirs.fileno(), shared.fileno(), *self.inbox.worker_ends])
        self.inbox.close_worker_ends()

    def close(self, grace: float = 0) -> None:
        self.orders.close()
        self.child.kill(grace)
        self.inbox.close()
        self.clock.close()


class Spawner:
    """Starts the workers of one run, and holds the file in which they share their forecasts."""

    def __init__(self) -> None:
        self._forecasts = tempfile.TemporaryFile()  # noqa: SIM115
        self._started_early: list[WorkerProcess] = []

    def start_one_early(self) -> None:
        self._started_early.append(WorkerProcess(self._spawn))

    def worker(self) -> WorkerProcess:
        return self._started_early.pop() if self._started_early else WorkerProcess(self._spawn)

    def _spawn(self, ends: list[int]) -> Child:
        handles = [self._forecasts.fileno(), *ends]
        return Child(
            [*command_here("conformance.runs.worker"), *map(str, handles)],
            log_stdout=True,
            stdin=subprocess.DEVNULL,
            pass_fds=handles,
            env=process_variables({}),
        )

    def close(self) -> None:
        while self._started_early:
            self._started_early.pop().close()
        self._forecasts.close()
