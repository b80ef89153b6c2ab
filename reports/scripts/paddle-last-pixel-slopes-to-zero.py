# This script fails while the fault is there.
#
# paddle-last-pixel-slopes-to-zero: With border or reflection padding, the grid's gradient does not count a
# point exactly on the last pixel as clipped, and reads the pixel after it as zero. The result is a slope that
# the forward has on neither side, and is not zero even on a constant image.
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


def grid_sample(t: Any, grid: Any, **arguments: Any) -> Any:
    import paddle

    return paddle.nn.functional.grid_sample(t, grid, **arguments)


def grid_sample_of_features(t: Any, grid: Any, **arguments: Any) -> Any:
    """As inside a network, where the input has a gradient too."""
    t.stop_gradient = False
    return grid_sample(t, grid, **arguments)


print(*start(device='cpu'), flush=True)

x = np.ones((1, 1, 3, 3), np.float32)
dy = np.ones((1, 1, 4, 4), np.float32)
grid = np.array([[[[-1.0, 0.0],
       [0.0, -1.0],
       [-1.0, -1.0],
       [-1.0, 0.0]],
      [[0.0, -1.0],
       [0.0, 1.0],
       [0.0, 1.0],
       [-1.0, 1.0]],
      [[1.0, 0.0],
       [0.0, -1.0],
       [1.0, 0.0],
       [-1.0, -1.0]],
      [[-1.0, -1.0],
       [-1.0, -1.0],
       [1.0, 1.0],
       [-1.0, 0.0]]]], np.float32)
inputs = {"x": x, "dy": dy, "grid": grid}

call = partial(grid_sample_of_features, mode='bilinear', padding_mode='border', align_corners=True)
result = run(call, inputs, device='cpu', bfloat16=False, gradient_of='grid')

seen = result.astype(np.float64)
expected = np.array([[[[0.0, 0.0],
       [0.0, 0.0],
       [0.0, 0.0],
       [0.0, 0.0]],
      [[0.0, 0.0],
       [0.0, 0.0],
       [0.0, 0.0],
       [0.0, 0.0]],
      [[0.0, 0.0],
       [0.0, 0.0],
       [0.0, 0.0],
       [0.0, 0.0]],
      [[0.0, 0.0],
       [0.0, 0.0],
       [0.0, 0.0],
       [0.0, 0.0]]]])
allowed = 2.505e-06  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
