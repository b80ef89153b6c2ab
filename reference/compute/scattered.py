"""Taps at scattered points, applied quickly. Arrays are pixels × channels, or points × channels."""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np

from reference.names import Array


def as_rows(array: Array) -> Array:
    """From N, C and spatial extents, to float64."""
    return np.moveaxis(array, 1, -1).astype(np.float64, order="C").reshape(-1, array.shape[1])


def from_rows(rows: Array, shape: Sequence[int]) -> Array:
    images, channels, *extents = shape
    return np.moveaxis(rows.reshape(images, *extents, channels), -1, 1)


def crossed(one: Array, other: Array) -> Array:
    """For each point, the product of each tap of one axis with each of the next."""
    products: Array = one[:, :, None] * other[:, None, :]
    return products.reshape(len(one), -1)


def all_crossed(axes: Sequence[Array]) -> Array:
    return reduce(crossed, axes)


class Stencil:
    """Which pixels some points read. It gathers from them or, `transposed`, scatters to them."""

    def __init__(self, shape: Sequence[int], images: Array, indices: Sequence[Array], transposed: bool) -> None:
        """`indices` are points × taps, for each axis."""
        self._pixels = shape[0] * math.prod(shape[2:])
        self._transposed = transposed
        rows = images[:, None]
        for index, extent in zip(indices, shape[2:], strict=True):
            rows = (rows[:, :, None] * extent + index[:, None, :]).reshape(len(images), -1)
        self.rows = rows  # points × taps

    def apply(self, weights: Sequence[Array], values: Array) -> list[Array]:
        """The weighted sums, for each of several sets of weights."""
        if not self._transposed:
            return list(np.matmul(np.stack(weights, 1), values[self.rows]).swapaxes(0, 1))
        channels = values.shape[1]
        targets = (self.rows[:, :, None] * channels + np.arange(channels)).ravel()
        products = ((weight[:, :, None] * values[:, None, :]).ravel() for weight in weights)
        return [np.bincount(targets, terms, self._pixels * channels).reshape(-1, channels) for terms in products]
