# This script fails while the fault is there.
#
# scipy-samples-an-empty-input: map_coordinates accepts an input that has no elements, and with mode='nearest'
# returns memory from outside it.
#
# Seen with scipy 1.17.1, on cpu.
#
#     pip install numpy==2.4.6 scipy==1.17.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Sequence
from functools import partial
from typing import Any
import base64
import numpy as np
import zlib


def start(device: str) -> tuple[str, str]:
    import scipy.ndimage

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it runs on the CPU only")
    return scipy.__version__, "cpu"


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], layout: str) -> np.ndarray:
    x = to_channels_first(inputs["x"]) if layout == "NHWC" else inputs["x"]
    planes = call([plane for image in x for plane in image], **further_inputs(inputs))
    result = np.stack(planes).reshape(x.shape[:2] + planes[0].shape)
    return to_channels_last(result) if layout == "NHWC" else result


def pixel_positions(grid: Any, extents: Sequence[int], aligned: bool) -> list[Any]:
    """An array for each axis of the input, in that order. It takes the arrays of any framework."""
    positions = []
    for axis, n in enumerate(extents):
        pixels_per_unit = (n - 1) / 2 if aligned else n / 2
        positions.append(grid[..., -1 - axis] * pixels_per_unit + (n - 1) / 2)
    return positions


def map_coordinates(
    planes: list[Any], grid: np.ndarray, aligned: bool, position_type: str, **arguments: Any
) -> list[Any]:
    import scipy.ndimage

    positions = np.stack(pixel_positions(grid.astype(position_type), planes[0].shape, aligned), 1)
    channels = len(planes) // len(grid)
    return [
        scipy.ndimage.map_coordinates(plane, positions[number // channels], **arguments)
        for number, plane in enumerate(planes)
    ]


print(*start(device=''), flush=True)

x = np.frombuffer(zlib.decompress(base64.b64decode(
    "eJwDAAAAAAE="
)), np.float32).reshape((1, 2, 0, 5)).copy()
grid = np.array([[[[-1.0479399, -0.24390551],
       [0.253223, -0.8872494],
       [-0.96170324, -0.43265325]],
      [[-0.9541458, -0.30794078],
       [-0.05118689, -0.59655094],
       [-0.045886915, 0.9258855]],
      [[0.37492198, 0.43300074],
       [-1.0666653, 0.93574226],
       [0.88956475, -0.29868296]]]], np.float32)
inputs = {"x": x, "grid": grid}

try:
    call = partial(map_coordinates, aligned=False, position_type='float32', order=1, mode='nearest')
    result = run(call, inputs, layout='NCHW')
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405]],
      [[0.82551116, 0.21327156, 0.4589931, 0.08724998, 0.87014484]]]], np.float32)
grid = np.array([[[[-1.0479399, -0.24390551],
       [0.253223, -0.8872494],
       [-0.96170324, -0.43265325]],
      [[-0.9541458, -0.30794078],
       [-0.05118689, -0.59655094],
       [-0.045886915, 0.9258855]],
      [[0.37492198, 0.43300074],
       [-1.0666653, 0.93574226],
       [0.88956475, -0.29868296]]]], np.float32)
inputs = {"x": x, "grid": grid}
call = partial(map_coordinates, aligned=False, position_type='float32', order=1, mode='nearest')
result = run(call, inputs, layout='NCHW')
