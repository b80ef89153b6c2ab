"""Small steps that several runners share. NumPy has no bfloat16, so a script holds such values in float32."""

from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from typing import Any

import numpy as np


def to_channels_first(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, -1, *range(1, array.ndim - 1))


def to_channels_last(array: np.ndarray) -> np.ndarray:
    return array.transpose(0, *range(2, array.ndim), 1)


def further_inputs(inputs: dict[str, Any]) -> dict[str, Any]:
    return {name: array for name, array in inputs.items() if name not in ("x", "dy")}


def bfloat16_bits(array: np.ndarray) -> np.ndarray:
    return np.asarray(array.astype(np.float32).view(np.uint32) >> np.uint32(16), np.uint16)


def from_bfloat16_bits(bits: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.asarray(bits.astype(np.uint32) << np.uint32(16)).view(np.float32).astype(like.dtype)


def stored_like(result: np.ndarray, like: np.ndarray) -> np.ndarray:
    """For a result that the framework documents in a wider type than its input."""
    if like.dtype.kind in "iu":
        limits = np.iinfo(like.dtype)
        result = np.clip(np.rint(result), limits.min, limits.max)
    return result.astype(like.dtype)


def setting(read: Callable[[], Any], write: Callable[[Any], Any], value: Any) -> Any:
    """For `with`: a setting of the whole process, which is put back afterwards."""
    previous = read()
    if previous == value:
        return nullcontext()
    write(value)
    put_back = ExitStack()
    put_back.callback(write, previous)
    return put_back


def negative_extents() -> object:
    """Stands for an output that has some. NumPy's error at such a shape must not pass for the runtime's refusal."""

    class TensorWithNegativeExtent:
        pass

    return TensorWithNegativeExtent()
