"""What depth_to_space and space_to_depth mean. Each is the inverse of the other, and so also its gradient.

Both relate a deep tensor, N × C·b² × H × W, to a wide one, N × C × H·b × W·b, where b is the block:

    wide[n, c, h·b + row, w·b + column] = deep[n, k, h, w]

    DCR:  k = (row·b + column)·C + c
    CRD:  k = (c·b + row)·b + column
"""

import operator
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from reference.names import Array, canonical_layout, channels_first, check_choice, in_layout

# What each tensor's elements are indexed by, the slowest first.
_WIDE_AXES = ("n", "c", "h", "row", "w", "column")
_DEEP_AXES = {
    "DCR": ("n", "row", "column", "c", "h", "w"),
    "CRD": ("n", "c", "row", "column", "h", "w"),
}
ORDERS = tuple(_DEEP_AXES)


def _check(shape: Sequence[int], block: int) -> None:
    if len(shape) != 4:
        raise ValueError(f"the input must have 4 axes, not {len(shape)}")
    if block < 1:
        raise ValueError(f"the block must be at least 1, not {block}")


def wide_shape(deep: Sequence[int], block: int) -> tuple[int, ...]:
    """That of the output of depth_to_space. Both shapes are N, C, H, W."""
    _check(deep, block)
    images, channels, height, width = deep
    if channels % block**2:
        raise ValueError(f"the number of channels, {channels}, is not a multiple of {block} × {block}")
    return images, channels // block**2, height * block, width * block


def deep_shape(wide: Sequence[int], block: int) -> tuple[int, ...]:
    """That of the output of space_to_depth. Both shapes are N, C, H, W."""
    _check(wide, block)
    images, channels, height, width = wide
    if height % block or width % block:
        raise ValueError(f"the height and the width, {height} and {width}, are not both multiples of {block}")
    return images, channels * block**2, height // block, width // block


def depth_to_space(x: ArrayLike, block: int, *, order: str = "DCR", layout: str = "NCHW") -> Array:
    """Spreads each pixel's channels over `block` × `block` pixels. The result is a new array of x's type and layout.

    TensorFlow's depth_to_space has the order DCR, and torch's pixel_shuffle has CRD.
    """
    block, deep_axes, layout = _read(block, order, layout)
    deep = channels_first(np.asarray(x), layout)
    shape = wide_shape(deep.shape, block)
    wide = _rearranged(deep, _extents(shape, block), deep_axes, _WIDE_AXES).reshape(shape)
    return np.array(in_layout(wide, layout), order="C")


def space_to_depth(x: ArrayLike, block: int, *, order: str = "DCR", layout: str = "NCHW") -> Array:
    """Gathers `block` × `block` pixels into the channels of one. The result is a new array of x's type and layout.

    TensorFlow's space_to_depth has the order DCR, and torch's pixel_unshuffle has CRD.
    """
    block, deep_axes, layout = _read(block, order, layout)
    wide = channels_first(np.asarray(x), layout)
    shape = deep_shape(wide.shape, block)
    deep = _rearranged(wide, _extents(wide.shape, block), _WIDE_AXES, deep_axes).reshape(shape)
    return np.array(in_layout(deep, layout), order="C")


def _read(block: int, order: str, layout: str) -> tuple[int, tuple[str, ...], str]:
    if isinstance(block, bool) or not hasattr(block, "__index__"):
        raise TypeError(f"the block must be one integer, not {block!r}")
    check_choice("order", order, ORDERS)
    return operator.index(block), _DEEP_AXES[order], canonical_layout(layout)


def _extents(wide: Sequence[int], block: int) -> dict[str, int]:
    images, channels, height, width = wide
    return {"n": images, "c": channels, "h": height // block, "w": width // block, "row": block, "column": block}


def _rearranged(array: Array, extents: dict[str, int], before: Sequence[str], after: Sequence[str]) -> Array:
    split = array.reshape([extents[axis] for axis in before])
    return split.transpose([before.index(axis) for axis in after])
