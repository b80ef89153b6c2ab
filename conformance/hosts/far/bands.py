"""Memory with a band of poison before and behind it."""

from __future__ import annotations

import sys
from collections import defaultdict, deque
from functools import lru_cache, reduce
from operator import mul
from typing import Any

import numpy as np

from .calling import MOST_COPIED
from .poison import INPUT_POISON, WORD, poison_word
from .views import Placement, view_into

# A band is as long as its array, within these limits in bytes, since a stray index is often off by a row or a plane.
_SHORTEST_BAND, _LONGEST_BAND = 2**12, 2**22
_BAND_PIECE = 2**16  # bytes that are compared at a time
_ALIGNMENT = 64
_WIPED = 0xFF  # as bytes, a NaN that is no poison
# They take turns, so that a kernel which keeps the address of an input does not find the next one there.
_FEWEST_FRAMES = 5


def _aligned(length: int) -> int:
    return -(-length // _ALIGNMENT) * _ALIGNMENT


@lru_cache(maxsize=None)
def _intact_band(dtype: np.dtype[Any], poison: int) -> bytes:
    """A piece of one, with a word to spare so that it can be compared from any byte on."""
    return poison_word(dtype, poison, signalling=True).tobytes() * (_BAND_PIECE // WORD + 1)


class Guarded:
    """An array that is full of poison, as are the bands before and behind it, and the gaps in a view."""

    def __init__(
        self, shape: tuple[int, ...], dtype: np.dtype[Any], poison: int, placement: Placement | None = None
    ) -> None:
        length = (placement.length if placement else reduce(mul, shape, 1)) * dtype.itemsize
        band_length = _aligned(min(max(length, _SHORTEST_BAND), _LONGEST_BAND))
        self._placement = placement
        self._band_word = poison_word(dtype, poison, True)
        self._intact_band = _intact_band(dtype, poison)
        self._words = np.empty((_aligned(length) + 2 * band_length + _ALIGNMENT) // WORD, np.uint64)
        self._words.fill(self._band_word)
        self._bytes = self._words.view(np.uint8)
        self._view = self._bytes.data
        self._start = band_length + -self._words.ctypes.data % _ALIGNMENT
        self._end = self._start + length
        self.memory: np.ndarray = self._bytes[self._start : self._end].view(dtype)  # between the bands
        self.array = view_into(self.memory, shape, placement) if placement else self.memory.reshape(shape)

    def _as_element(self, word: np.uint64) -> np.ndarray:
        """Its bits, since to assign a NaN may change them."""
        return np.asarray(np.array([word]).view(f"u{self.memory.itemsize}")[0])

    def fill(self, word: np.uint64) -> None:
        element = self._as_element(word)
        self.memory.view(element.dtype)[...] = element

    def written_band(self) -> str:
        """In words, where the poison has changed. Empty if none has."""
        if self._differs(self._end, len(self._view)):
            return "past the end of"
        if self._differs(0, self._start):
            return "before the start of"
        return "between the elements of" if self._placement and self._has_written_gap(self._placement) else ""

    def _differs(self, first: int, end: int) -> bool:
        """Between these bytes. A copy of them would leave poison in freed memory, where an unwritten output may lie."""
        while end - first > _BAND_PIECE:
            if self._differs(first, first + _BAND_PIECE):
                return True
            first += _BAND_PIECE
        return not self._intact_band.startswith(self._view[first:end], first % WORD)

    def _has_written_gap(self, placement: Placement) -> bool:
        poison = self._as_element(self._band_word)
        differs = self.memory.view(poison.dtype) != poison
        view_into(differs, self.array.shape, placement)[...] = False
        return bool(differs.any())

    def release(self) -> None:
        """A buffer that a kernel allocates here later, and leaves unwritten, must not look like a read of a band."""
        if self.array.size <= MOST_COPIED:
            self._bytes.fill(_WIPED)
        else:  # a giant result is not copied, and may be this very array
            self._bytes[: self._start] = self._bytes[self._end :] = _WIPED


class _Frame(Guarded):
    """For one small dense input after another, since making the bands takes longer than most kernels do."""

    def __init__(self, dtype: np.dtype[Any]) -> None:
        super().__init__((_SHORTEST_BAND // dtype.itemsize,), dtype, INPUT_POISON)
        self._dtype = dtype
        self.array = self.memory
        self._own_references = sys.getrefcount(self._words)

    def hold(self, array: np.ndarray) -> None:
        self._end = self._start + array.nbytes
        self._seen_intact = False
        self.array = np.ndarray(array.shape, self._dtype, self._words, self._start)
        self.array[...] = array

    def written_band(self) -> str:
        view, is_intact = self._view, self._intact_band.startswith
        self._seen_intact = is_intact(view[: self._start]) and is_intact(view[self._end :], self._end % WORD)
        return "" if self._seen_intact else super().written_band()

    def release(self) -> None:
        self.array = self.memory
        kernel_keeps_it = sys.getrefcount(self._words) > self._own_references
        if kernel_keeps_it or not self._seen_intact:
            super().release()
            return
        self._view[self._start : self._end] = self._view[: self._end - self._start]  # from the band before it
        _free_frames[self._dtype].append(self)


_free_frames: dict[np.dtype[Any], deque[_Frame]] = defaultdict(deque)


def guarded_copy(array: np.ndarray, placement: Placement | None) -> Guarded:
    if placement or array.nbytes > _SHORTEST_BAND:
        guarded = Guarded(array.shape, array.dtype, INPUT_POISON, placement)
        guarded.array[...] = array
        return guarded
    free = _free_frames[array.dtype]
    frame = free.popleft() if len(free) >= _FEWEST_FRAMES else _Frame(array.dtype)
    frame.hold(array)
    return frame


def memory_of_view(array: np.ndarray, placement: Placement) -> np.ndarray:
    """For a kernel in another process: the array's elements in their places, with poison in the gaps."""
    return guarded_copy(array, placement).memory
