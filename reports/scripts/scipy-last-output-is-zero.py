# This script fails while the fault is there.
#
# scipy-last-output-is-zero: In ndimage.zoom the last coordinate can round to just past the last pixel. With
# the default mode='constant' it then counts as outside, and the whole last row or column is zero.
#
# Seen with scipy 1.17.1, on cpu.
#
#     pip install numpy==2.4.6 scipy==1.17.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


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


def zoom(planes: list[Any], **arguments: Any) -> list[Any]:
    import scipy.ndimage

    return [scipy.ndimage.zoom(plane, **arguments) for plane in planes]


print(*start(device=''), flush=True)

x = np.ones((1, 1, 8), np.float32)
inputs = {"x": x}

call = partial(zoom, zoom=(3.25,), order=1)
result = run(call, inputs, layout='NCHW')

seen = result.astype(np.float64)
expected = np.array([[[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0,
       1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]]])
allowed = np.array([[[6.858e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07,
       5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07,
       5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07, 5.367e-07,
       5.367e-07, 6.858e-07]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
