"""Paddle's interpolate operator: its align flags and size sources, resolved to a meaning."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from reference.operators.resize import Method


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
    """The size comes from the first that is given of size_tensor, out_size, scale_tensor, scale and size."""
    scale = call.scale_tensor or call.scale
    if call.size_tensor:
        sizing = Sizing(call.size_tensor, None, scaled=False)
    elif call.out_size:  # a scale beside it still drives the coordinates
        sizing = Sizing(call.out_size, scale, scaled=False)
    elif scale:
        sizing = Sizing(_scaled_in_float32(extents, scale), scale, scaled=True)
    elif call.size:
        sizing = Sizing(call.size, None, scaled=False)
    else:
        raise ValueError("one of size, scale, out_size, size_tensor and scale_tensor is required")

    if sizing.size == extents:  # the operator copies its input, whatever the scale
        return Sizing(sizing.size, None, scaled=False)
    return sizing


def _scaled_in_float32(extents: tuple[int, ...], scale: tuple[Fraction, ...]) -> tuple[int, ...]:
    return tuple(int(np.float32(n) * np.float32(float(factor))) for n, factor in zip(extents, scale, strict=True))
