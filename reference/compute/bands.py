"""Taps as a banded matrix, applied along one axis at a cost linear in the output."""

import math

import numpy as np

from reference.names import Array

_LARGEST_SINGLE_BLOCK = 2**14  # in cells
_BLOCK_ROWS = 32
_SMALL_ARRAY = 4096  # in elements: below this, flattening the array costs more than it saves
_FEW_LINES = 4
_LONG_LINE = 1024  # n + m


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
            self.rows = min(_BLOCK_ROWS, self.m)
            first_rows = np.arange(0, self.m, self.rows)
            lowest = np.minimum.reduceat(index.min(axis=1), first_rows)
            highest = np.maximum.reduceat(index.max(axis=1), first_rows)
            self.width = int((highest - lowest).max()) + 1
            first_columns = np.minimum(lowest, n - self.width)  # no block may reach past the last column
            self.first_columns = first_columns.tolist()
            columns = index - np.repeat(first_columns, self.rows)[: self.m, None]
        self.dense = self.rows == self.m and self.width == n
        self._cells = (columns + self.width * np.arange(self.m)[:, None]).ravel()

    def matrix(self, values: Array) -> Array:
        """One value per tap, laid out in blocks. Taps that share an index add up."""
        return np.bincount(self._cells, values.ravel(), self.m * self.width).reshape(self.m, self.width)

    def apply(self, matrix: Array, array: Array, position: int, transpose: bool) -> Array:
        """Multiplies axis `position` of a finite array by the matrix, or by its transpose."""
        if self.dense and array.size < _SMALL_ARRAY and position >= array.ndim - 2:  # the commonest case, in one call
            if position == array.ndim - 1:
                return array @ (matrix if transpose else matrix.T)
            return (matrix.T if transpose else matrix) @ array
        before, extent, after = array.shape[:position], array.shape[position], array.shape[position + 1 :]
        flat = array.reshape((-1, extent, math.prod(after)) if after else (-1, extent))
        if self.dense:
            result = _multiply(matrix.T if transpose else matrix, flat)
        else:
            result = np.zeros((len(flat), self.n if transpose else self.m, *flat.shape[2:]))
            for block, first in enumerate(self.first_columns):
                rows = slice(block * self.rows, (block + 1) * self.rows)
                columns = slice(first, first + self.width)
                if transpose:
                    result[:, columns] += _multiply(matrix[rows].T, flat[:, rows])
                else:
                    result[:, rows] = _multiply(matrix[rows], flat[:, columns])
        return result.reshape((*before, -1, *after))


def _multiply(matrix: Array, flat: Array) -> Array:
    return flat @ matrix.T if flat.ndim == 2 else matrix @ flat


def few_long_lines(index: Array, n: int, lines: int) -> bool:
    """Whether laying out the blocks would cost more than they save."""
    return lines <= _FEW_LINES and len(index) + n > _LONG_LINE


def apply_tap_by_tap(index: Array, n: int, values: Array, array: Array, position: int, transpose: bool) -> Array:
    """The same product as `Bands.apply`, without a matrix."""
    lines = np.moveaxis(array, position, -1)
    flat = lines.reshape(-1, lines.shape[-1])
    if transpose:
        result = np.array([np.bincount(index.ravel(), (values * line[:, None]).ravel(), n) for line in flat])
    else:
        result = np.einsum("lmk,mk->lm", flat.take(index, axis=1), values)
    return np.moveaxis(result.reshape(*lines.shape[:-1], -1), -1, position)
