"""Paddle-Lite's nearest kernels, emulated: the FPGA's on flat float16 memory, and x86's in float32."""

from typing import ClassVar

import numpy as np

from conformance.backends.base import require
from conformance.backends.emulated.device import (
    Array,
    Call,
    Emulator,
    enforce,
    scaled_extent,
    spatial_extents,
    unwritten,
)
from conformance.cases.model import Case


class _Lite(Emulator):
    layout: ClassVar[str]

    def call_for(self, case: Case) -> Call:
        call = super().call_for(case)
        enforce(3 <= len(case.shape) <= 5, f"interpolate takes no input of rank {len(case.shape)}")
        require(len(case.shape) == 4, "it takes rank 4 only")
        require(case.layout == self.layout, f"it is registered for {self.layout} only")
        scales = np.array([] if call.size_tensor else call.scale_tensor or call.scale or [])
        require(len(np.unique(scales)) <= 1, "it takes one scale for both axes")
        return call

    def _sizes(self, x: Array, call: Call) -> tuple[list[int], float | None]:
        size, scale = call.size_tensor, None
        if not size:
            given = (call.scale_tensor or call.scale or [0.0])[0]
            scale = given if given > 0 else None
            scaled = [scaled_extent(n, scale) for n in spatial_extents(x, call.layout)] if scale else None
            size = call.out_size or scaled or call.out_attr or [-1, -1]
        # Wrong on purpose: a size of 0 is accepted.
        enforce(len(size) >= 2 and min(size) >= 0, f"no output has the size {list(size)}")
        return list(size[:2]), scale

    @np.errstate(all="ignore")
    def _nearest_index(self, n: int, m: int, scale: float | None, align_corners: bool) -> Array:
        i = np.arange(m, dtype=np.float32)
        position: Array
        if align_corners:
            # An extent of 1 divides by zero, and the NaN converts to index 0, as on ARM.
            position = np.nan_to_num((np.float32(n - 1) / np.float32(m - 1) * i).astype(np.float64) + 0.5)
        elif scale and not self.has("ratio-ignores-scale"):
            position = np.float32(1 / scale) * i
        else:  # wrong on purpose: the ratio is n/m whatever the scale
            position = np.float32(n) / np.float32(m) * i
        index: Array = np.minimum(position.astype(np.int64), n - 1)
        return index

    def _indices(self, x: Array, call: Call) -> list[Array]:
        size, scale = self._sizes(x, call)
        extents = spatial_extents(x, call.layout)
        scale = None if tuple(size) == extents else scale
        return [self._nearest_index(n, m, scale, call.align_corners) for n, m in zip(extents, size, strict=True)]


class Fpga(_Lite):
    name, version, device = "fpga", "2019", "emulated Paddle-Lite FPGA"
    dtypes, layout = ("float16",), "NHWC"
    faults = ("row-offset", "batch-offset", "empty-bilinear", "ratio-ignores-scale")

    def interpolate(self, x: Array, call: Call) -> Array:
        rows, columns = self._indices(x, call)
        (batch, in_h, in_w, channels), out_h, out_w = x.shape, len(rows), len(columns)
        memory = unwritten([batch * out_h * out_w * channels], x.dtype)
        if call.method == "nearest":
            # Wrong on purpose: these two offsets count pixels, and lack the channel count.
            per_image = 1 if self.has("batch-offset") else channels
            per_row = 1 if self.has("row-offset") and not call.align_corners else channels
            image, h, w, c = np.ogrid[:batch, :out_h, :out_w, :channels]
            source = image * in_h * in_w * per_image + (rows[h] * in_w + columns[w]) * channels + c
            destination = image * out_h * out_w * per_image + h * out_w * per_row + w * channels + c
            memory.put(destination, x.ravel()[source])  # in order, so that a later row overwrites
        else:  # wrong on purpose: bilinear is registered, and its body is commented out
            require(self.has("empty-bilinear"), "no bilinear")
        return memory.reshape(batch, out_h, out_w, channels)


class X86(_Lite):
    name, version, device = "x86", "2.12", "emulated Paddle-Lite x86"
    dtypes, layout = ("float32",), "NCHW"
    faults = ("ratio-ignores-scale",)

    def interpolate(self, x: Array, call: Call) -> Array:
        require(call.method == "nearest", "nearest only")
        rows, columns = self._indices(x, call)
        return x[:, :, rows[:, None], columns]
