"""The emulator of Paddle-Lite's x86 nearest_interp.

Upstream: PaddlePaddle/Paddle-Lite, lite/kernels/x86/interpolate_compute_test.cc

That file is the kernel's test, and gives the index formula. The size rules are assumed to be the FPGA kernel's.
"""

from conformance.backends.base import require
from conformance.backends.emulated.device import Array, Call
from conformance.backends.emulated.lite import LiteEmulator


class X86(LiteEmulator):
    name = "x86"
    version = "2.12"
    device = "emulated Paddle-Lite x86"
    dtypes = ("float32",)
    layout = "NCHW"

    def interpolate(self, x: Array, call: Call) -> Array:
        require(call.method == "nearest", "nearest only")
        axes = self.read_axes(x, call)
        rows, columns = self.nearest_indices(axes, call.align_corners)
        return x[:, :, rows[:, None], columns]
