"""A kernel gets its arrays between guard bands, so that an access past either end shows at once."""

from __future__ import annotations

import inspect
from functools import lru_cache, partial, reduce
from operator import mul
from typing import Any, Callable, Collection, Mapping, NamedTuple

import numpy as np

from .calling import MOST_COPIED, Output, call_kernel, describe_error, in_pieces, output_of
from .views import Placement, placement_of, view_into

_OfArrays = Callable[["dict[str, np.ndarray]"], Any]

# Repeated, each is a quiet NaN in every float type, and one that no arithmetic makes. They differ, or a copy that
# runs on from one guard band into another would leave no trace.
INPUT_POISON, OUTPUT_POISON = 0xFFFB, 0xFFFD
# In an integer type those would be near 0 or an end of the range, where many right results lie.
_INTEGER_POISON = {INPUT_POISON: 0xA5A5, OUTPUT_POISON: 0x5A5A}
# A band's NaN has this bit cleared. Arithmetic sets it, so even `+=` changes a band.
_QUIET_BIT = {"float16": 1 << 9, "bfloat16": 1 << 6, "float32": 1 << 22, "float64": 1 << 51}
# A band is as long as its array, within these limits in bytes, since a stray index is often off by a row or a plane.
_SHORTEST_BAND, _LONGEST_BAND = 2**12, 2**22
_BAND_PIECE = 2**16  # bytes that are compared at a time
_GAIN_OF_NOISE = 1024  # a result that is so much larger than every input was not computed from them
_MOST_DISTINCT_NANS = 4  # that a computed result holds: the two poisons, wiped memory and the usual NaN
_ALIGNMENT = 64
_WIPED = 0xFF  # as bytes, a NaN that is no poison
_WORD = 8  # bytes, after which the poison repeats


def _aligned(length: int) -> int:
    return -(-length // _ALIGNMENT) * _ALIGNMENT


@lru_cache(maxsize=None)
def _poison_word(dtype: np.dtype[Any], poison: int, signalling: bool) -> np.uint64:
    quiet_bit = _QUIET_BIT.get(dtype.name)
    word = np.full(_WORD // 2, poison if quiet_bit else _INTEGER_POISON[poison], np.uint16)
    if quiet_bit and signalling:
        elements = word.view(f"u{dtype.itemsize}")
        elements ^= elements.dtype.type(quiet_bit)
    return np.uint64(word.view(np.uint64)[0])


def integer_poison(dtype: np.dtype[Any]) -> int:
    """What an element beside an input holds."""
    return int(np.array([_poison_word(dtype, INPUT_POISON, False)]).view(dtype)[0])


@lru_cache(maxsize=None)
def _intact_band(dtype: np.dtype[Any], poison: int) -> bytes:
    """A piece of one, with a word to spare so that it can be compared from any byte on."""
    return _poison_word(dtype, poison, signalling=True).tobytes() * (_BAND_PIECE // _WORD + 1)


class _Guarded:
    """An array that is full of poison, as are the bands before and behind it, and the gaps in a view."""

    def __init__(
        self, shape: tuple[int, ...], dtype: np.dtype[Any], poison: int, placement: Placement | None = None
    ) -> None:
        length = (placement.length if placement else reduce(mul, shape, 1)) * dtype.itemsize
        band_length = _aligned(min(length, _LONGEST_BAND)) if length > _SHORTEST_BAND else _SHORTEST_BAND
        self._placement = placement
        self._band_word = _poison_word(dtype, poison, True)
        self._intact_band = _intact_band(dtype, poison)
        words = np.empty((_aligned(length) + 2 * band_length + _ALIGNMENT) // _WORD, np.uint64)
        words.fill(self._band_word)
        self._bytes = words.view(np.uint8)
        self._start = band_length + -words.ctypes.data % _ALIGNMENT
        self._end = self._start + length
        self.memory: np.ndarray = self._bytes[self._start : self._end].view(dtype)  # between the bands
        self.array = view_into(self.memory, shape, placement) if placement else self.memory.reshape(shape)

    @classmethod
    def holding(cls, array: np.ndarray, placement: Placement | None) -> _Guarded:
        guarded = cls(array.shape, array.dtype, INPUT_POISON, placement)
        guarded.array[...] = array
        return guarded

    def _as_element(self, word: np.uint64) -> np.ndarray:
        """Its bits, since to assign a NaN may change them."""
        return np.asarray(np.array([word]).view(f"u{self.memory.itemsize}")[0])

    def fill(self, word: np.uint64) -> None:
        element = self._as_element(word)
        self.memory.view(element.dtype)[...] = element

    def written_band(self) -> str:
        """In words, where the poison has changed. Empty if none has."""
        if self._differs(self._end, len(self._bytes)):
            return "past the end of"
        if self._differs(0, self._start):
            return "before the start of"
        return "between the elements of" if self._placement and self._has_written_gap(self._placement) else ""

    def _differs(self, first: int, end: int) -> bool:
        """Between these bytes. A copy of them would leave poison in freed memory, where an unwritten output may lie."""
        band = self._bytes.data[first:end]
        for start in range(0, end - first, _BAND_PIECE):
            if not self._intact_band.startswith(band[start : start + _BAND_PIECE], first % _WORD):
                return True
        return False

    def _has_written_gap(self, placement: Placement) -> bool:
        poison = self._as_element(self._band_word)
        differs = self.memory.view(poison.dtype) != poison
        view_into(differs, self.array.shape, placement)[...] = False
        return bool(differs.any())

    def wipe(self) -> None:
        """A buffer that a kernel allocates here later, and leaves unwritten, must not look like a read of a band."""
        if self.array.size <= MOST_COPIED:
            self._bytes.fill(_WIPED)
        else:  # a giant result is not copied, and may be this very array
            self._bytes[: self._start] = self._bytes[self._end :] = _WIPED


def memory_of_view(array: np.ndarray, placement: Placement) -> np.ndarray:
    """For a kernel in another process: the array's elements in their places, with poison in the gaps."""
    return _Guarded.holding(array, placement).memory


def _holds_poison(array: np.ndarray) -> np.ndarray:
    """For a float type: where it holds the NaN of an input's band, with either sign, and quiet or not."""
    telling, poison = _telling_bits(array.dtype)
    return np.asarray(array.view(telling.dtype) & telling == poison)


@lru_cache(maxsize=None)
def _telling_bits(dtype: np.dtype[Any]) -> tuple[Any, Any]:
    """A mask, and the poison under it."""
    bits = np.dtype(f"u{dtype.itemsize}")
    telling = np.iinfo(bits).max >> 1 ^ _QUIET_BIT[dtype.name]
    return bits.type(telling), bits.type(int(_poison_word(dtype, INPUT_POISON, signalling=False)) & telling)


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


def _may_hold_nan(array: np.ndarray) -> bool:
    """A quick look, which clears nearly every result. NumPy compares 16-bit floats too slowly for it."""
    if array.itemsize == 2 or array.size > MOST_COPIED or not _shows_poison(array.dtype):
        return True
    return bool(np.count_nonzero(np.isnan(array)))


def read_of_a_band(result: np.ndarray, inputs: Collection[np.ndarray]) -> str:
    """In words, where the result shows one. Arithmetic hands a NaN's bits on, even under a weight of zero."""
    if not _may_hold_nan(result):
        return ""
    count, first = _poisoned_elements(result)
    if not count or any(_poisoned_elements(array)[0] for array in inputs) or _is_noise(result, inputs):
        return ""
    place = [int(index) for index in np.unravel_index(first, result.shape)]
    return (
        f"it read outside its input: {count:,} of {result.size:,} elements hold the NaN of a guard band, "
        f"the first at {place}"
    )


def _write_to_a_band(guarded: Mapping[str, _Guarded]) -> str:
    for name, one in guarded.items():
        place = one.written_band()
        if place:
            return f"it wrote {place} {name}"
    return ""


def _require_own_output(kernel: Any, backward: bool) -> None:
    function = getattr(kernel, "backward" if backward else "forward", None)
    is_python = inspect.isfunction(function) or inspect.ismethod(function)
    parameter = inspect.signature(function).parameters.get("out") if function and is_python else None
    if parameter and parameter.default is parameter.empty:
        raise NotImplementedError("an illegal call has no shape for `out`; with a default of None, it is made without")


def _is_same_memory(result: Any, out: np.ndarray) -> bool:
    array = np.asarray(result)
    return bool(not out.size or (array.ctypes.data == out.ctypes.data and array.flags.c_contiguous))


class Out(NamedTuple):
    """The buffer for the result of a kernel that declares the feature out."""

    shape: tuple[int, ...] | None  # None for an illegal call and its control, which get no buffer
    zeroed: bool


def call_kernel_between_guards(kernel: Any, case: Any, inputs: Mapping[str, np.ndarray], out: Out | None) -> Output:
    if out and out.shape is None:
        _require_own_output(kernel, "dy" in inputs)
    return call_between_guards(partial(call_kernel, kernel, case), inputs, case.view, out)


def call_between_guards(
    function: _OfArrays, inputs: Mapping[str, np.ndarray], view: str | None, out: Out | None = None
) -> Output:
    originals, guarded = {}, {}
    for name, given in inputs.items():
        array = originals[name] = np.asarray(given)
        guarded[name] = _Guarded.holding(array, placement_of(name, array, view))
    if out and out.shape is not None:
        dtype = originals["x"].dtype
        guarded["out"] = _Guarded(out.shape, dtype, OUTPUT_POISON)
        guarded["out"].fill(np.uint64(0) if out.zeroed else _poison_word(dtype, OUTPUT_POISON, signalling=False))

    try:
        return _call_and_look(function, guarded, originals)
    finally:
        for name in originals:
            guarded[name].wipe()


def _call_and_look(function: _OfArrays, guarded: Mapping[str, _Guarded], originals: Mapping[str, np.ndarray]) -> Output:
    arrays = {name: one.array for name, one in guarded.items()}
    try:
        returned = function(arrays)
    except Exception as error:
        write = _write_to_a_band(guarded)
        if not write:
            raise
        message = f"{write}, and then raised {describe_error(error)}"
        return Output(None, problem=message, wrote_outside=message)

    output = output_of(returned, arrays, originals)
    write = _write_to_a_band(guarded)
    if output.array is None:
        return output._replace(wrote_outside=write)
    read = read_of_a_band(output.array, originals.values())
    ignored_out = "out" in arrays and not _is_same_memory(returned, arrays["out"])
    if write or read or ignored_out:
        return output._replace(wrote_outside=write, read_outside=read, ignored_out=ignored_out)
    return output
