"""The forecasts of a run, in one temporary file, so that the first backend to need one works it out for all.

The file begins with the length of its finished records, which a writer raises last: one that dies in the middle leaves
no trace. A record is the length of its table, the pickled table, and the arrays that the table lists.
"""

import contextlib
import fcntl
import os
import pickle
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from conformance.verdicts.forecast import Forecast

_LENGTH_BYTES = 8
_MOST_BYTES = 2**31
_SHARE_OF_FREE_SPACE = 1 / 8
# A worker keeps the place of each forecast. So that this stays small, each takes up at least this much of the room.
_LEAST_BYTES_CHARGED = 2**13


class _Place(NamedTuple):
    offset: int
    values: int  # the bytes of each array
    tight: int


class SharedForecasts:
    """One worker's access. Where the file is full, or cannot be written, each backend works out its own."""

    def __init__(self, handle: int, may_add: bool = True) -> None:
        self._handle, self._may_add = handle, may_add
        self._places: dict[Hashable, _Place] = {}
        self._read_up_to = _LENGTH_BYTES
        disk = os.fstatvfs(handle)
        self._room = min(_MOST_BYTES, _SHARE_OF_FREE_SPACE * disk.f_bavail * disk.f_frsize)

    def find(self, keys: Iterable[Hashable]) -> dict[Hashable, Forecast]:
        with contextlib.suppress(OSError):  # some file systems have no locks
            with self._locked():
                end = self._end()
            self._read_tables(end)
        return {key: self._read(self._places[key]) for key in self._places.keys() & keys}

    def add(self, forecasts: Mapping[Hashable, Forecast]) -> None:
        if not (forecasts and self._may_add and self._room > 0):
            return
        table, arrays = [], []
        for key, (values, tight) in forecasts.items():
            table.append((key, values.nbytes, 0 if tight is None else tight.nbytes))
            arrays += [values] if tight is None else [values, tight]
        pickled = pickle.dumps(table)
        record: list[bytes | memoryview] = [
            len(pickled).to_bytes(_LENGTH_BYTES),
            pickled,
            *(array.data for array in arrays),
        ]
        with contextlib.suppress(OSError), self._locked():
            end = self._end()
            for part in record:
                length = memoryview(part).nbytes
                if os.pwrite(self._handle, part, end) < length:
                    return
                end += length
            os.pwrite(self._handle, end.to_bytes(_LENGTH_BYTES), 0)

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        fcntl.lockf(self._handle, fcntl.LOCK_EX)  # unlike flock, it tells apart processes that share a handle
        try:
            yield
        finally:
            fcntl.lockf(self._handle, fcntl.LOCK_UN)

    def _length_at(self, offset: int) -> int:
        return int.from_bytes(os.pread(self._handle, _LENGTH_BYTES, offset))

    def _end(self) -> int:
        return self._length_at(0) or _LENGTH_BYTES

    def _read_tables(self, end: int) -> None:
        while self._read_up_to < end:
            table_length = self._length_at(self._read_up_to)
            offset = self._read_up_to + _LENGTH_BYTES
            table = pickle.loads(os.pread(self._handle, table_length, offset))
            offset += table_length
            for key, values, tight in table:
                self._places[key] = _Place(offset, values, tight)
                offset += values + tight
                self._room -= max(values + tight, _LEAST_BYTES_CHARGED)
            self._read_up_to = offset

    def _read(self, place: _Place) -> Forecast:
        content = os.pread(self._handle, place.values + place.tight, place.offset)
        if not place.tight:
            return Forecast(np.frombuffer(content, np.uint8))
        values, tight = np.frombuffer(content, np.float64).reshape(2, -1)
        return Forecast(values, tight)
