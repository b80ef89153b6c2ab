"""What guard bands are filled with, and how a result shows that one was read."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Callable, Collection

import numpy as np

from .calling import MOST_COPIED, in_pieces

# Repeated, each is a quiet NaN in every float type, and one that no arithmetic makes. They differ, or a copy that
# runs on from one guard band into another would leave no trace.
INPUT_POISON, OUTPUT_POISON = 0xFFFB, 0xFFFD
# In an integer type those would be near 0 or an end of the range, where many right results lie.
_INTEGER_POISON = {INPUT_POISON: 0xA5A5, OUTPUT_POISON: 0x5A5A}
# A band's NaN has this bit cleared. Arithmetic sets it, so even `+=` changes a band.
_QUIET_BIT = {"float16": 1 << 9, "bfloat16": 1 << 6, "float32": 1 << 22, "float64": 1 << 51}
_GAIN_OF_NOISE = 1024  # a result that is so much larger than every input was not computed from them
_MOST_DISTINCT_NANS = 4  # that a computed result holds: the two poisons, wiped memory and the usual NaN
WORD = 8  # bytes, after which the poison repeats
_SHORT_RESULT = 2**11  # bytes
_TELLING_BYTES = np.uint16(INPUT_POISON).tobytes()  # in a type of over 16 bits, whatever the sign and the quiet bit


@lru_cache(maxsize=None)
def poison_word(dtype: np.dtype[Any], poison: int, signalling: bool) -> np.uint64:
    quiet_bit = _QUIET_BIT.get(dtype.name)
    word = np.full(WORD // 2, poison if quiet_bit else _INTEGER_POISON[poison], np.uint16)
    if quiet_bit and signalling:
        elements = word.view(f"u{dtype.itemsize}")
        elements ^= elements.dtype.type(quiet_bit)
    return np.uint64(word.view(np.uint64)[0])


def integer_poison(dtype: np.dtype[Any]) -> int:
    """What an element beside an input holds."""
    return int(np.array([poison_word(dtype, INPUT_POISON, False)]).view(dtype)[0])


def _holds_poison(array: np.ndarray) -> np.ndarray:
    """For a float type: where it holds the NaN of an input's band, with either sign, and quiet or not."""
    telling, poison = _telling_bits(array.dtype)
    return np.asarray(array.view(telling.dtype) & telling == poison)


@lru_cache(maxsize=None)
def _telling_bits(dtype: np.dtype[Any]) -> tuple[Any, Any]:
    """A mask, and the poison under it."""
    bits = np.dtype(f"u{dtype.itemsize}")
    telling = np.iinfo(bits).max >> 1 ^ _QUIET_BIT[dtype.name]
    return bits.type(telling), bits.type(int(poison_word(dtype, INPUT_POISON, signalling=False)) & telling)


@lru_cache(maxsize=None)
def _shows_poison(dtype: np.dtype[Any]) -> bool:
    return dtype.name in _QUIET_BIT


def _poisoned_elements(array: np.ndarray) -> tuple[int, int]:
    """Their number, and the place of the first in C order."""
    count, first, passed = 0, 0, 0
    for (piece,) in in_pieces(array) if _shows_poison(array.dtype) else ():
        poisoned = _holds_poison(piece)
        found = int(np.count_nonzero(poisoned))
        if found and not count:
            first = passed + int(poisoned.argmax())
        count, passed = count + found, passed + piece.size
    return count, first


def _largest_finite(array: np.ndarray) -> float:
    with np.errstate(invalid="ignore"):
        sizes = (np.abs(piece.astype(np.float32)) for (piece,) in in_pieces(array))
        return max(float(size.max(initial=0, where=np.isfinite(size))) for size in sizes)


def _count_distinct(array: np.ndarray, is_counted: Callable[[np.ndarray], Any]) -> int:
    """Among some elements of a 16-bit array, by the bits of a NaN that arithmetic hands on."""
    telling, _ = _telling_bits(array.dtype)
    with np.errstate(invalid="ignore"):
        counted = [piece.view(np.uint16)[is_counted(piece.astype(np.float32))] for (piece,) in in_pieces(array)]
    return len(np.unique(np.concatenate(counted) & telling))


def _is_noise(result: np.ndarray, inputs: Collection[np.ndarray]) -> bool:
    """In 16 bits, one random element in 16,384 has the poison's bits."""
    if result.itemsize != 2:
        return False
    terms_of_a_gradient = max(1, *(array.size / result.size for array in inputs))
    limit = _GAIN_OF_NOISE * terms_of_a_gradient * max(map(_largest_finite, inputs))
    huge_values = _count_distinct(result, lambda values: np.isfinite(values) & (np.abs(values) > np.float64(limit)))
    # One huge value may be that of a crop's outside.
    return huge_values > 1 or _count_distinct(result, np.isnan) > _MOST_DISTINCT_NANS


def _may_hold_poison(array: np.ndarray) -> bool:
    """A quick look, which clears nearly every result. NumPy compares 16-bit floats too slowly for it."""
    if array.itemsize <= 2 or array.size > MOST_COPIED:
        return True
    if array.nbytes <= _SHORT_RESULT:
        return _TELLING_BYTES in array.tobytes()
    return _shows_poison(array.dtype) and bool(np.count_nonzero(np.isnan(array)))


def read_of_a_band(result: np.ndarray, inputs: Collection[np.ndarray]) -> str:
    """In words, where the result shows one. Arithmetic hands a NaN's bits on, even under a weight of zero."""
    if not _may_hold_poison(result):
        return ""
    count, first = _poisoned_elements(result)
    if not count or any(_poisoned_elements(array)[0] for array in inputs) or _is_noise(result, inputs):
        return ""
    place = [int(index) for index in np.unravel_index(first, result.shape)]
    return (
        f"it read outside its input: {count:,} of {result.size:,} elements hold the NaN of a guard band, "
        f"the first at {place}"
    )
