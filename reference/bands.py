"""Taps as a banded matrix, applied along one axis at a cost linear in the output."""

import math

import numpy as np

from reference.names import Array

_DENSE_LIMIT = 2**14
_BLOCK_ROWS = 32


class Bands:
    """The layout of an m×n matrix as dense blocks of rows, each over the columns that it touches."""

    def __init__(self, index: Array, n: int) -> None:
        self.m, self.n = len(index), n
        if self.m * n <= _DENSE_LIMIT:
            self.rows, self.width, self.firsts = self.m, n, [0]
            columns = index
        else:
            self.rows = min(_BLOCK_ROWS, self.m)
            starts = np.arange(0, self.m, self.rows)
            lows = np.minimum.reduceat(index.min(axis=1), starts)
            self.width = int((np.maximum.reduceat(index.max(axis=1), starts) - lows).max()) + 1
            lows = np.minimum(lows, n - self.width)
            self.firsts = lows.tolist()
            columns = index - np.repeat(lows, self.rows)[: self.m, None]
        self.whole = self.rows == self.m and self.width == n
        self._cells = (columns + self.width * np.arange(self.m)[:, None]).ravel()

    def matrix(self, values: Array) -> Array:
        """One value per tap, laid out in blocks. Taps that share an index add up."""
        return np.bincount(self._cells, values.ravel(), self.m * self.width).reshape(self.m, self.width)

    def apply(self, matrix: Array, array: Array, position: int, transpose: bool) -> Array:
        """Multiplies axis `position` of a finite array by the matrix, or by its transpose."""
        if self.whole and array.size < 4096 and position >= array.ndim - 2:  # the commonest case, in one call
            if position == array.ndim - 1:
                return array @ (matrix if transpose else matrix.T)
            return (matrix.T if transpose else matrix) @ array
        before, extent, after = array.shape[:position], array.shape[position], array.shape[position + 1 :]
        flat = array.reshape((-1, extent, math.prod(after)) if after else (-1, extent))
        if self.whole:
            result = _multiply(matrix.T if transpose else matrix, flat)
        else:
            result = np.zeros((len(flat), self.n if transpose else self.m, *flat.shape[2:]))
            for block, first in enumerate(self.firsts):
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
    return lines <= 4 and len(index) + n > 1024


def apply_tap_by_tap(index: Array, n: int, values: Array, array: Array, position: int, transpose: bool) -> Array:
    lines = np.moveaxis(array, position, -1)
    flat = lines.reshape(-1, lines.shape[-1])
    if transpose:
        result = np.array([np.bincount(index.ravel(), (values * line[:, None]).ravel(), n) for line in flat])
    else:
        result = np.einsum("lmk,mk->lm", flat.take(index, axis=1), values)
    return np.moveaxis(result.reshape(*lines.shape[:-1], -1), -1, position)
