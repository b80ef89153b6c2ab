# This script fails while the fault is there.
#
# jax-area-zeroes-steep-growth: jax.image.resize sets an output's weights to zero where they sum to no more
# than 1,000 float32 epsilons. Those of the method area sum to the input's size over the output's, so an axis
# that grows 8,389 times or more gives zeros.
#
# Seen with jax 0.10.2, on cpu.
#
#     pip install jax==0.10.2 numpy==2.4.6  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def start(platform: str, index: str) -> tuple[str, str]:
    import jax

    if not index.isdigit():
        raise NotImplementedError("the index must be a number")
    try:
        return jax.__version__, jax.devices(platform)[int(index)].device_kind
    except (RuntimeError, IndexError) as error:
        raise NotImplementedError(str(error)) from None


def stored_like(result: np.ndarray, like: np.ndarray) -> np.ndarray:
    """For a result that the framework documents in a wider type than its input."""
    if like.dtype.kind in "iu":
        limits = np.iinfo(like.dtype)
        result = np.clip(np.rint(result), limits.min, limits.max)
    return result.astype(like.dtype)


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def run(
    call: Callable[..., Any],
    inputs: dict[str, np.ndarray],
    platform: str,
    index: str,
    dtype: str,
    promotes: bool,
    gradient_of: str = "x",
) -> np.ndarray:
    import jax
    import jax.experimental

    device = jax.devices(platform)[int(index)]
    enable_x64 = jax.enable_x64 if hasattr(jax, "enable_x64") else jax.experimental.enable_x64
    with enable_x64(dtype in ("float64", "int64")):
        arrays = {"x": jax.device_put(inputs["x"], device).astype(dtype)}
        for name, array in further_inputs(inputs).items():
            placed = jax.device_put(array, device)
            arrays[name] = placed.astype(dtype) if array.dtype == inputs["x"].dtype else placed

        def forward(leaf: Any) -> Any:
            given = {**arrays, gradient_of: leaf}
            return call(given.pop("x"), **given)

        if "dy" in inputs:
            y, pull_back = jax.vjp(forward, arrays[gradient_of])
            return np.asarray(pull_back(inputs["dy"].astype(y.dtype))[0])
        result = np.asarray(forward(arrays[gradient_of]))
    return stored_like(result, inputs["x"]) if promotes else result


def resize(t: Any, **arguments: Any) -> Any:
    import jax

    return jax.image.resize(t, **arguments)


print(*start(platform='cpu', index='0'), flush=True)

x = np.ones((1, 1, 1), np.float32)
inputs = {"x": x}

call = partial(resize, shape=(1, 1, 8389), method='area')
result = run(call, inputs, platform='cpu', index='0', dtype='float32', promotes=False)

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [8388, 8387, 8386, 8385, 8384, 8383]]  # the worst elements
expected = np.array([1.0, 1.0, 1.0, 1.0, 1.0, 1.0])
allowed = np.array([0.01201, 0.01201, 0.01201, 0.012, 0.012, 0.012])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
