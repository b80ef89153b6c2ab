# This script fails while the fault is there.
#
# skimage-nearest-warp-refuses-float16: warp widens a float16 image for order=1. For order=0 it hands float16
# on to SciPy, which raises an error.
#
# Seen with skimage 0.26.0, on cpu.
#
#     pip install numpy==2.4.6 scikit-image==0.26.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Sequence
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


def pixel_positions(grid: Any, extents: Sequence[int], aligned: bool) -> list[Any]:
    """An array for each axis of the input, in that order. It takes the arrays of any framework."""
    positions = []
    for axis, n in enumerate(extents):
        pixels_per_unit = (n - 1) / 2 if aligned else n / 2
        positions.append(grid[..., -1 - axis] * pixels_per_unit + (n - 1) / 2)
    return positions


def warp(images: np.ndarray, grid: np.ndarray, aligned: bool, position_type: str, **arguments: Any) -> list[Any]:
    import skimage.transform

    positions = np.stack(pixel_positions(grid.astype(position_type), images.shape[1:-1], aligned), 1)
    warped = []
    for number, image in enumerate(images):
        planes = [
            skimage.transform.warp(plane, positions[number], clip=False, preserve_range=True, **arguments)
            for plane in np.moveaxis(image, -1, 0)
        ]
        warped.append(np.stack(planes, -1))
    return warped


print(*start(device=''), flush=True)

x = np.array([[[[0.274, -0.4604],
       [-0.918, -0.967]]]], np.float16)
grid = np.array([[[[-1.048, -0.2439],
       [0.2532, -0.887]],
      [[-0.962, -0.4326],
       [-0.954, -0.3079]]]], np.float16)
inputs = {"x": x, "grid": grid}

call = partial(warp, aligned=False, position_type='float32', order=0, mode='edge')
result = run(call, inputs, layout='NCHW')

assert (result.shape, result.dtype) == ((1, 1, 2, 2), x.dtype), f"expected (1, 1, 2, 2) {x.dtype}, seen {result.shape} {result.dtype}"
