"""A child process's stdin and stdout, under a deadline."""

import os
import select
import subprocess
import time
import weakref
from collections.abc import Mapping, Sequence

from conformance.hosts.answers import BackendFailure, Status
from conformance.hosts.processes import Child

_LINE_LIMIT = 2**16
_CHUNK = 2**20
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_TO_EXIT = 1.0


class Channel:
    """After any `BackendFailure` the process is gone, and the channel closed."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        *,
        may_hand_over: bool = False,
        line_limit: int = _LINE_LIMIT,
    ) -> None:
        """With `may_hand_over`, the command may exit and leave the answering to a process that it started."""
        self._child = Child(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, env=environment)
        self.close = weakref.finalize(self, _hang_up, self._child)
        assert self._child.process.stdin and self._child.process.stdout
        self._input, self._output = self._child.process.stdin.fileno(), self._child.process.stdout.fileno()
        os.set_blocking(self._input, False)
        self._may_hand_over, self._line_limit = may_hand_over, line_limit
        self._received, self._unsent = bytearray(), memoryview(b"")
        self._deadline, self._overdue = 0.0, ""

    @property
    def open(self) -> bool:
        return self.close.alive

    def allow(self, seconds: float, overdue: str) -> None:
        """Sets the deadline for what follows, and what to say when it passes."""
        self._deadline, self._overdue = time.monotonic() + seconds, overdue

    def send(self, request: bytes) -> None:
        """It goes out while the reply is awaited, so that neither side blocks the other."""
        self._child.trim_stderr()
        self._unsent = memoryview(request)

    def finish_sending(self) -> None:
        while self._unsent:
            self._transfer()

    def read_line(self) -> str:
        while (end := self._received.find(b"\n")) < 0:
            if len(self._received) > self._line_limit:
                raise self.garbage("a line", self._received[:80].decode(errors="replace"))
            self._transfer()
        return self.read(end + 1).decode(errors="replace").rstrip()

    def read(self, count: int) -> bytearray:
        while len(self._received) < count:
            self._transfer()
        content = self._received[:count]
        del self._received[:count]
        return content

    def garbage(self, wanted: str, seen: str) -> BackendFailure:
        message = f"protocol error: expected {wanted} on stdout, got the garbage {seen[:80]!r}"
        return self.failure(Status.ERROR, self._child.with_stderr(message))

    def failure(self, status: Status, message: str) -> BackendFailure:
        self.kill()
        return BackendFailure(status, message)

    def kill(self) -> None:
        self._child.kill()
        self.close()

    def _transfer(self) -> None:
        left = self._deadline - time.monotonic()
        if left <= 0:
            partial = f", after the unfinished reply {bytes(self._received[:60])!r}" if self._received else ""
            raise self.failure(Status.TIMEOUT, self._child.with_stderr(self._overdue + partial))

        # A process that the kernel forked may hold the pipe open after the kernel's death.
        exited = not self._may_hand_over and self._child.process.poll() is not None
        writing = [self._input] if self._unsent else []
        readable, writable, _ = select.select([self._output], writing, [], min(left, _SECONDS_BETWEEN_LOOKS))
        if readable:
            chunk = os.read(self._output, _CHUNK)
            if not chunk:
                raise self._death()
            self._received += chunk
        elif exited:
            raise self._death()
        elif writable:
            try:
                self._unsent = self._unsent[os.write(self._input, self._unsent[:_CHUNK]) :]
            except BrokenPipeError:
                raise self._death() from None
        else:
            self._child.trim_stderr()

    def _death(self) -> BackendFailure:
        return self.failure(Status.CRASH, self._child.how_it_ended())


def _hang_up(child: Child) -> None:
    if child.process.stdin:
        child.process.stdin.close()
    child.kill(grace=_SECONDS_TO_EXIT)
