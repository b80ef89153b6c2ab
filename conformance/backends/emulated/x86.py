"""The emulator of Paddle-Lite's x86 nearest_interp.

Upstream: PaddlePaddle/Paddle-Lite, lite/kernels/x86/interpolate_compute_test.cc

That file is the kernel's test, and gives the index formula. The rest was measured on Paddle-Lite 2.12.
"""

import math
from collections.abc import Sequence

from conformance.backends.emulated.device import RANK_2D, Array, Call
from conformance.backends.emulated.lite import LiteEmulator
from conformance.cases.model import Case
from conformance.hosts.answers import BackendFailure, Status, require

_SIZE_T_RANGE = 2**64
_MORE_BYTES_THAN_ANY_MEMORY = 2**63


def _killed(signal: str, reason: str) -> BackendFailure:
    return BackendFailure(Status.CRASH, f"emulated {signal}: {reason}")


def _require_nearest(call: Call) -> None:
    require(call.method == "nearest", "nearest only")


class X86(LiteEmulator):
    name = "x86"
    version = "2.12"
    device = "emulated Paddle-Lite x86"
    dtypes = ("float32",)
    layout = "NCHW"

    def call_for(self, case: Case) -> Call:
        call = super().call_for(case)
        require(call.out_attr is None or len(call.out_attr) == 2, "its attributes hold two sizes")
        return call

    def check_rank(self, rank: int) -> None:
        # The kernel refuses no rank. It reads four extents, whether or not they are there.
        require(rank == RANK_2D, "only rank 4 is emulated")

    def check_size(self, x: Array, size: Sequence[int]) -> None:
        # Fault: a failed check aborts the process.
        if len(size) != 2:
            raise _killed("SIGABRT", "a check failed: a tensor of sizes must hold two")
        # Fault: the sizes are not checked, so 0 is accepted and a negative count of bytes is allocated.
        byte_count = math.prod((*x.shape[:2], *size)) * x.itemsize % _SIZE_T_RANGE
        if byte_count >= _MORE_BYTES_THAN_ANY_MEMORY:
            raise _killed("SIGABRT", "a check failed: the output cannot be allocated")
        # Fault: where the signs cancel the kernel returns. No array has a negative extent, so here it becomes 0.
        # Fault: an input with no pixels is read all the same.
        if min(size) > 0 and byte_count and not x.size:
            raise _killed("SIGSEGV", "the input has no memory")

    def screen_call(self, call: Call, rank: int, backward: bool) -> None:
        super().screen_call(call, rank, backward)
        _require_nearest(call)

    def interpolate(self, x: Array, call: Call) -> Array:
        _require_nearest(call)
        axes = self.read_axes(x, call)
        rows, columns = self.nearest_indices(axes, call.align_corners)
        return x[:, :, rows[:, None], columns]
