"""The emulated Ascend NPU: interpolate_v2, with bilinear decomposed into primitives."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conformance.backends.base import require
from conformance.backends.emulated import ascend, npu_reshape
from conformance.backends.emulated.device import (
    Array,
    Call,
    Emulator,
    PrimitiveError,
    enforce,
    scaled_extent,
    spatial_extents,
    unwritten,
    with_extents,
)
from conformance.cases.model import Case


class Neighbours(NamedTuple):
    """Along one axis: the lower and the upper index, and their coefficients shaped to broadcast."""

    axis: int
    indices: tuple[Array, Array]
    coefficients: tuple[Array, Array]


class Npu(Emulator):
    name, version, device = "npu", "2021", "emulated Ascend NPU"
    dtypes = ("float32", "float16")
    faults = (
        "half-coordinates",
        "unclamped-index",
        "half-sums",
        "nearest-ignores-scale",
        "out-size-drops-scale",
        "channels-last-nearest",
    )

    def forward(self, case: Case, x: Array) -> Array:
        return npu_reshape.forward(case, x) if case.op == "reshape" else super().forward(case, x)

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        return npu_reshape.backward(case, x, dy) if case.op == "reshape" else super().backward(case, x, dy)

    @np.errstate(all="ignore")
    def interpolate(self, x: Array, call: Call) -> Array:
        size, scales = self._sizes(x, call)
        enforce(min(size) > 0, f"the output size {size} must be positive")
        extents = spatial_extents(x, call.layout)
        if size == extents:
            return x.copy()
        if call.method == "nearest":
            planes = self._as_channels_first(x, call, "ResizeNearestNeighborV2")
            y = ascend.resize_nearest(planes, size, self._nearest_ratios(extents, size, scales))
            return y if call.layout == "NCHW" else np.moveaxis(y, 1, 3)
        if call.method != "bilinear":  # no branch takes it, so the output stays unwritten
            return unwritten(with_extents(x, call.layout, size), x.dtype)

        h, w = self._neighbours(x, call, size, scales)
        terms = []
        for rows, row_coefficient in zip(h.indices, h.coefficients, strict=True):
            weighted = ascend.gather(x, rows, h.axis) * row_coefficient
            for columns, column_coefficient in zip(w.indices, w.coefficients, strict=True):
                terms.append(ascend.gather(weighted, columns, w.axis) * column_coefficient)
        return ascend.reduce_sum(terms)

    @np.errstate(all="ignore")
    def interpolate_gradient(self, x: Array, dy: Array, call: Call) -> Array:
        size, scales = self._sizes(x, call)
        extents = spatial_extents(x, call.layout)
        if size == extents:
            return dy.copy()
        enforce(size == spatial_extents(dy, call.layout), f"dy does not have the output size {size}")
        if call.method == "nearest":
            planes = self._as_channels_first(dy, call, "ResizeNearestNeighborV2Grad")
            dx = ascend.resize_nearest_gradient(planes, extents, self._nearest_ratios(extents, size, scales))
            return dx if call.layout == "NCHW" else np.moveaxis(dx, 1, 3)
        if call.method != "bilinear":
            return unwritten(x.shape, x.dtype)

        # Wrong on purpose: long sums are kept in the tensor's type.
        gradient = dy if self.has("half-sums") else dy.astype(np.float32)
        for along in reversed(self._neighbours(x, call, size, scales)):
            lower, upper = (
                ascend.scatter_add(np.swapaxes(gradient * coefficient, 0, along.axis), index, x.shape[along.axis])
                for index, coefficient in zip(along.indices, along.coefficients, strict=True)
            )
            gradient = np.swapaxes(lower + upper, 0, along.axis)
        return gradient.astype(x.dtype)

    def _sizes(self, x: Array, call: Call) -> tuple[tuple[int, ...], Sequence[float] | None]:
        enforce(3 <= x.ndim <= 5, f"interpolate takes no input of rank {x.ndim}")
        require(x.ndim == 4, "it takes rank 4 only")
        require(not call.align_corners, "it refuses align_corners")
        size, scales = call.size_tensor or call.out_size, None
        # Wrong on purpose: the operator also reads a scale beside out_size.
        if not size or not (call.size_tensor or self.has("out-size-drops-scale")):
            if call.scale_tensor:
                scales = [*call.scale_tensor, *call.scale_tensor][:2]
            elif call.scale and len(call.scale) > 1:  # an attribute of one element is ignored
                scales = list(call.scale[:2])
        if scales:
            enforce(all(scale > 0 for scale in scales), f"the scales {scales} must be positive")
            size = size or list(map(scaled_extent, spatial_extents(x, call.layout), scales))
        size = size or call.out_attr or (-1, -1)
        enforce(len(size) >= 2, "the size needs a height and a width")
        return tuple(size[:2]), scales

    def _as_channels_first(self, tensor: Array, call: Call, primitive: str) -> Array:
        if call.layout == "NCHW":
            return tensor
        if self.has("channels-last-nearest"):
            raise PrimitiveError(f"{primitive}: NHWC tensor described as NCHW")
        return np.moveaxis(tensor, 3, 1)

    def _nearest_ratios(
        self, extents: Sequence[int], size: Sequence[int], scales: Sequence[float] | None
    ) -> list[np.float32]:
        # Wrong on purpose: the primitive is given only the sizes.
        if scales and not self.has("nearest-ignores-scale"):
            return [np.float32(1) / np.float32(scale) for scale in scales]
        return [np.float32(n) / np.float32(m) for n, m in zip(extents, size, strict=True)]

    def _neighbours(
        self, x: Array, call: Call, size: Sequence[int], scales: Sequence[float] | None
    ) -> list[Neighbours]:
        result = []
        for which, axis in enumerate((2, 3) if call.layout == "NCHW" else (1, 2)):
            n, m = x.shape[axis], size[which]
            ratio = np.float32(1) / np.float32(scales[which]) if scales else np.float32(n) / np.float32(m)
            ratio *= np.float32(m > 1)
            # Wrong on purpose: the coordinates have the tensor's type.
            coordinate = ascend.arange(m, x.dtype if self.has("half-coordinates") else np.dtype(np.float32))
            if call.align_mode == 0:
                coordinate = ascend.adds(ascend.muls(ascend.adds(coordinate, 0.5), float(ratio)), -0.5)
            else:
                coordinate = ascend.muls(coordinate, float(ratio))
            coordinate = np.maximum(coordinate, 0)
            floor = np.floor(coordinate)
            lower = ascend.cast_to_int(floor)
            if not self.has("unclamped-index"):  # the kernel clamps only the upper index
                lower = np.minimum(lower, n - 1)
            fraction = (coordinate - floor).astype(x.dtype).reshape(-1, *[1] * (3 - axis))
            result.append(Neighbours(axis, (lower, np.minimum(lower + 1, n - 1)), (1 - fraction, fraction)))
        return result
