# This script fails while the fault is there.
#
# paddle-accepts-empty-input: interpolate resizes an input of height 0 to an output that has pixels, in area
# mode and in channels-last nearest and bilinear. The output holds NaNs or whatever was in memory.
#
# Seen with paddle 3.3.1, on cpu.
#
#     pip install numpy==2.4.6 paddlepaddle==3.3.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import base64
import numpy as np
import zlib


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

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwDAAAAAAE="
)), np.float16).reshape((1, 0, 4, 2)).copy()
inputs = {"x": x}

try:
    call = partial(interpolate, mode='bilinear', align_mode=1, size=[3, 3], data_format='NHWC')
    result = run(call, inputs, device='cpu', bfloat16=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.274, 0.7266],
       [-0.4604, 0.08295],
       [-0.918, -0.4006],
       [-0.967, -0.1547]],
      [[0.6265, -0.9434],
       [0.8257, -0.7515],
       [0.2133, 0.3413],
       [0.459, 0.2944]],
      [[0.0873, 0.2307],
       [0.87, -0.2327],
       [0.632, 0.9946],
       [-0.9946, 0.962]],
      [[0.715, 0.371],
       [-0.9326, 0.301],
       [0.4592, 0.377],
       [-0.649, -0.2222]]]], np.float16)
inputs = {"x": x}
call = partial(interpolate, mode='bilinear', align_mode=1, size=[3, 3], data_format='NHWC')
result = run(call, inputs, device='cpu', bfloat16=False)
