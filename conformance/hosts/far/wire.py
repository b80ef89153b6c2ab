"""What crosses to another process: a line of JSON, and then the raw bytes of the arrays that it mentions."""

from __future__ import annotations

import json
from fractions import Fraction
from typing import Any, Callable

import numpy as np

GREETING = "conformance-host"


def can_cross(dtype: np.dtype[Any]) -> bool:
    is_plain_number = dtype.type.__module__ == "numpy" and dtype.kind in "biufc"
    return is_plain_number or dtype.name == "bfloat16"


def pack(message: Any) -> bytes:
    """Of None, truth values, numbers, text, bytes, arrays, and lists, tuples and dicts of those."""
    buffers: list[bytes] = []
    content = _encode(message, buffers)
    line = json.dumps([content, [len(buffer) for buffer in buffers]])
    return b"".join([line.encode(), b"\n", *buffers])


def unpack(line: str | bytes, read: Callable[[int], bytes | bytearray]) -> Any:
    """`read` gives so many of the bytes that follow the line."""
    content, lengths = json.loads(line)
    buffers = [read(length) for length in lengths]
    return _decode(content, buffers)


def _encode(value: Any, buffers: list[bytes]) -> Any:
    """What JSON lacks becomes an object whose one key says what it is."""
    if isinstance(value, list):
        return [_encode(item, buffers) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [_encode(item, buffers) for item in value]}
    if isinstance(value, dict):
        return {"dict": {key: _encode(item, buffers) for key, item in value.items()}}
    if isinstance(value, Fraction):
        return {"fraction": [value.numerator, value.denominator]}
    if isinstance(value, bytes):
        buffers.append(value)
        return {"bytes": len(buffers) - 1}
    if isinstance(value, np.ndarray):
        buffers.append(value.tobytes())
        dtype = "bfloat16" if value.dtype.name == "bfloat16" else value.dtype.str
        return {"array": [len(buffers) - 1, dtype, value.shape]}
    return value


def _decode(value: Any, buffers: list[bytes | bytearray]) -> Any:
    if isinstance(value, list):
        return [_decode(item, buffers) for item in value]
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    if kind == "tuple":
        return tuple(_decode(content, buffers))
    if kind == "dict":
        return {key: _decode(item, buffers) for key, item in content.items()}
    if kind == "fraction":
        return Fraction(*content)
    if kind == "bytes":
        return bytes(buffers[content])
    index, dtype, shape = content
    return np.frombuffer(buffers[index], _dtype(dtype)).reshape(shape)


def _dtype(name: str) -> Any:
    if name != "bfloat16":
        return np.dtype(name)
    try:
        import ml_dtypes
    except ImportError:
        raise NotImplementedError("bfloat16 needs the package ml_dtypes in that environment") from None
    return ml_dtypes.bfloat16
