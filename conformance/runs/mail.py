"""A worker's messages to the supervisor.

The supervisor charges a death to the first case that it has not heard of, so each result is written at once. To wake it
for each would cost more than most cases do. So it does not wait on the pipe, but on a bell that the worker rings.
"""

import contextlib
import os
import pickle
import struct
from collections.abc import Iterator
from typing import Any

_HEADER = struct.Struct("I?")  # the length of a message, and whether it is pickled
_BYTES_FOR_A_RING = 2**14  # a quarter of what a pipe holds
_MOST_READ = 2**16


class Outbox:
    def __init__(self, pipe: int, bell: int) -> None:
        self._pipe, self._bell = pipe, bell
        self._unannounced = 0  # bytes

    def post(self, message: object) -> None:
        """It is safe from the worker's death, and will be read soon."""
        is_pickled = not isinstance(message, bytes)
        content = message if isinstance(message, bytes) else pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        unwritten = _HEADER.pack(len(content), is_pickled) + content
        while unwritten:
            written = os.write(self._pipe, unwritten[:_BYTES_FOR_A_RING])
            unwritten = unwritten[written:]
            self._unannounced += written
            if self._unannounced >= _BYTES_FOR_A_RING:
                self.ring()

    def ring(self) -> None:
        self._unannounced = 0
        os.write(self._bell, b".")

    def send(self, message: object) -> None:
        self.post(message)
        self.ring()

    def close(self) -> None:
        os.close(self._pipe)
        os.close(self._bell)


class Inbox:
    def __init__(self) -> None:
        self._pipe, writing_pipe = os.pipe()
        self.bell, writing_bell = os.pipe()  # it can be waited on, and a death rings it too
        self.worker_ends = writing_pipe, writing_bell
        self.ended = False  # the worker has closed its ends, and all is read
        self._unfinished = b""
        os.set_blocking(self._pipe, False)
        os.set_blocking(self.bell, False)

    def close_worker_ends(self) -> None:
        for handle in self.worker_ends:
            os.close(handle)

    def collect(self) -> Iterator[Any]:
        """The messages that have come whole."""
        with contextlib.suppress(BlockingIOError):
            os.read(self.bell, _MOST_READ)
        content, start = self._unfinished + self._read_all(), 0
        while len(content) >= (body := start + _HEADER.size):
            length, is_pickled = _HEADER.unpack_from(content, start)
            end = body + length
            if end > len(content):
                break
            yield pickle.loads(content[body:end]) if is_pickled else content[body:end]
            start = end
        self._unfinished = content[start:]

    def _read_all(self) -> bytes:
        content = b""
        with contextlib.suppress(BlockingIOError):
            while arrived := os.read(self._pipe, _MOST_READ):
                content += arrived
            self.ended = True
        return content

    def close(self) -> None:
        os.close(self._pipe)
        os.close(self.bell)
