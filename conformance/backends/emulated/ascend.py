"""A model of the Ascend primitives that the NPU kernels call.

Every elementwise result is rounded to the tensor's type. NumPy's operators do the same, so they stand for Mul, Sub
and AddV2.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from conformance.backends.emulated.device import INT32_MAX, Array, PrimitiveError, add_rows

# `resize_nearest` or its gradient: from a tensor, its layout, the result's size and the ratios to the result.
NearestPrimitive = Callable[[Array, str, Sequence[int], Sequence[np.float32]], Array]


def arange(count: int, dtype: np.dtype[np.generic]) -> Array:
    """Range, which counts in float32, and then Cast."""
    return np.arange(count, dtype=np.float32).astype(dtype)


def add_scalar(tensor: Array, scalar: float) -> Array:
    """Adds. It rounds the scalar to the tensor's type first."""
    result: Array = tensor + tensor.dtype.type(scalar)
    return result


def multiply_by_scalar(tensor: Array, scalar: float) -> Array:
    """Muls. It rounds the scalar to the tensor's type first."""
    result: Array = tensor * tensor.dtype.type(scalar)
    return result


def cast_to_int(tensor: Array) -> Array:
    """Cast. A NaN becomes 0, and infinity the largest int32."""
    finite = np.nan_to_num(tensor.astype(np.float64), posinf=INT32_MAX)
    return finite.astype(np.int64)


def gather(tensor: Array, index: Array, axis: int) -> Array:
    _check_indices("GatherV2D", index, tensor.shape[axis])
    return tensor.take(index, axis)


def reduce_sum(terms: Sequence[Array]) -> Array:
    """ReduceSumD. It adds left to right in float32, and rounds once."""
    total = terms[0].astype(np.float32)
    for term in terms[1:]:
        total += term
    return total.astype(terms[0].dtype)


def scatter_add(updates: Array, index: Array, extent: int) -> Array:
    """Adds the rows of `updates` to a zero tensor one by one, in the tensor's type."""
    _check_indices("TensorScatterAdd", index, extent)
    result = np.zeros((extent, *updates.shape[1:]), updates.dtype)
    add_rows(result, index, updates)
    return result


def resize_nearest(x: Array, layout: str, size: Sequence[int], ratios: Sequence[np.float32]) -> Array:
    _check_layout("ResizeNearestNeighborV2", layout)
    rows, columns = map(_nearest_index, x.shape[2:], size, ratios)
    return x[:, :, rows[:, None], columns]


def resize_nearest_gradient(dy: Array, layout: str, extents: Sequence[int], ratios: Sequence[np.float32]) -> Array:
    """Sums in float32, and rounds once."""
    _check_layout("ResizeNearestNeighborV2Grad", layout)
    batch, channels = dy.shape[:2]
    height, width = extents
    rows, columns = map(_nearest_index, extents, dy.shape[2:], ratios)
    source_pixels = (rows[:, None] * width + columns).ravel()

    # With the pixels on the first axis, one scatter serves every image and channel.
    updates = np.moveaxis(dy.reshape(batch, channels, -1), 2, 0)
    total = np.zeros((height * width, batch, channels), np.float32)
    add_rows(total, source_pixels, updates.astype(np.float32))
    dx = np.moveaxis(total, 0, 2).reshape(batch, channels, height, width)
    return dx.astype(dy.dtype)


def reshape(x: Array, shape: Sequence[int]) -> Array:
    if any(extent < 0 for extent in shape):
        raise PrimitiveError("Reshape: negative extent")
    if math.prod(shape) != x.size:
        raise PrimitiveError("Reshape: element counts differ")
    return x.reshape(shape).copy()


def _nearest_index(in_extent: int, out_extent: int, ratio: np.float32) -> Array:
    coordinates = np.arange(out_extent, dtype=np.float32) * ratio
    index: Array = np.minimum(coordinates.astype(np.int64), in_extent - 1)
    return index


def _check_indices(primitive: str, index: Array, extent: int) -> None:
    outside = index[(index < 0) | (index >= extent)]
    if outside.size:
        raise PrimitiveError(f"{primitive}: index {outside[0]} outside an axis of {extent}")


def _check_layout(primitive: str, layout: str) -> None:
    """Paddle describes the tensor to the primitive as NCHW, whatever layout it has."""
    if layout != "NCHW":
        raise PrimitiveError(f"{primitive}: NHWC tensor described as NCHW")
