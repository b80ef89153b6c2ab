"""Paddle's interpolate operator: its align flags and size sources, resolved to a meaning."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from reference.names import Method


class PaddleCall(NamedTuple):
    """A call as written. Each size source has one value per spatial axis, or is absent."""

    align_corners: bool = False
    align_mode: int = 0
    size: tuple[int, ...] | None = None
    scale: tuple[Fraction, ...] | None = None
    out_size: tuple[int, ...] | None = None
    size_tensor: tuple[int, ...] | None = None
    scale_tensor: tuple[Fraction, ...] | None = None


class Sizing(NamedTuple):
    size: tuple[int, ...]
    scale: tuple[Fraction, ...] | None  # None: the ratio comes from the sizes
    scaled: bool  # the size is the product of a scale


def resolve_method(mode: str, call: PaddleCall) -> Method:
    if mode == "nearest":
        if call.align_corners:
            return Method(mode, "align_corners", "round_prefer_ceil")
        return Method(mode, "asymmetric", "floor")
    if call.align_corners:
        return Method(mode, "align_corners")
    return Method(mode, "pytorch_half_pixel" if call.align_mode == 0 else "asymmetric")


def resolve_sizing(extents: tuple[int, ...], call: PaddleCall) -> Sizing:
    # A scale is read beside out_size, but not beside size_tensor.
    scale = None if call.size_tensor else call.scale_tensor or call.scale
    size = call.size_tensor or call.out_size
    scaled = False
    if not size and scale:
        size = tuple(int(np.float32(n) * np.float32(float(s))) for n, s in zip(extents, scale, strict=True))
        scaled = True
    size = size or call.size
    if not size:
        raise ValueError("one of size, scale, out_size, size_tensor and scale_tensor is required")
    if size == extents:  # the operator copies its input, whatever the scale
        return Sizing(size, None, False)
    return Sizing(size, scale, scaled)
