"""The emulator of the Cambricon MLU's interpolate_v2: a CNNL primitive between two transposes.

Upstream: PaddlePaddle/Paddle, paddle/fluid/operators/interpolate_v2_op_mlu.cc
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from conformance.backends.emulated import cnnl
from conformance.backends.emulated.device import (
    RANK_2D,
    Array,
    Call,
    Emulator,
    ResizedAxis,
    enforce,
    enforce_operator_rank,
    enforce_positive_scales,
    output_size,
    requested_size,
    resized_axes,
    spatial_extents,
)
from conformance.hosts.answers import require

_MOST_SPATIAL_AXES = 3  # depth, height and width

# From a list of sizes or scales, picks one for each of so many axes.
_Picker = Callable[[Sequence[Any], int], list[Any]]


class Mlu(Emulator):
    name = "mlu"
    version = "2022"
    device = "emulated Cambricon MLU"
    dtypes = ("float32", "float16")

    def screen_call(self, call: Call, rank: int, backward: bool) -> None:
        _check_rank(rank, backward)
        _require_method(call, rank)

    @np.errstate(all="ignore")
    def interpolate(self, x: Array, call: Call) -> Array:
        _check_rank(x.ndim, backward=False)
        axes = _read_axes(x, call, _pick_last)
        size = output_size(axes)
        enforce(min(size) > 0, f"the output size {size} must be positive")
        _require_method(call, x.ndim)
        if size == spatial_extents(x, call.layout):
            return x.copy()
        settings = self._settings(call, axes, self.align_center(call))
        channels_last = _to_channels_last(x, call.layout)
        y = cnnl.interp(channels_last, size, settings)
        return _from_channels_last(y, call.layout)

    @np.errstate(all="ignore")
    def interpolate_gradient(self, x: Array, dy: Array, call: Call) -> Array:
        _check_rank(dy.ndim, backward=True)
        axes = _read_axes(x, call, _pick_first)
        size = output_size(axes)
        extents = spatial_extents(x, call.layout)
        if size == extents:
            return dy.copy()
        enforce(size == spatial_extents(dy, call.layout), f"dy does not have the output size {size}")
        settings = self._settings(call, axes, self.gradient_align_center(call))
        channels_last = _to_channels_last(dy, call.layout)
        dx = cnnl.interp_backward(channels_last, extents, settings)
        return _from_channels_last(dx, call.layout)

    def align_center(self, call: Call) -> bool:
        """Whether CNNL is to use half-pixel centres."""
        if call.align_corners:
            return False
        # Fault: this holds for nearest too, though the operator's nearest ignores align_mode.
        return call.align_mode != 1

    def gradient_align_center(self, call: Call) -> bool:
        # Fault: the kernel works the flag out, and then overwrites it with 0.
        return False

    def ratio(self, axis: ResizedAxis, call: Call) -> np.float32:
        # Fault: CNNL learns only the extents, so the scale is lost.
        # Fault: CNNL lacks the operator's rule that the ratio is 0 for an output extent of 1.
        return cnnl.ratio_from_extents(axis.in_extent, axis.out_extent, call.align_corners)

    def _settings(self, call: Call, axes: Sequence[ResizedAxis], align_center: bool) -> cnnl.Settings:
        return cnnl.Settings(
            nearest=call.method == "nearest",
            align_corners=call.align_corners,
            align_center=align_center,
            ratios=[self.ratio(axis, call) for axis in axes],
        )


def _check_rank(rank: int, backward: bool) -> None:
    enforce_operator_rank(rank)
    if backward:
        require(rank == RANK_2D, "the gradient takes rank 4 only")
    else:
        require(rank >= RANK_2D, "it takes ranks 4 and 5 only")


def _require_method(call: Call, rank: int) -> None:
    require(rank == RANK_2D or call.method == "trilinear", "at rank 5 it has trilinear only")


def _read_axes(x: Array, call: Call, pick: _Picker) -> list[ResizedAxis]:
    extents = spatial_extents(x, call.layout)
    scales = _given_scales(call)
    if scales:
        scales = pick(scales, len(extents))
        enforce_positive_scales(scales)
    size = pick(requested_size(call, extents, scales), len(extents))
    return resized_axes(x, call.layout, size, scales)


def _given_scales(call: Call) -> list[float] | None:
    if call.size_tensor:
        return None
    if call.scale_tensor:
        if len(call.scale_tensor) == 1:
            return [call.scale_tensor[0]] * _MOST_SPATIAL_AXES
        return list(call.scale_tensor)
    if call.scale and len(call.scale) > 1:  # an attribute of one element is ignored
        return list(call.scale)
    return None


def _pick_last(values: Sequence[Any], count: int) -> list[Any]:
    """The forward reads three values as depth, height and width."""
    _enforce_enough(values, count)
    # Fault: at rank 4 the depth is ignored, not refused.
    known_axes = values[:_MOST_SPATIAL_AXES]
    return list(known_axes[-count:])


def _pick_first(values: Sequence[Any], count: int) -> list[Any]:
    """The gradient knows no depth."""
    _enforce_enough(values, count)
    # Fault: of three values it takes the first two, where the forward takes the last two.
    return list(values[:count])


def _enforce_enough(values: Sequence[Any], count: int) -> None:
    enforce(len(values) >= count, f"{count} values are needed, not {list(values)}")


def _to_channels_last(tensor: Array, layout: str) -> Array:
    if layout == "NCHW":
        return tensor.transpose(0, *range(2, tensor.ndim), 1)
    return tensor


def _from_channels_last(tensor: Array, layout: str) -> Array:
    if layout == "NCHW":
        tensor = tensor.transpose(0, -1, *range(1, tensor.ndim - 1))
    return np.ascontiguousarray(tensor)
