# This script fails while the fault is there.
#
# paddle-extent-1-has-ratio-0: For a 4-D input, an output height or width of 1 makes the kernel set the ratio
# of sizes to 0, so bilinear samples index 0 and bicubic the coordinate -0.5. Paddle's tests have the same
# rule, but its documented formula, and its kernels for 3-D and 5-D inputs, give the centre.
#
# Seen with paddle 3.3.1, on cpu.
#
#     pip install numpy==2.4.6 paddlepaddle==3.3.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def start(device: str) -> tuple[str, str]:
    import paddle

    try:
        with paddle.device.device_guard(device):
            found = paddle.get_device()
            return paddle.__version__, paddle.device.cuda.get_device_name() if "gpu" in found else found
    except ValueError as error:
        raise NotImplementedError(str(error)) from None


def run(
    call: Callable[..., Any], inputs: dict[str, np.ndarray], device: str, bfloat16: bool, gradient_of: str = "x"
) -> Any:
    import paddle

    def load(array: np.ndarray) -> Any:
        if bfloat16 and array.dtype.kind not in "iub":
            return paddle.to_tensor(array.astype(np.float32)).astype("bfloat16")
        return paddle.to_tensor(array)

    with paddle.device.device_guard(device):
        tensors = {name: load(array) for name, array in inputs.items()}
        x, dy = tensors.pop("x"), tensors.pop("dy", None)
        if dy is None:
            result = call(x, **tensors)
        else:
            leaf = x if gradient_of == "x" else tensors[gradient_of]
            leaf.stop_gradient = False
            call(x, **tensors).backward(dy)
            result = leaf.grad
        if bfloat16 and result.dtype == paddle.bfloat16:
            return result.astype("float32").numpy().astype(inputs["x"].dtype)
        return result.numpy()


def interpolate(t: Any, **arguments: Any) -> Any:
    import paddle

    return paddle.nn.functional.interpolate(t, **arguments)


print(*start(device='cpu'), flush=True)

x = np.array([[[[5.0, 6.0, 7.0, 8.0, 9.0]]]], np.float32)
inputs = {"x": x}

call = partial(interpolate, mode='bilinear', align_mode=0, size=[1, 1], data_format='NCHW')
result = run(call, inputs, device='cpu', bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[7.0]]]])
allowed = 9.064e-06  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
