"""A backend's second worker can be a twin: a fork of the first, made when that has only imported the framework.

This saves one import. A twin is no child of the supervisor, so a small process between them reports how it ends.
"""

import contextlib
import os
import signal
import socket
import sys
from collections.abc import Sequence
from multiprocessing.connection import Connection, wait

from conformance.hosts.processes import Kept

CAN_FORK = sys.platform == "linux"  # the system libraries of macOS do not survive a fork
_MOST_HANDLES = 16
_NUMBER_BYTES = 8
_REPORTER = "import os, sys; print(os.waitstatus_to_exitcode(os.waitpid(int(sys.argv[1]), 0)[1]), end='')"


def _socket_of(orders: Connection) -> socket.socket:
    return socket.socket(fileno=os.dup(orders.fileno()))


class Twin(Kept):
    """The supervisor's side. The first worker must just have been told to fork, by `orders`."""

    def __init__(self, orders: Connection, handles: Sequence[int]) -> None:
        super().__init__()
        self._code: int | None = None
        self._report, reporting = os.pipe()
        group = self._guard.pid.to_bytes(_NUMBER_BYTES)
        with _socket_of(orders) as channel, contextlib.suppress(OSError):  # a dead first worker shows as a dead twin
            socket.send_fds(channel, [group], [reporting, self._log.fileno(), *handles])
        os.close(reporting)

    def exit_code(self, seconds: float = 0) -> int | None:
        if self._code is None and wait([self._report], seconds):
            # There is no report where the whole group was killed, and the reporter with it.
            self._code = int(os.read(self._report, _NUMBER_BYTES) or -signal.SIGKILL)
        return self._code

    def _clear_up(self) -> None:
        os.close(self._report)


def fork_twin(orders: Connection) -> list[int] | None:
    """In the first worker. Returns there with None, and in the twin with the handles that are to replace its own."""
    with _socket_of(orders) as channel:
        group, (reporting, log, *handles), _, _ = socket.recv_fds(channel, _NUMBER_BYTES, _MOST_HANDLES)
    if os.fork():  # the first worker
        for handle in (reporting, log, *handles):
            os.close(handle)
        return None

    try:
        os.setpgid(0, int.from_bytes(group))
    except OSError:  # the supervisor no longer wants it
        os._exit(0)
    for handle in (reporting, log, *handles):
        os.set_inheritable(handle, False)
    os.dup2(log, 2)
    if twin := os.fork():  # the process between them, which becomes the reporter
        os.dup2(reporting, 1)
        os.execv(sys.executable, [sys.executable, "-I", "-S", "-c", _REPORTER, str(twin)])
    os.dup2(log, 1)
    os.close(log)
    os.close(reporting)
    return handles
