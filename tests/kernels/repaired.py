"""Each emulator's repaired twin. That a twin passes shows that the faults repaired here explain every failure.

A comment names the known failure that each override repairs.
"""

import numpy as np

from conformance.backends.emulated.fpga import Fpga
from conformance.backends.emulated.lite import LiteEmulator
from conformance.backends.emulated.mlu import Mlu
from conformance.backends.emulated.npu import Neighbour, Npu
from conformance.backends.emulated.x86 import X86


class RepairedNpu(Npu):
    # npu-out-size-drops-scale
    def read_scales(self, call):
        return super().read_scales(call._replace(out_size=None))

    # npu-channels-last-nearest
    def run_nearest(self, primitive, tensor, layout, result_size, axes):
        if layout == "NCHW":
            return super().run_nearest(primitive, tensor, layout, result_size, axes)
        result = super().run_nearest(primitive, np.moveaxis(tensor, -1, 1), "NCHW", result_size, axes)
        return np.moveaxis(result, 1, -1)

    # npu-nearest-ignores-scale
    def nearest_ratio(self, axis):
        if axis.scale:
            return np.float32(1) / np.float32(axis.scale)
        return super().nearest_ratio(axis)

    # npu-half-precision-sums-stall
    def bilinear_gradient(self, x, dy, axes, align_mode):
        return super().bilinear_gradient(x, dy.astype(np.float32), axes, align_mode)

    # npu-half-precision-coordinates
    def neighbours(self, axis, align_mode, dtype):
        in_float32 = super().neighbours(axis, align_mode, np.dtype(np.float32))
        return [Neighbour(indices, weights.astype(dtype)) for indices, weights in in_float32]

    # npu-index-out-of-range
    def lower_index(self, floor, axis):
        return np.minimum(super().lower_index(floor, axis), axis.in_extent - 1)


class RepairedMlu(Mlu):
    # mlu-nearest-half-pixel
    def align_center(self, call):
        if call.method == "nearest":
            return False
        return super().align_center(call)

    # mlu-gradient-not-half-pixel
    def gradient_align_center(self, call):
        return self.align_center(call)

    # mlu-extent-1-samples-centre and mlu-scale-not-passed
    def ratio(self, axis, call):
        if axis.out_extent == 1:
            return np.float32(0)
        if axis.scale and not call.align_corners:
            return np.float32(1 / axis.scale)
        return super().ratio(axis, call)


class RepairedLite(LiteEmulator):
    # fpga-ratio-ignores-scale and x86-ratio-ignores-scale
    def unaligned_ratios(self, axes):
        scaled = all(axis.scale for axis in axes)
        unchanged = all(axis.in_extent == axis.out_extent for axis in axes)
        if scaled and not unchanged:  # the operator copies an unchanged size, whatever the scale
            return [np.float32(1 / axis.scale) for axis in axes]
        return super().unaligned_ratios(axes)


class RepairedFpga(RepairedLite, Fpga):
    # fpga-bilinear-writes-nothing
    def bilinear(self, x, axes):
        raise NotImplementedError("no bilinear")

    # fpga-batch-offset-lacks-channels
    def image_stride(self, height, width, channels):
        return height * width * channels

    # fpga-row-offset-lacks-channels
    def output_row_stride(self, width, channels, align_corners):
        return width * channels


class RepairedX86(RepairedLite, X86):
    pass


REPAIRED = {twin.name: twin for twin in (RepairedNpu, RepairedMlu, RepairedFpga, RepairedX86)}
