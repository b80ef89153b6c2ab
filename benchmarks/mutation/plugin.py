"""kernel.c as a plug-in."""

import ctypes
from pathlib import Path

import numpy as np

from conformance.cases.model import Case
from reference.names import Array, channels_first

_CHOICES = {
    "mode": ("nearest", "linear", "cubic"),
    "coordinates": ("half_pixel", "asymmetric", "align_corners"),
    "rounding": ("floor", "ceil", "round_prefer_floor", "round_prefer_ceil"),
    "dtype": ("float32", "uint8", "int8"),
}
_SCRATCH_BYTES = 2**16  # far more than it needs, on both sides, so that a stray index there meets no heap


class _Axis(ctypes.Structure):
    _fields_ = (("extents_and_strides", ctypes.c_long * 4), ("scale", ctypes.c_double))


class _Call(ctypes.Structure):
    _fields_ = (("integers", ctypes.c_long * 13), ("reals", ctypes.c_double * 3), ("axes", _Axis * 2))


def supports(case: Case) -> bool:
    if case.op != "resize":
        return False
    is_plain = len(case.shape) == 4 and not (case.antialias or case.exclude_outside or case.invalid or case.opset)
    has_plain_taps = case.edges == "repeat" and not case.blur
    return is_plain and has_plain_taps and all(getattr(case, name) in words for name, words in _CHOICES.items())


def _strides(array: Array, layout: str) -> list[int]:
    return [stride // array.itemsize for stride in channels_first(array, layout).strides]


def _call_for(case: Case, x: Array, y: Array, backward: bool) -> _Call:
    x_strides, y_strides = _strides(x, case.layout), _strides(y, case.layout)
    choices = [words.index(getattr(case, name)) for name, words in _CHOICES.items()]
    planes = [*case.shape[:2], x_strides[0], y_strides[0], x_strides[1], y_strides[1]]
    integers = (*choices, backward, *planes, case.input_zero_point or 0, case.output_zero_point or 0)
    axes = (
        ((case.shape[2 + axis], case.size[axis], x_strides[2 + axis], y_strides[2 + axis]), scale)
        for axis, scale in enumerate(case.scale or (0, 0))
    )
    return _Call(integers, (case.input_scale or 1, case.output_scale or 1, case.cubic_a), tuple(axes))


class TiledKernel:
    FEATURES = frozenset({"out", "quantised", "strided", "filters"})

    def __init__(self, library: Path, scratch_byte: int = 0) -> None:
        """Before each call the scratch memory is filled with that byte."""
        self._resize = ctypes.CDLL(str(library)).resize
        self._scratch, self._scratch_byte = np.empty(2 * _SCRATCH_BYTES, np.uint8), scratch_byte

    def _run(self, case: Case, x: Array, y: Array, backward: bool) -> None:
        if not supports(case):
            raise NotImplementedError("only plain nearest, linear and cubic on images of float32 or of bytes")
        self._scratch.fill(self._scratch_byte)
        pointers = (ctypes.c_void_p(array.ctypes.data) for array in (x, y, self._scratch[_SCRATCH_BYTES:]))
        self._resize(ctypes.byref(_call_for(case, x, y, backward)), *pointers)

    def forward(self, case: Case, x: Array, out: Array) -> Array:
        self._run(case, x, out, backward=False)
        return out

    def backward(self, case: Case, x: Array, dy: Array, out: Array) -> Array:
        self._run(case, out, dy, backward=True)
        return out
