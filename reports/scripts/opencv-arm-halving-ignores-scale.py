# This script fails while the fault is there.
#
# opencv-arm-halving-ignores-scale: On Arm, with fx and fy both 0.5, cv::resize can hand uint8 INTER_LINEAR to
# KleidiCV, which samples by the ratio of the sizes. On x86, and at other scales, it samples by fx and fy.
# This was seen under the QEMU emulator, and is reported upstream from a Cortex-A55.
#
# Seen with opencv@arm64 (emulated CPU) 5.1.0, on cpu, Cortex-A76 under QEMU 10.2.2. It needs a Python for
# aarch64, on such a machine or under QEMU.
#
#     pip install opencv-python-headless==5.1.0.95 onnxruntime==1.32.0 ai-edge-litert==2.4.1 numpy==2.4.6 onnx==1.24.0 protobuf==7.37.1 flatbuffers==26.12.11 ml_dtypes==0.5.4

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

x = np.array([[[[163, 69, 10, 4, 208, 233, 155, 186, 139],
       [239, 208, 0, 219, 8, 186, 44, 220, 138]],
      [[76, 108, 7, 31, 171, 165, 157, 98, 255],
       [251, 175, 166, 176, 99, 34, 184, 134, 79]],
      [[124, 227, 239, 91, 146, 82, 152, 86, 100],
       [227, 58, 159, 21, 213, 201, 61, 224, 14]],
      [[86, 38, 115, 203, 59, 13, 103, 50, 23],
       [148, 76, 172, 51, 241, 93, 27, 161, 237]]]], np.uint8)
inputs = {"x": x}

call = partial(resize, interpolation='INTER_LINEAR', dsize=None, fx=0.5, fy=0.5)
result = run(call, inputs, bfloat16=False, transposed=True)

seen = result.astype(np.float64)
expected = np.array([[[[169.75, 58.25, 158.75, 151.25]],
      [[152.5, 95.0, 117.25, 143.25]],
      [[159.0, 127.5, 160.5, 130.75]],
      [[87.0, 135.25, 101.5, 85.25]]]])
allowed = 1.126  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
