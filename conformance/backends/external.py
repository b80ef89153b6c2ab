"""A kernel in any language: one long-lived process that speaks version 1 of docs/protocol.md."""

import math
import os
import re
import select
import subprocess
import time
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.backends.base import Backend, BackendFailure
from conformance.backends.builds import digest_of, files_of_command, version_with
from conformance.backends.processes import Child
from conformance.cases import limits
from conformance.cases.inputs import DTYPES, numpy_type
from conformance.cases.model import Case
from reference.names import Array

PROTOCOL = 1
_LINE_LIMIT = 2**16
_RESIZE_FIELDS = (
    *("layout", "mode", "size", "scale", "coordinates", "rounding"),
    *("cubic_a", "exclude_outside", "antialias", "roi", "extrapolation"),
)


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_text, value))
    return str(int(value) if isinstance(value, bool) else value)


def request_line(case: Case, direction: str, x: Array, dy: Array | None) -> bytes:
    names = (
        "id",
        "op",
        "dtype",
        "shape",
        *(_RESIZE_FIELDS if case.op == "resize" else ("target", "allow_zero")),
    )
    words = {name: getattr(case, name) for name in (*names, "invalid")}
    words.update(x_bytes=x.nbytes, dy_bytes=0 if dy is None else dy.nbytes, dy_shape=None if dy is None else dy.shape)
    pairs = (f"{name}={_text(value)}" for name, value in words.items() if value is not None)
    return f"{direction} {' '.join(pairs)}\n".encode()


class External(Backend):
    def __init__(self, name: str, command: Sequence[str], timeout: float, start_timeout: float) -> None:
        self.name, self._command = name, command
        self._timeout, self._start_timeout = timeout, start_timeout
        self.version, self.device, self.emulated, self.build = self._start()

    def _start(self) -> tuple[str, str, bool, str]:
        """Returns the process's version, its device, whether that is emulated, and its build."""
        files = files_of_command(self._command)
        build = digest_of(files) if files else ""
        self._child = Child(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self._stop = weakref.finalize(self, _hang_up, self._child)
        assert self._child.process.stdin and self._child.process.stdout
        self._input, self._output = self._child.process.stdin.fileno(), self._child.process.stdout.fileno()
        os.set_blocking(self._input, False)
        self._received, self._unsent = bytearray(), memoryview(b"")
        self._deadline = time.monotonic() + self._start_timeout
        self._silence = f"no greeting within {self._start_timeout:g} s; --start-timeout allows more"

        greeting = self._line()
        if not (found := re.fullmatch(r"conformance (\d+)((?: \S+)*)", greeting)):
            raise self._garbage(f"the greeting 'conformance {PROTOCOL}'", greeting)
        if int(found[1]) != PROTOCOL:
            raise self._failure("error", f"the process speaks protocol {found[1]}, and this suite {PROTOCOL}")
        about = dict(word.partition("=")[::2] for word in found[2].split())
        version = about.get("version", "")
        if build and not version:
            version = version_with("", build)
        self._silence = f"no answer within the timeout of {self._timeout:g} s"
        return version, about.get("device", ""), about.get("emulated") == "1", build

    def forward(self, case: Case, x: Array) -> Array:
        return self._call(request_line(case, "forward", x, None) + x.tobytes())

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        return self._call(request_line(case, "backward", x, dy) + x.tobytes() + dy.tobytes())

    def _call(self, request: bytes) -> Array:
        if not self._stop.alive and self._start() != (self.version, self.device, self.emulated, self.build):
            raise self._failure("error", "the process was started again, and is now another version, build or device")
        self._child.trim_stderr()
        self._unsent, self._deadline = memoryview(request), time.monotonic() + self._timeout
        line = self._line()
        verb, _, rest = line.partition(" ")
        if verb in ("unsupported", "error"):
            while self._unsent:
                self._transfer()
            raise NotImplementedError(rest) if verb == "unsupported" else RuntimeError(rest)

        found = re.fullmatch(r"ok (\w+)(?: (\d{1,18}(?:,\d{1,18}){0,31})?)?", line)
        if not found or found[1] not in DTYPES:
            raise self._garbage("'ok DTYPE SHAPE', 'unsupported WHY' or 'error WHY'", line)
        shape = tuple(map(int, found[2].split(","))) if found[2] else ()
        if math.prod(extent or 1 for extent in shape) > 2 * limits.ELEMENTS:
            raise self._garbage("a shape within the limit on elements", line)
        size = math.prod(shape) * numpy_type(found[1]).itemsize
        while len(self._received) < size or self._unsent:
            self._transfer()
        result = np.frombuffer(self._received[:size], numpy_type(found[1])).reshape(shape)
        del self._received[:size]
        if (last := self._line()) != "end":
            raise self._garbage(f"'end' after {size} bytes of output", last)
        return result

    def _line(self) -> str:
        while (end := self._received.find(b"\n")) < 0:
            if len(self._received) > _LINE_LIMIT:
                raise self._garbage("a line", self._received[:80].decode(errors="replace"))
            self._transfer()
        line = self._received[:end].decode(errors="replace").rstrip()
        del self._received[: end + 1]
        return line

    def _transfer(self) -> None:
        """Sends and receives what it can, so that neither side blocks the other."""
        left = max(self._deadline - time.monotonic(), 0)
        readable, writable, _ = select.select([self._output], [self._input] if self._unsent else [], [], left)
        if not left or not (readable or writable):
            partial = f", after the unfinished reply {bytes(self._received[:60])!r}" if self._received else ""
            silence = f"the process was silent: {self._silence}{partial}"
            raise self._failure("timeout", self._child.with_stderr(silence))
        if readable:
            if not (chunk := os.read(self._output, 2**20)):
                raise self._failure("crash", self._child.obituary())
            self._received += chunk
        elif writable:
            try:
                self._unsent = self._unsent[os.write(self._input, self._unsent[: 2**20]) :]
            except BrokenPipeError:
                raise self._failure("crash", self._child.obituary()) from None

    def _garbage(self, wanted: str, seen: str) -> BackendFailure:
        message = f"protocol error: expected {wanted} on stdout, got the garbage {seen[:80]!r}"
        return self._failure("error", self._child.with_stderr(message))

    def _failure(self, status: str, message: str) -> BackendFailure:
        self._child.kill()
        self._stop()
        return BackendFailure(status, message)


def _hang_up(child: Child) -> None:
    if child.process.stdin:
        child.process.stdin.close()
    child.kill(grace=0.5)
