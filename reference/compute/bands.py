"""Taps as a banded matrix, applied along one axis at a cost linear in the output."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from reference.names import Array

_LARGEST_SINGLE_BLOCK = 2**14  # in cells
_BLOCK_ROWS, _BLOCK_ROWS_OF_A_LONG_AXIS = 16, 32  # taller blocks take fewer calls, and multiply more zeros
_SMALL_ARRAY = 4096  # in elements: below this, flattening the array costs more than it saves
_FEW_LINES = 4
_LONG_LINE = 1024  # n + m
_LARGEST_HOLLOW_MATRIX = 2**24  # in cells
_HOLLOW = 1024  # cells for each tap


class Bands:
    """The layout of an m×n matrix as dense blocks of rows, each over the columns that it touches."""

    def __init__(self, index: Array, n: int) -> None:
        self.m, self.n = len(index), n
        if self.m * n <= _LARGEST_SINGLE_BLOCK:
            self.rows = self.m
            self.width = n
            self.first_columns = [0]
            columns = index
        else:
            self.rows = min(_BLOCK_ROWS if self.m < _LONG_LINE else _BLOCK_ROWS_OF_A_LONG_AXIS, self.m)
            first_rows = np.arange(0, self.m, self.rows)
            lowest = np.minimum.reduceat(index.min(axis=1), first_rows)
            highest = np.maximum.reduceat(index.max(axis=1), first_rows)
            self.width = int((highest - lowest).max()) + 1
            first_columns = np.minimum(lowest, n - self.width)  # no block may reach past the last column
            self.first_columns = first_columns.tolist()
            columns = index - np.repeat(first_columns, self.rows)[: self.m, None]
        self.dense = self.rows == self.m and self.width == n
        self._cells = (columns + self.width * np.arange(self.m)[:, None]).ravel()

    @property
    def is_wasteful(self) -> bool:
        """One block whose taps wrap around a long axis makes every block as wide as that axis."""
        return self.m * self.width > max(_LARGEST_HOLLOW_MATRIX, _HOLLOW * len(self._cells))

    def matrix(self, values: Array) -> Array:
        """One value per tap, laid out in blocks. Taps that share an index add up."""
        return np.bincount(self._cells, values.ravel(), self.m * self.width).reshape(self.m, self.width)

    def apply(self, matrix: Array, array: Array, position: int, transpose: bool) -> Array:
        """Multiplies axis `position` of a finite array by the matrix, or by its transpose."""
        before, extent, after = array.shape[:position], array.shape[position], array.shape[position + 1 :]
        flat = array.reshape((-1, extent, math.prod(after)) if after else (-1, extent))
        if self.dense:
            result = _multiply(matrix.T if transpose else matrix, flat)
        elif transpose:
            result = np.zeros((len(flat), self.n, *flat.shape[2:]))
            for rows, columns in self._blocks:
                result[:, columns] += _multiply(matrix[rows].T, flat[:, rows])
        else:
            result = np.empty((len(flat), self.m, *flat.shape[2:]))
            for rows, columns in self._blocks:
                _multiply(matrix[rows], flat[:, columns], out=result[:, rows])
        return result.reshape((*before, -1, *after))

    @cached_property
    def _blocks(self) -> list[tuple[slice, slice]]:
        """The rows and the columns of each."""
        return [
            (slice(block * self.rows, (block + 1) * self.rows), slice(first, first + self.width))
            for block, first in enumerate(self.first_columns)
        ]


def is_short(m: int, n: int) -> bool:
    return m * n <= _LARGEST_SINGLE_BLOCK and m + n <= _LONG_LINE


def takes_one_call(axis_is_short: bool, elements: int, rank: int, position: int) -> bool:
    """Whether `multiply_small` is for this product, as it is for most."""
    return axis_is_short and elements < _SMALL_ARRAY and position >= rank - 2


def multiply_small(matrix: Array, array: Array, along_last_axis: bool, transpose: bool) -> Array:
    """Along one of the last two axes. A stack of matrices gives the very bits that each of them gives alone."""
    if along_last_axis:
        return array @ (matrix if transpose else matrix.mT)
    return (matrix.mT if transpose else matrix) @ array


def _multiply(matrix: Array, flat: Array, out: Array | None = None) -> Array:
    return np.matmul(flat, matrix.T, out=out) if flat.ndim == 2 else np.matmul(matrix, flat, out=out)


def few_long_lines(index: Array, n: int, shape: Sequence[int], position: int) -> bool:
    """Whether laying out the blocks would cost more than they save."""
    return len(index) + n > _LONG_LINE and math.prod(shape) <= _FEW_LINES * shape[position]


def apply_tap_by_tap(index: Array, n: int, values: Array, array: Array, position: int, transpose: bool) -> Array:
    """The same product as `Bands.apply`, without a matrix."""
    lines = np.moveaxis(array, position, -1)
    flat = lines.reshape(-1, lines.shape[-1])
    if transpose:
        result = np.array([np.bincount(index.ravel(), (values * line[:, None]).ravel(), n) for line in flat])
    else:
        result = np.einsum("lmk,mk->lm", flat.take(index, axis=1), values)
    return np.moveaxis(result.reshape(*lines.shape[:-1], -1), -1, position)
