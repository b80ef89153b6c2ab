"""Child processes that cannot outlive their parent, and how to say why one ended."""

import contextlib
import os
import signal
import subprocess
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

_TAIL_BYTES = 2000
_STACK_BYTES = 1000  # of Python's report of a crash, which has the innermost call first
_LOG_LIMIT = 2**20
_CRASH_REPORT = b"Fatal Python error:"
_LIST_OF_MODULES = b"Extension modules:"


class Kept(ABC):
    """A process in a group of its own, with its stderr in a temporary file."""

    def __init__(self) -> None:
        # The guard kills the group when its stdin closes, which even a SIGKILL of this process does.
        self._guard = subprocess.Popen(
            ["sh", "-c", "read _; kill -9 0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115

    @abstractmethod
    def exit_code(self, seconds: float = 0) -> int | None:
        """Negative for a signal. None if it is still running after so long."""

    @abstractmethod
    def _clear_up(self) -> None:
        """Once its group is killed."""

    def stderr_tail(self) -> str:
        """What it last printed. Python's long report of a crash does not push out the words before it."""
        size = os.fstat(self._log.fileno()).st_size
        log = os.pread(self._log.fileno(), min(size, _LOG_LIMIT), max(size - _LOG_LIMIT, 0))
        words, crash, report = log.partition(_CRASH_REPORT)
        stack, _, _ = report.partition(_LIST_OF_MODULES)
        if len(stack) > _STACK_BYTES:
            stack, _, _ = stack[:_STACK_BYTES].rpartition(b"\n")
        return (words[-_TAIL_BYTES:] + crash + stack).decode(errors="replace").strip()

    def trim_stderr(self) -> None:
        """Keeps a talkative kernel from filling the disk."""
        if os.fstat(self._log.fileno()).st_size > _LOG_LIMIT:
            tail = self.stderr_tail()
            self._log.truncate(0)
            os.write(self._log.fileno(), tail.encode())

    def how_it_ended(self) -> str:
        """In words, with the end of its stderr."""
        code = self.exit_code(seconds=2)
        if code is None:
            return self.with_stderr("closed its connection")
        if code >= 0:
            return self.with_stderr(f"exited with status {code}")
        name = signal.Signals(-code).name if -code in set(signal.Signals) else f"signal {-code}"
        return self.with_stderr(f"killed by {name}" + (" (out of memory?)" if name == "SIGKILL" else ""))

    def with_stderr(self, message: str) -> str:
        return f"{message}\n{self.stderr_tail()}".strip()

    def kill(self, grace: float = 0) -> None:
        """Ends the whole group, after `grace` seconds in which the command may exit by itself."""
        if self._log.closed:
            return
        self.exit_code(grace)
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self._clear_up()
        _reap(self._guard)
        self._log.close()


def _reap(process: "subprocess.Popen[bytes]") -> None:
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        pipe.close()


class Child(Kept):
    """One that runs a command."""

    def __init__(self, command: Sequence[str], log_stdout: bool = False, **options: Any) -> None:
        super().__init__()
        if log_stdout:
            options["stdout"] = self._log
        self.process = subprocess.Popen(command, stderr=self._log, process_group=self._guard.pid, **options)

    def exit_code(self, seconds: float = 0) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        return self.process.returncode

    def _clear_up(self) -> None:
        self.process.kill()
        _reap(self.process)
