# This script fails while the fault is there.
#
# opencv-copies-despite-scale: Where the output has the input's size, cv::resize copies the image, even if fx
# or fy is not 1. At any other size it samples by fx and fy.
#
# Seen with opencv 5.1.0, on cpu.
#
#     pip install ml_dtypes==0.7.0 numpy==2.4.6 opencv-python-headless==5.1.0.95  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def start(device: str) -> tuple[str, str]:
    import cv2

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it runs on the CPU only")
    return cv2.__version__, "cpu"


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], bfloat16: bool, transposed: bool) -> np.ndarray:
    x = inputs["x"]
    images = np.ascontiguousarray(to_channels_last(x)) if transposed else x
    if bfloat16:
        import ml_dtypes

        images = images.astype(ml_dtypes.bfloat16)

    result = np.stack([np.atleast_3d(image) for image in call(images, **further_inputs(inputs))])
    if transposed:
        result = to_channels_first(result)
    # OpenCV hands a bfloat16 result to Python in float32.
    return result.astype(x.dtype) if bfloat16 else result


def resize(images: np.ndarray, interpolation: str, **arguments: Any) -> list[Any]:
    import cv2

    return [cv2.resize(image, interpolation=getattr(cv2, interpolation), **arguments) for image in images]


print(*start(device=''), flush=True)

x = np.arange(4, dtype=np.float32).reshape((1, 1, 4, 1))
inputs = {"x": x}

call = partial(resize, interpolation='INTER_LINEAR', dsize=None, fx=1.1, fy=1.0)
result = run(call, inputs, bfloat16=False, transposed=False)

seen = result.astype(np.float64)
expected = np.array([[[[0.0],
       [0.8636363636363636],
       [1.7727272727272727],
       [2.6818181818181817]]]])
allowed = np.array([[[[1.491e-07],
       [1.289e-06],
       [2.536e-06],
       [3.783e-06]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
