"""A model of the Ascend primitives. Every elementwise result is rounded to the tensor's type."""

import math
from collections.abc import Sequence

import numpy as np

from conformance.backends.emulated.device import Array, PrimitiveError


def arange(count: int, dtype: np.dtype[np.generic]) -> Array:
    return np.arange(count, dtype=np.float32).astype(dtype)


def adds(tensor: Array, scalar: float) -> Array:
    result: Array = tensor + tensor.dtype.type(scalar)
    return result


def muls(tensor: Array, scalar: float) -> Array:
    result: Array = tensor * tensor.dtype.type(scalar)
    return result


def cast_to_int(tensor: Array) -> Array:
    return np.nan_to_num(tensor.astype(np.float64), posinf=2**31 - 1).astype(np.int64)


def _check_indices(primitive: str, index: Array, extent: int) -> None:
    if (beyond := index[(index < 0) | (index >= extent)]).size:
        raise PrimitiveError(f"{primitive}: index {beyond[0]} outside an axis of {extent}")


def gather(tensor: Array, index: Array, axis: int) -> Array:
    _check_indices("GatherV2D", index, tensor.shape[axis])
    return tensor.take(index, axis)


def reduce_sum(terms: Sequence[Array]) -> Array:
    """Left to right in float32, rounded once."""
    total = terms[0].astype(np.float32)
    for term in terms[1:]:
        total += term
    return total.astype(terms[0].dtype)


def scatter_add(updates: Array, index: Array, extent: int) -> Array:
    """Adds the rows of `updates` to a zero tensor one by one, in the tensor's type."""
    _check_indices("TensorScatterAdd", index, extent)
    result = np.zeros((extent, *updates.shape[1:]), updates.dtype)
    np.add.at(result, index, updates)
    return result


def _nearest_index(count: int, ratio: np.float32, extent: int) -> Array:
    index: Array = np.minimum((np.arange(count, dtype=np.float32) * ratio).astype(np.int64), extent - 1)
    return index


def resize_nearest(x: Array, size: Sequence[int], ratios: Sequence[np.float32]) -> Array:
    rows, columns = map(_nearest_index, size, ratios, x.shape[2:])
    return x[:, :, rows[:, None], columns]


def resize_nearest_gradient(dy: Array, extents: Sequence[int], ratios: Sequence[np.float32]) -> Array:
    rows, columns = map(_nearest_index, dy.shape[2:], ratios, extents)
    total = np.zeros((math.prod(extents), *dy.shape[:2]), np.float32)
    updates = np.moveaxis(dy.reshape(*dy.shape[:2], -1), 2, 0).astype(np.float32)
    np.add.at(total, (rows[:, None] * extents[1] + columns).ravel(), updates)
    return np.moveaxis(total, 0, 2).reshape(*dy.shape[:2], *extents).astype(dy.dtype)


def reshape(x: Array, shape: Sequence[int]) -> Array:
    if min(shape, default=0) < 0:
        raise PrimitiveError("Reshape: negative extent")
    if math.prod(shape) != x.size:
        raise PrimitiveError("Reshape: element counts differ")
    return x.reshape(shape).copy()
