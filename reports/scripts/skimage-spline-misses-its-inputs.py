# This script fails while the fault is there.
#
# skimage-spline-misses-its-inputs: With mode='symmetric', resize uses SciPy's spline prefilter, which is
# wrong on an axis of a few pixels. It filters the channels as such an axis, so the colours of an image of any
# size are mixed.
#
# Seen with skimage 0.26.0, on cpu.
#
#     pip install numpy==2.4.6 scikit-image==0.26.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def start(device: str) -> tuple[str, str]:
    from importlib.metadata import version

    import skimage.transform  # noqa: F401  so that a broken install shows at the start

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it runs on the CPU only")
    return version("scikit-image"), "cpu"


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def stored_like(result: np.ndarray, like: np.ndarray) -> np.ndarray:
    """For a result that the framework documents in a wider type than its input."""
    if like.dtype.kind in "iu":
        limits = np.iinfo(like.dtype)
        result = np.clip(np.rint(result), limits.min, limits.max)
    return result.astype(like.dtype)


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], layout: str) -> np.ndarray:
    x = inputs["x"]
    images = to_channels_last(x) if layout == "NCHW" else x
    result = np.stack(call(images, **further_inputs(inputs)))
    if result.dtype != x.dtype and x.dtype.name not in ("float32", "float64"):  # it documents a float result
        result = stored_like(result, x)
    return to_channels_first(result) if layout == "NCHW" else result


def resize(images: np.ndarray, **arguments: Any) -> list[Any]:
    import skimage.transform

    return [skimage.transform.resize(image, clip=False, preserve_range=True, **arguments) for image in images]


print(*start(device=''), flush=True)

x = np.ones((1, 16, 3), np.float32)
inputs = {"x": x}

call = partial(resize, output_shape=(32,), order=5, mode='symmetric', anti_aliasing=False)
result = run(call, inputs, layout='NHWC')

seen = result.astype(np.float64)
expected = np.array([[[1.0, 1.0, 0.9999999999999997],
      [0.9999999999999996, 0.9999999999999996, 0.9999999999999999],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999999],
      [0.9999999999999996, 0.9999999999999996, 0.9999999999999998],
      [1.0000000000000002, 1.0000000000000002, 1.0],
      [1.0000000000000002, 1.0000000000000002, 1.0],
      [0.9999999999999998, 0.9999999999999998, 0.9999999999999997],
      [0.9999999999999999, 0.9999999999999999, 1.0],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999999],
      [0.9999999999999998, 0.9999999999999998, 0.9999999999999999],
      [0.9999999999999997, 0.9999999999999997, 0.9999999999999999],
      [0.9999999999999996, 0.9999999999999996, 0.9999999999999999],
      [0.9999999999999998, 0.9999999999999998, 1.0],
      [1.0, 1.0, 0.9999999999999998],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999999],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999999],
      [0.9999999999999997, 0.9999999999999997, 0.9999999999999999],
      [1.0, 1.0, 0.9999999999999999],
      [0.9999999999999996, 0.9999999999999996, 1.0],
      [0.9999999999999998, 0.9999999999999998, 1.0],
      [1.0000000000000002, 1.0000000000000002, 0.9999999999999998],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999999],
      [0.9999999999999998, 0.9999999999999998, 0.9999999999999999],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999999],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999999],
      [1.0, 1.0, 0.9999999999999999],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999998],
      [1.0, 1.0, 0.9999999999999999],
      [1.0, 1.0, 1.0],
      [1.0, 1.0, 0.9999999999999999],
      [0.9999999999999998, 0.9999999999999998, 0.9999999999999999],
      [0.9999999999999999, 0.9999999999999999, 0.9999999999999998]]])
allowed = 6.019e-05  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
