"""The emulated Cambricon MLU: interpolate_v2 as transposes around CNNL."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conformance.backends.base import require
from conformance.backends.emulated import cnnl
from conformance.backends.emulated.device import (
    Array,
    Call,
    Emulator,
    enforce,
    scaled_extent,
    spatial_extents,
)


class Mlu(Emulator):
    name, version, device = "mlu", "2022", "emulated Cambricon MLU"
    dtypes = ("float32", "float16")
    faults = ("gradient-not-centred", "nearest-centred", "scale-not-passed", "unit-extent-centred")

    @np.errstate(all="ignore")
    def interpolate(self, x: Array, call: Call) -> Array:
        enforce(3 <= x.ndim <= 5, f"interpolate takes no input of rank {x.ndim}")
        require(x.ndim >= 4, "it takes ranks 4 and 5 only")
        extents = spatial_extents(x, call.layout)
        size, scales = _sizes(extents, call, forward=True)
        enforce(min(size) > 0, f"the output size {size} must be positive")
        require(x.ndim == 4 or call.method == "trilinear", "at rank 5 it has trilinear only")
        if size == extents:
            return x.copy()
        settings = self._settings(call, size, scales, centred=call.align_mode != 1)
        return _from_channels_last(cnnl.interp(_to_channels_last(x, call), size, settings), call)

    @np.errstate(all="ignore")
    def interpolate_gradient(self, x: Array, dy: Array, call: Call) -> Array:
        enforce(3 <= dy.ndim <= 5, f"interpolate takes no input of rank {dy.ndim}")
        require(dy.ndim == 4, "the gradient takes rank 4 only")
        extents = spatial_extents(x, call.layout)
        size, scales = _sizes(extents, call, forward=False)
        if size == extents:
            return dy.copy()
        enforce(size == spatial_extents(dy, call.layout), f"dy does not have the output size {size}")
        # Wrong on purpose: the kernel works the flag out and then overwrites it with 0.
        centred = call.align_mode != 1 and not self.has("gradient-not-centred")
        settings = self._settings(call, size, scales, centred)
        return _from_channels_last(cnnl.interp_backward(_to_channels_last(dy, call), extents, settings), call)

    def _settings(
        self, call: Call, size: Sequence[int], scales: Sequence[float] | None, centred: bool
    ) -> cnnl.Settings:
        nearest = call.method == "nearest"
        # Wrong on purpose: the operator's nearest ignores align_mode.
        centred = centred and not call.align_corners and (not nearest or self.has("nearest-centred"))
        # Wrong on purpose: CNNL sees only the shapes, so it knows neither the scale nor the rule for extent 1.
        ratios: list[float | None] = [None] * len(size)
        if scales and not self.has("scale-not-passed"):
            ratios = [1 / scale for scale in scales]
        if not self.has("unit-extent-centred"):
            ratios = [0 if m == 1 else ratio for m, ratio in zip(size, ratios, strict=True)]
        return cnnl.Settings(nearest, call.align_corners, centred, ratios)


def _sizes(extents: Sequence[int], call: Call, forward: bool) -> tuple[tuple[int, ...], Sequence[float] | None]:
    rank = len(extents)

    def read(values: Sequence[Any]) -> list[Any]:
        # Given three values at rank 4, the forward takes the last two and the gradient the first two.
        enforce(len(values) >= rank, f"{rank} values are needed, not {list(values)}")
        return list(values[:3][-rank:] if forward else values[:rank])

    if call.size_tensor:
        return tuple(read(call.size_tensor)), None
    size, scales = call.out_attr or [-1] * rank, None
    if call.scale_tensor:
        scales = read(list(call.scale_tensor) * (3 if len(call.scale_tensor) == 1 else 1))
    elif call.scale and len(call.scale) > 1:
        scales = read(call.scale)
    if scales:
        enforce(all(scale > 0 for scale in scales), f"the scales {scales} must be positive")
        size = list(map(scaled_extent, extents, scales))
    return tuple(read(call.out_size or size)), scales


def _to_channels_last(tensor: Array, call: Call) -> Array:
    return np.moveaxis(tensor, 1, -1) if call.layout == "NCHW" else tensor


def _from_channels_last(tensor: Array, call: Call) -> Array:
    return np.ascontiguousarray(np.moveaxis(tensor, -1, 1) if call.layout == "NCHW" else tensor)
