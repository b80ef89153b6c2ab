"""What the emulators have in common: the raw call, and how a case becomes one."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conformance.backends.base import Backend, require
from conformance.cases.model import Case, axes_of, changed
from conformance.errors import InputError

Array = NDArray[Any]


class Call(NamedTuple):
    """The attributes and optional inputs of Paddle's interpolate operator."""

    method: str
    layout: str
    align_corners: bool
    align_mode: int
    out_attr: Sequence[int] | None = None
    scale: Sequence[float] | None = None
    out_size: Sequence[int] | None = None
    size_tensor: Sequence[int] | None = None
    scale_tensor: Sequence[float] | None = None


class PrimitiveError(RuntimeError):
    """A vendor primitive rejected what the kernel gave it."""


def enforce(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def unwritten(shape: Sequence[int], dtype: np.dtype[Any]) -> Array:
    """Fresh memory. With every bit set it reads as a NaN, and not as the one that arithmetic makes."""
    return np.full(shape, -1, f"i{dtype.itemsize}").view(dtype)


def scaled_extent(extent: int, scale: float) -> int:
    """`static_cast<int>(extent * scale)` in float32."""
    product = np.float32(extent) * np.float32(scale)
    return int(product) if abs(product) < 2**31 else -(2**31)


def spatial_extents(x: Array, layout: str) -> tuple[int, ...]:
    return x.shape[2:] if layout == "NCHW" else x.shape[1:-1]


def with_extents(x: Array, layout: str, extents: Sequence[int]) -> tuple[int, ...]:
    return (*x.shape[:2], *extents) if layout == "NCHW" else (x.shape[0], *extents, x.shape[-1])


class Emulator(Backend):
    emulated = True
    faults: ClassVar[tuple[str, ...]]
    dtypes: ClassVar[tuple[str, ...]]

    def __init__(self, repaired: Iterable[str] = ()) -> None:
        """`repaired` switches faults off, which shows in the tests that they explain every failure."""
        self._active = set(self.faults) - set(repaired)

    def has(self, fault: str) -> bool:
        assert fault in self.faults
        return fault in self._active

    def interpolate(self, x: Array, call: Call) -> Array:
        raise NotImplementedError

    def interpolate_gradient(self, x: Array, dy: Array, call: Call) -> Array:
        raise NotImplementedError("no gradient")

    def forward(self, case: Case, x: Array) -> Array:
        return self.interpolate(x, self.call_for(case))

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        return self.interpolate_gradient(x, dy, self.call_for(case))

    def call_for(self, case: Case) -> Call:
        require(case.op == "resize", "no reshape")
        require(case.dtype in self.dtypes, f"it is registered for {' and '.join(self.dtypes)} only")
        require(case.mode in ("nearest", "linear") and not case.antialias, "plain nearest and linear only")
        require(case.paddle_call or case.invalid or _flags_keep_meaning(case), "no align flags mean this")
        written = case.written
        scale, scale_tensor = (
            [float(value) for value in written[name]] if name in written else None for name in ("scale", "scale_tensor")
        )
        linear = {3: "linear", 5: "trilinear"}.get(len(case.shape), "bilinear")
        method = linear if case.mode == "linear" else "nearest"
        flags = Call(method, case.layout, case.align_corners, case.align_mode, written.get("size"), scale)
        return flags._replace(out_size=case.out_size, size_tensor=case.size_tensor, scale_tensor=scale_tensor)


def _flags_keep_meaning(case: Case) -> bool:
    if case.roi:
        return False
    try:
        flagged = changed(
            case,
            coordinates=None,
            rounding=None,
            align_corners=case.align_corners,
            align_mode=case.align_mode,
        )
    except InputError:
        return False
    return flagged.rounding == case.rounding and _coordinates(flagged) == _coordinates(case)


def _coordinates(case: Case) -> list[tuple[int, Fraction, Fraction]]:
    return [(axis.m, axis.coordinate(0), axis.coordinate(axis.m - 1)) for axis in axes_of(case)]
