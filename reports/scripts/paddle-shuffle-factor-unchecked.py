# This script fails while the fault is there.
#
# paddle-shuffle-factor-unchecked: pixel_shuffle refuses an upscale_factor of 0, but not one that is negative
# or whose square overflows 32 bits. With -2 the call hangs in Eigen's transpose. With 65536 the process ends
# with SIGFPE.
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


def pixel_shuffle(t: Any, block: int, data_format: str) -> Any:
    import paddle

    return paddle.nn.functional.pixel_shuffle(t, upscale_factor=block, data_format=data_format)


print(*start(device='cpu'), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053],
       [-0.96694475, 0.6265405, 0.82551116]],
      [[0.21327156, 0.4589931, 0.08724998],
       [0.87014484, 0.63170713, -0.994523]],
      [[0.7148085, -0.93282884, 0.4593109],
       [-0.64868873, 0.7263578, 0.082922444]],
      [[-0.4005762, -0.15462556, -0.9433607],
       [-0.75143343, 0.34124884, 0.29437903]],
      [[0.23077023, -0.23264489, 0.9944199],
       [0.9616707, 0.37108397, 0.30091855]],
      [[0.37689346, -0.22215715, -0.729807],
       [0.44297668, 0.050708644, -0.37951624]],
      [[-0.028329283, 0.77897567, 0.86808705],
       [-0.2844096, 0.14305966, -0.35626122]],
      [[0.18860006, -0.32417756, -0.216762],
       [0.7805487, -0.5456848, 0.2463743]]]], np.float32)
inputs = {"x": x}

try:
    call = partial(pixel_shuffle, block=65536, data_format='NCHW')
    result = run(call, inputs, device='cpu', bfloat16=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.27392337, -0.46042657, -0.918053],
       [-0.96694475, 0.6265405, 0.82551116]],
      [[0.21327156, 0.4589931, 0.08724998],
       [0.87014484, 0.63170713, -0.994523]],
      [[0.7148085, -0.93282884, 0.4593109],
       [-0.64868873, 0.7263578, 0.082922444]],
      [[-0.4005762, -0.15462556, -0.9433607],
       [-0.75143343, 0.34124884, 0.29437903]],
      [[0.23077023, -0.23264489, 0.9944199],
       [0.9616707, 0.37108397, 0.30091855]],
      [[0.37689346, -0.22215715, -0.729807],
       [0.44297668, 0.050708644, -0.37951624]],
      [[-0.028329283, 0.77897567, 0.86808705],
       [-0.2844096, 0.14305966, -0.35626122]],
      [[0.18860006, -0.32417756, -0.216762],
       [0.7805487, -0.5456848, 0.2463743]]]], np.float32)
inputs = {"x": x}
call = partial(pixel_shuffle, block=2, data_format='NCHW')
result = run(call, inputs, device='cpu', bfloat16=False)
