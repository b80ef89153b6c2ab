"""Inputs of one pattern, type and seed all begin with the same elements, so a process draws those once."""

from collections.abc import Callable, Hashable

from reference.names import Array

_LONGEST_DOUBLED = 2**20  # elements
_MOST_BYTES = 2**26
_MOST_LINES = 1024


class KeptLines:
    """`draw` takes a length, and then whatever tells one line from another."""

    def __init__(self, draw: Callable[..., Array]) -> None:
        self._draw = draw
        self._lines: dict[tuple[Hashable, ...], Array] = {}
        self._bytes = 0
        # A kernel that should copy its input, and writes nothing, must not find a shorter line in freed memory.
        self._outgrown: list[Array] = []

    def first(self, length: int, *which: Hashable) -> Array:
        """So many elements from the start of the line."""
        line = self._lines.get(which)
        if line is not None and len(line) >= length:
            return line[:length]

        # Doubling keeps the work linear where each input is a little longer than the last.
        doubled = 0 if line is None else min(2 * len(line), _LONGEST_DOUBLED)
        line = self._draw(max(length, doubled), *which)
        line.setflags(write=False)
        if line.nbytes <= _MOST_BYTES / 2:
            self._keep(which, line)
        return line[:length]

    def _keep(self, which: tuple[Hashable, ...], line: Array) -> None:
        self._bytes += line.nbytes
        if self._bytes > _MOST_BYTES or len(self._lines) >= _MOST_LINES:
            self._lines, self._outgrown, self._bytes = {}, [], line.nbytes
        elif which in self._lines:
            self._outgrown.append(self._lines[which])
        self._lines[which] = line
