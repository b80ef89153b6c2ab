"""What the two Paddle-Lite emulators, `fpga` and `x86`, share: the output size and the nearest indices."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from conformance.backends.emulated.device import (
    RANK_2D,
    Array,
    Call,
    Emulator,
    ResizedAxis,
    enforce,
    enforce_operator_rank,
    requested_size,
    resized_axes,
    spatial_extents,
)
from conformance.cases.model import Case
from conformance.hosts.answers import require


class LiteEmulator(Emulator):
    layout: ClassVar[str]

    def call_for(self, case: Case) -> Call:
        call = super().call_for(case)
        self.check_rank(len(case.shape))
        require(case.layout == self.layout, f"it is registered for {self.layout} only")
        distinct_scales = np.unique(_given_scales(call))
        require(len(distinct_scales) <= 1, "it takes one scale for both axes")
        return call

    def check_rank(self, rank: int) -> None:
        enforce_operator_rank(rank)
        require(rank == RANK_2D, "it takes rank 4 only")

    def read_axes(self, x: Array, call: Call) -> list[ResizedAxis]:
        given = _given_scales(call)
        scales = None
        if given and given[0] > 0:  # any other value means that there is no scale
            scales = [given[0], given[0]]
        size = requested_size(call, spatial_extents(x, call.layout), scales)
        self.check_size(x, size)
        return resized_axes(x, call.layout, size[:2], scales)

    def check_size(self, x: Array, size: Sequence[int]) -> None:
        # Fault: a size of 0 is accepted.
        # Fault: a third size is ignored, not refused.
        enforce(len(size) >= 2 and min(size) >= 0, f"no output has the size {list(size)}")

    @np.errstate(all="ignore")
    def nearest_indices(self, axes: Sequence[ResizedAxis], align_corners: bool) -> list[Array]:
        """For each axis, the input that each output copies."""
        if align_corners:
            return [_aligned_index(axis) for axis in axes]
        ratios = self.unaligned_ratios(axes)
        return [_unaligned_index(axis, ratio) for axis, ratio in zip(axes, ratios, strict=True)]

    def unaligned_ratios(self, axes: Sequence[ResizedAxis]) -> list[np.float32]:
        # Fault: the scale sets the size, but not the ratio.
        return [axis.ratio_of_extents() for axis in axes]


def _given_scales(call: Call) -> Sequence[float]:
    if call.size_tensor:
        return []
    return call.scale_tensor or call.scale or []


def _aligned_index(axis: ResizedAxis) -> Array:
    ratio = np.float32(axis.in_extent - 1) / np.float32(axis.out_extent - 1)
    coordinates = ratio * np.arange(axis.out_extent, dtype=np.float32)
    shifted = coordinates.astype(np.float64) + 0.5  # the kernel's 0.5 is a double
    # An output extent of 1 reads index 0: x86 sets its ratio to 0, and the FPGA's ARM host converts a NaN to 0.
    return _truncate_to_index(np.nan_to_num(shifted), axis)


def _unaligned_index(axis: ResizedAxis, ratio: np.float32) -> Array:
    coordinates = ratio * np.arange(axis.out_extent, dtype=np.float32)
    return _truncate_to_index(coordinates, axis)


def _truncate_to_index(coordinates: Array, axis: ResizedAxis) -> Array:
    # The kernels have no clamp. It keeps the emulator's reads inside the input.
    index: Array = np.minimum(coordinates.astype(np.int64), axis.in_extent - 1)
    return index
