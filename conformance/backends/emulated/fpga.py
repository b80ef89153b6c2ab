"""The emulator of Paddle-Lite's FPGA nearest_interp and bilinear_interp, which address flat NHWC memory.

Upstream: PaddlePaddle/Paddle-Lite, lite/kernels/fpga/interpolate_compute.cc
"""

from collections.abc import Sequence

import numpy as np

from conformance.backends.emulated.device import Array, Call, ResizedAxis, output_shape, unwritten
from conformance.backends.emulated.lite import LiteEmulator
from conformance.hosts.answers import require


class Fpga(LiteEmulator):
    name = "fpga"
    version = "2019"
    device = "emulated Paddle-Lite FPGA"
    dtypes = ("float16",)
    layout = "NHWC"

    def interpolate(self, x: Array, call: Call) -> Array:
        axes = self.read_axes(x, call)
        if call.method == "nearest":
            return self.nearest(x, axes, call.align_corners)
        return self.bilinear(x, axes)

    def bilinear(self, x: Array, axes: Sequence[ResizedAxis]) -> Array:
        # Fault: the kernel is registered, but its body is commented out.
        return unwritten(output_shape(x, axes), x.dtype)

    def nearest(self, x: Array, axes: Sequence[ResizedAxis], align_corners: bool) -> Array:
        y = unwritten(output_shape(x, axes), x.dtype)
        require(x.size or not y.size, "the kernel reads outside an input with no pixels, which is not emulated")
        batch, in_height, in_width, channels = x.shape
        _, out_height, out_width, _ = y.shape
        source_rows, source_columns = self.nearest_indices(axes, align_corners)

        # These four broadcast to every element of the output, in place of the kernel's loops.
        image, row, column, channel = np.ogrid[:batch, :out_height, :out_width, :channels]

        source_image = image * self.image_stride(in_height, in_width, channels)
        source_pixel = source_rows[row] * in_width + source_columns[column]
        source = source_image + source_pixel * channels + channel

        destination_image = image * self.image_stride(out_height, out_width, channels)
        destination_row = row * self.output_row_stride(out_width, channels, align_corners)
        destination = destination_image + destination_row + column * channels + channel

        y.put(destination, x.ravel()[source])  # in order, so that of two writes to one place the later stays
        return y

    def image_stride(self, height: int, width: int, channels: int) -> int:
        # Fault: it lacks the channel count, so the images of a batch overlap.
        return height * width

    def output_row_stride(self, width: int, channels: int, align_corners: bool) -> int:
        if align_corners:
            return width * channels
        # Fault: it lacks the channel count, so the rows overlap.
        return width
