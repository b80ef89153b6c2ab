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
    def __init__(self, name: str, command: Sequence[str], timeout: float) -> None:
        self.name, self._command, self._timeout = name, command, timeout
        self._start()

    def _start(self) -> None:
        self._child = Child(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self._stop = weakref.finalize(self, _hang_up, self._child)
        assert self._child.process.stdin and self._child.process.stdout
        self._input, self._output = self._child.process.stdin.fileno(), self._child.process.stdout.fileno()
        os.set_blocking(self._input, False)
        self._received, self._unsent = bytearray(), memoryview(b"")
        self._deadline = time.monotonic() + self._timeout

        greeting = self._line()
        if not (found := re.fullmatch(r"conformance (\d+)((?: \S+)*)", greeting)):
            raise self._garbage(f"the greeting 'conformance {PROTOCOL}'", greeting)
        if int(found[1]) != PROTOCOL:
            raise self._failure("error", f"the process speaks protocol {found[1]}, and this suite {PROTOCOL}")
        about = dict(word.partition("=")[::2] for word in found[2].split())
        self.version, self.device = about.get("version", ""), about.get("device", "")
        self.emulated = about.get("emulated") == "1"

    def forward(self, case: Case, x: Array) -> Array:
        return self._call(request_line(case, "forward", x, None) + x.tobytes())

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        return self._call(request_line(case, "backward", x, dy) + x.tobytes() + dy.tobytes())

    def _call(self, request: bytes) -> Array:
        if not self._stop.alive:
            self._start()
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
            silence = f"the process was silent: no answer within the timeout of {self._timeout:g} s{partial}"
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
