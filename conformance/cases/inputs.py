"""The input patterns. They use a bit generator's raw output and exact operations, so the bytes never vary."""

import math
from collections.abc import Callable
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from conformance.cases.lines import KeptLines
from reference.names import FLOATS, Array, channels_first, in_layout

DTYPES = ("float16", "bfloat16", "float32", "float64", "uint8", "int8", "uint16", "int16", "int32", "int64", "bool")
VIEWS = ("cropped", "stepped", "transposed", "broadcast", "unaligned")  # how an input may lie in memory, if not densely

# A ramp starts again where its type no longer holds every whole number.
_RAMP_PERIOD = {"float16": 2**11, "bfloat16": 2**8, "float32": 2**24}
_LONGEST_RAMP = 2**53

# Each raw draw has 64 bits. The high ones make a double, and the low ones make small whole numbers.
_DOUBLE_BITS = 53
_SPARE_BITS = 64 - _DOUBLE_BITS
_SPARE_MASK = 2**_SPARE_BITS - 1

_SPOT_SPACING = 37  # elements from one NaN or infinity to the next
_SPARSE_ONE_IN = 8
_OFFSET = 100
_INT64_EXPONENT = 62  # which leaves room for adding the low bits
_INT64_LOW_VALUES = 1024
# A long line is drawn in pieces that fit the processor's cache. Each holds whole turns of the spots.
_PIECE = 2 * _SPOT_SPACING * 256
_LARGEST_KEPT = 2**12  # elements, of an array that is kept for later cases


class Stream(IntEnum):
    """Each input of a case draws from a random stream of its own."""

    X = 0
    DY = 1
    FURTHER = 2  # and onwards, for an operator's further inputs


@cache
def numpy_type(name: str) -> np.dtype[Any]:
    if name != "bfloat16":
        return np.dtype(name)
    import ml_dtypes  # which takes longer to import than all the rest

    bfloat16: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
    return bfloat16


class _Draw(NamedTuple):
    shape: tuple[int, ...]
    dtype: str
    bits: Array  # a raw draw for each element, where the pattern is random

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def unit(self) -> Array:
        """Uniform in [0, 1)."""
        whole = (self.bits >> np.uint64(_SPARE_BITS)).view(np.int64)  # which becomes a float sooner than uint64
        return np.asarray(whole * 2.0**-_DOUBLE_BITS)

    @property
    def signed(self) -> Array:
        """Uniform in [-1, 1)."""
        return np.asarray(2 * self.unit - 1)

    def below(self, limit: int) -> Array:
        """Whole numbers from the bits that `unit` leaves out."""
        return (self.bits & np.uint64(_SPARE_MASK)).astype(np.int64) % limit

    @property
    def exponent(self) -> int:
        """How far magnitudes can go from 1 with room left for sums."""
        return 7 if self.dtype == "float16" else 40

    def of_either_sign(self, least: float, width: float) -> Array:
        """Sizes from `least` to `least + width`, as shares of the type's largest value."""
        signs = 2.0 * self.below(2) - 1
        return np.asarray(signs * (self.unit * width + least) * FLOATS[self.dtype].largest)

    def spot(self, values: list[float]) -> Array:
        """Uniform data with `values` in turn at evenly spaced elements, from the first."""
        array = self.signed
        spots = array[::_SPOT_SPACING]
        spots[:] = np.resize(values, len(spots))
        return array


def _ramp(draw: _Draw, start: int = 0) -> Array:
    return (np.arange(draw.size) + start) % _RAMP_PERIOD.get(draw.dtype, _LONGEST_RAMP)


def _stripes(draw: _Draw) -> Array:
    """0 and 1 in turn along every axis."""
    index_sum = sum(np.indices(draw.shape, sparse=True), np.zeros(draw.shape, np.int64))
    return np.ravel(index_sum % 2)


_COUNTED: dict[str, Callable[[_Draw], Array]] = {
    "ramp": _ramp,
    "ramp_from_5": lambda draw: _ramp(draw, 5),
    "ones": lambda draw: np.ones(draw.size),
    "stripes": _stripes,
}
# Integer types stretch [-1, 1) over their whole range.
_SCALED: dict[str, Callable[[_Draw], Array]] = {
    "uniform": lambda draw: draw.signed,
    "positive": lambda draw: draw.unit,
    "negative": lambda draw: draw.unit - 1,
    "extremes": lambda draw: 2.0 * draw.below(2) - 1,
    "sparse": lambda draw: np.where(draw.below(_SPARSE_ONE_IN) == 0, draw.signed, 0),
}
_FLOAT_ONLY: dict[str, Callable[[_Draw], Array]] = {
    "tiny": lambda draw: np.ldexp(draw.signed, -draw.exponent),
    "huge": lambda draw: np.ldexp(draw.signed, draw.exponent),
    "wide": lambda draw: np.ldexp(draw.signed, draw.below(2 * draw.exponent) - draw.exponent),
    "offset": lambda draw: draw.signed + _OFFSET,
    "near_max": lambda draw: (draw.unit * 0.25 + 0.625) * FLOATS[draw.dtype].largest,
    "signed_half_max": lambda draw: draw.of_either_sign(0.3125, 0.125),
    "signed_near_max": lambda draw: draw.of_either_sign(0.625, 0.25),
    "nan": lambda draw: draw.spot([np.nan]),
    "inf": lambda draw: draw.spot([np.inf, -np.inf]),
    "negative_zero": lambda draw: np.where(draw.below(2) == 0, draw.signed, -0.0),
    "subnormal": lambda draw: draw.signed * (FLOATS[draw.dtype].smallest_normal / 2),
}
# One value everywhere. In an integer type -1 and 1 stand for its ends.
_CONSTANT = {"all_low": -1.0, "all_mid": 43 / 128, "all_high": 1.0}
PATTERNS = (*_SCALED, *_COUNTED, *_FLOAT_ONLY, *_CONSTANT)
UNSEEDED = frozenset((*_COUNTED, *_CONSTANT))
# In any other pattern, an element depends only on its place in C order.
_SHAPED = ("stripes",)
# Each element is drawn on its own, from at least half of the type's range.
NOISE_PATTERNS = frozenset(("uniform", "positive", "negative"))
FLOAT_PATTERNS = frozenset(_FLOAT_ONLY)


def to_type(values: Array | float, dtype: str) -> Array:
    """Rounds to nearest, and saturates integers."""
    array, target = np.asarray(values), numpy_type(dtype)
    if array.dtype == target:
        return array
    if target.kind in "iu":
        limits = np.iinfo(target)
        return np.asarray(np.clip(np.rint(array.astype(np.float64)), limits.min, limits.max), target)
    with np.errstate(over="ignore"):
        if dtype == "bfloat16":  # by way of float32, so that it does not depend on how ml_dtypes rounds a double
            array = array.astype(np.float32)
        return array.astype(target)


def _constant(level: float, dtype: str) -> float:
    if dtype in FLOATS:
        return level
    if dtype == "bool":
        return level > 0
    limits = np.iinfo(numpy_type(dtype))
    above_lowest = int((level + 1) * 2 ** (limits.bits - 1))
    return min(limits.min + above_lowest, limits.max)


def _without_subnormals(values: Array, dtype: str) -> Array:
    least = FLOATS[dtype].smallest_normal
    small = (values < least) & (values > -least)  # np.abs would leave a copy of positive data in freed memory
    if not small.any():
        return values
    subnormal = small & (values != 0)
    values = values.copy()
    values[subnormal] = np.copysign(least, values[subnormal])
    return values


def _narrowed(values: Array, dtype: str) -> Array:
    """Wipes each wider copy, or a kernel that works in that type and writes nothing could find it in freed memory."""
    for step in ("float32", dtype) if dtype == "bfloat16" else (dtype,):
        wider, values = values, to_type(values, step)
        if wider is not values:
            wider[:] = 0
    return values


def _stretched(values: Array, draw: _Draw) -> Array:
    """From [-1, 1) to the range of an integer type."""
    if draw.dtype == "int64":  # with low bits that a detour through float64 would lose
        high_bits = np.ldexp(values, _INT64_EXPONENT).astype(np.int64)
        low_bits = np.where(values != 0, draw.below(_INT64_LOW_VALUES), 0)
        return np.asarray(high_bits + low_bits)
    limits = np.iinfo(numpy_type(draw.dtype))
    above_lowest = np.floor((values + 1) * 2.0 ** (limits.bits - 1))
    stretched: Array = np.minimum(above_lowest + limits.min, limits.max).astype(numpy_type(draw.dtype))
    return stretched


def _values(draw: _Draw, data: str) -> Array:
    target = numpy_type(draw.dtype)
    if data in _CONSTANT:
        return np.full(draw.size, _constant(_CONSTANT[data], draw.dtype), target)
    if data in _COUNTED:
        counted = _COUNTED[data](draw).astype(np.int64)
        return counted % 2 == 1 if draw.dtype == "bool" else counted.astype(target)

    pattern = _SCALED[data] if data in _SCALED else _FLOAT_ONLY[data]
    values = pattern(draw)
    if draw.dtype == "bool":
        return values > 0
    if draw.dtype not in FLOATS:
        return _stretched(values, draw)
    if data != "subnormal":
        values = _without_subnormals(values, draw.dtype)
    return _narrowed(values, draw.dtype)


def _drawn(shape: tuple[int, ...], dtype: str, data: str, seed: int, stream: int) -> Array:
    """The elements in a line, in C order."""
    if data in UNSEEDED:
        return _values(_Draw(shape, dtype, bits=np.empty(0)), data)
    generator = np.random.PCG64((seed, int(stream)))
    line = np.empty(math.prod(shape), numpy_type(dtype))
    for start in range(0, len(line), _PIECE):
        piece = line[start : start + _PIECE]
        piece[:] = values = _values(_Draw(piece.shape, dtype, generator.random_raw(len(piece))), data)
        values[:] = 0  # or a kernel that should copy its input, and writes nothing, could find it in freed memory
    return line


_KEPT = KeptLines(lambda length, *pattern: _drawn((length,), *pattern))


def _laid_out(shape: tuple[int, ...], layout: str, dtype: str, data: str, seed: int, stream: int) -> Array:
    if data in _SHAPED:
        line = _drawn(shape, dtype, data, seed, stream)
    else:
        line = _KEPT.first(math.prod(shape), dtype, data, seed, stream)
    # A small array is kept, and as a view it would keep its whole line.
    array = np.array(in_layout(line.reshape(shape), layout), order="C", copy=line.size <= _LARGEST_KEPT or None)
    array.setflags(write=False)
    return array


_kept = lru_cache(maxsize=1024)(_laid_out)


def make_array(shape: tuple[int, ...], layout: str, dtype: str, data: str, seed: int, stream: int) -> Array:
    """A read-only array of the pattern, laid out."""
    make = _kept if math.prod(shape) <= _LARGEST_KEPT else _laid_out
    return make(shape, layout, dtype, data, seed, stream)


def repeating_first_axis(array: Array, layout: str) -> Array:
    """The values of a broadcast view: along the first of N, C and so on that is longer than 1, all are the first."""
    values = channels_first(array, layout)
    axis = next((axis for axis, extent in enumerate(values.shape) if extent > 1), None)
    if axis is None:
        return array
    repeated = np.broadcast_to(values.take([0], axis), values.shape)
    return np.ascontiguousarray(in_layout(repeated, layout))


def make_giant_array(shape: tuple[int, ...], layout: str, dtype: str, data: str, seed: int, stream: int) -> Array:
    """It takes little more memory than one plane, since each plane starts one element later in the same line."""
    images, channels, *extents = shape
    line = _drawn((images * channels + math.prod(extents) - 1,), dtype, data, seed, stream)
    planes = np.lib.stride_tricks.sliding_window_view(line.view(f"u{line.itemsize}"), math.prod(extents))
    return in_layout(planes.reshape(shape).view(line.dtype), layout)
