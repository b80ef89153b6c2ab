# This script fails while the fault is there.
#
# paddle-area-ignores-data-format: interpolate with mode='area' does not pass data_format on to adaptive
# pooling. So it resizes the last axes of a channels-last input, which include the channels.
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

x = np.array([[[[0.27392337],
       [-0.46042657]],
      [[-0.918053],
       [-0.96694475]]]], np.float32)
inputs = {"x": x}

call = partial(interpolate, mode='area', size=[3, 3], data_format='NHWC')
result = run(call, inputs, device='cpu', bfloat16=False)

assert (result.shape, result.dtype) == ((1, 3, 3, 1), x.dtype), f"expected (1, 3, 3, 1) {x.dtype}, seen {result.shape} {result.dtype}"
