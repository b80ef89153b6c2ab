"""The emulator of the Ascend NPU's interpolate_v2: nearest is one primitive, and bilinear is built from many.

Upstream: PaddlePaddle/Paddle, paddle/fluid/operators/interpolate_v2_op_npu.cc
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conformance.backends.emulated import ascend, npu_reshape
from conformance.backends.emulated.device import (
    RANK_2D,
    Array,
    Call,
    Emulator,
    ResizedAxis,
    along_first_axis,
    enforce,
    enforce_operator_rank,
    enforce_positive_scales,
    output_shape,
    output_size,
    requested_size,
    resized_axes,
    spatial_extents,
    unwritten,
)
from conformance.cases.model import Case
from conformance.hosts.answers import require


class Neighbour(NamedTuple):
    """For each output along an axis: the input on one side of it, and that input's weight."""

    indices: Array
    weights: Array  # shaped to broadcast along the axis


class Npu(Emulator):
    name = "npu"
    version = "2021"
    device = "emulated Ascend NPU"
    dtypes = ("float32", "float16")

    def screen(self, case: Case) -> None:
        if case.op == "reshape":
            npu_reshape.require_supported(case)
        else:
            super().screen(case)

    def screen_call(self, call: Call, rank: int, backward: bool) -> None:
        _check_call(rank, call)

    def forward(self, case: Case, x: Array, **further: Array) -> Array:
        if case.op == "reshape":
            return npu_reshape.forward(case, x)
        return super().forward(case, x)

    def backward(self, case: Case, x: Array, dy: Array, **further: Array) -> Array:
        if case.op == "reshape":
            return npu_reshape.backward(case, x, dy)
        return super().backward(case, x, dy)

    @np.errstate(all="ignore")
    def interpolate(self, x: Array, call: Call) -> Array:
        _check_call(x.ndim, call)
        axes = self.read_axes(x, call)
        size = output_size(axes)
        enforce(min(size) > 0, f"the output size {size} must be positive")
        if size == spatial_extents(x, call.layout):
            return x.copy()
        if call.method == "nearest":
            return self.run_nearest(ascend.resize_nearest, x, call.layout, size, axes)
        if call.method == "bilinear":
            return self.bilinear(x, axes, call.align_mode)
        # Fault: any other method is accepted, and writes nothing.
        return unwritten(output_shape(x, axes), x.dtype)

    @np.errstate(all="ignore")
    def interpolate_gradient(self, x: Array, dy: Array, call: Call) -> Array:
        _check_call(x.ndim, call)
        axes = self.read_axes(x, call)
        size = output_size(axes)
        extents = spatial_extents(x, call.layout)
        if size == extents:
            return dy.copy()
        enforce(size == spatial_extents(dy, call.layout), f"dy does not have the output size {size}")
        if call.method == "nearest":
            return self.run_nearest(ascend.resize_nearest_gradient, dy, call.layout, extents, axes)
        if call.method == "bilinear":
            return self.bilinear_gradient(x, dy, axes, call.align_mode)
        # Fault: any other method is accepted, and writes nothing.
        return unwritten(x.shape, x.dtype)

    def read_axes(self, x: Array, call: Call) -> list[ResizedAxis]:
        scales = self.read_scales(call)
        if scales:
            enforce_positive_scales(scales)
        size = requested_size(call, spatial_extents(x, call.layout), scales)
        enforce(len(size) >= 2, "the size needs a height and a width")
        # Fault: a third size is ignored, not refused.
        return resized_axes(x, call.layout, size[:2], scales)

    def read_scales(self, call: Call) -> list[float] | None:
        if call.size_tensor:
            return None
        if call.out_size:
            # Fault: the operator still reads the scale here, and takes the ratio from it.
            return None
        if call.scale_tensor:
            if len(call.scale_tensor) == 1:
                return [call.scale_tensor[0], call.scale_tensor[0]]
            return list(call.scale_tensor[:2])
        if call.scale and len(call.scale) > 1:  # an attribute of one element is ignored
            return list(call.scale[:2])
        return None

    def run_nearest(
        self,
        primitive: ascend.NearestPrimitive,
        tensor: Array,
        layout: str,
        result_size: Sequence[int],
        axes: Sequence[ResizedAxis],
    ) -> Array:
        ratios = [self.nearest_ratio(axis) for axis in axes]
        # Fault: an NHWC tensor is not transposed, and the primitive takes it for NCHW.
        return primitive(tensor, layout, result_size, ratios)

    def nearest_ratio(self, axis: ResizedAxis) -> np.float32:
        # Fault: the primitive learns only the extents, so the scale is lost.
        return axis.ratio_of_extents()

    def bilinear(self, x: Array, axes: Sequence[ResizedAxis], align_mode: int) -> Array:
        height, width = axes
        rows = self.neighbours(height, align_mode, x.dtype)
        columns = self.neighbours(width, align_mode, x.dtype)
        corners = []
        for row in rows:
            weighted_rows = ascend.gather(x, row.indices, height.position) * row.weights
            for column in columns:
                corner = ascend.gather(weighted_rows, column.indices, width.position) * column.weights
                corners.append(corner)
        return ascend.reduce_sum(corners)

    def bilinear_gradient(self, x: Array, dy: Array, axes: Sequence[ResizedAxis], align_mode: int) -> Array:
        # Fault: the sums are kept in the type of dy, so a long one stalls in float16.
        gradient = dy
        for axis in reversed(axes):
            lower, upper = self.neighbours(axis, align_mode, x.dtype)
            to_lower = _gather_gradient(gradient * lower.weights, lower.indices, axis)
            to_upper = _gather_gradient(gradient * upper.weights, upper.indices, axis)
            gradient = to_lower + to_upper
        return gradient.astype(x.dtype)

    def neighbours(self, axis: ResizedAxis, align_mode: int, dtype: np.dtype[np.generic]) -> list[Neighbour]:
        """The lower and the upper neighbour."""
        # Fault: the coordinates have the tensor's type, and float16 is too coarse for them.
        coordinates = _bilinear_coordinates(axis, align_mode, dtype)
        floor = np.floor(coordinates)
        lower_index = self.lower_index(floor, axis)
        upper_index = np.minimum(lower_index + 1, axis.in_extent - 1)
        upper_weight = along_first_axis(coordinates - floor, RANK_2D - axis.position)
        lower_weight = 1 - upper_weight
        return [Neighbour(lower_index, lower_weight), Neighbour(upper_index, upper_weight)]

    def lower_index(self, floor: Array, axis: ResizedAxis) -> Array:
        # Fault: it is not clamped to the axis, though a coordinate can be rounded up past the end.
        return ascend.cast_to_int(floor)


def _check_call(rank: int, call: Call) -> None:
    enforce_operator_rank(rank)
    require(rank == RANK_2D, "it takes rank 4 only")
    require(not call.align_corners, "it refuses align_corners")


def _bilinear_ratio(axis: ResizedAxis) -> float:
    if axis.out_extent <= 1:
        return 0.0
    if axis.scale:
        return float(np.float32(1) / np.float32(axis.scale))
    return float(axis.ratio_of_extents())


def _bilinear_coordinates(axis: ResizedAxis, align_mode: int, dtype: np.dtype[np.generic]) -> Array:
    ratio = _bilinear_ratio(axis)
    coordinates = ascend.arange(axis.out_extent, dtype)
    if align_mode == 0:  # half-pixel centres
        coordinates = ascend.add_scalar(coordinates, 0.5)
        coordinates = ascend.multiply_by_scalar(coordinates, ratio)
        coordinates = ascend.add_scalar(coordinates, -0.5)
    else:
        coordinates = ascend.multiply_by_scalar(coordinates, ratio)
    clamped: Array = np.maximum(coordinates, 0)
    return clamped


def _gather_gradient(gradient: Array, index: Array, axis: ResizedAxis) -> Array:
    """The primitive scatters along the first axis only, so the axis is swapped there and back."""
    updates = np.swapaxes(gradient, 0, axis.position)
    total = ascend.scatter_add(updates, index, axis.in_extent)
    return np.swapaxes(total, 0, axis.position)
