"""What the emulators share: the call that a kernel receives, how a case becomes one, and the output size."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conformance.cases.model import Case, changed, require_consumed
from conformance.errors import InputError
from conformance.hosts.answers import require
from conformance.hosts.device_kinds import DeviceKind
from conformance.hosts.in_process import Backend
from conformance.operators.resize.case import axes_of

Array = NDArray[Any]

INT32_MIN = -(2**31)
INT32_MAX = 2**31 - 1

# The ranks that Paddle's interpolate operator takes. Each kernel takes only some of them.
RANK_1D = 3
RANK_2D = 4
RANK_3D = 5

# The fields that `call_for` takes into account.
_CONSUMED = frozenset(
    (
        *("mode", "coordinates", "rounding", "roi", "extrapolation", "align_corners", "align_mode"),
        *("size", "scale", "out_size", "size_tensor", "scale_tensor", "layout"),
    )
)
_LINEAR_METHODS = {RANK_1D: "linear", RANK_2D: "bilinear", RANK_3D: "trilinear"}
_UNSET_EXTENT = -1


class Call(NamedTuple):
    """The attributes and optional inputs of Paddle's interpolate operator."""

    method: str
    layout: str
    align_corners: bool
    align_mode: int
    out_attr: Sequence[int] | None = None  # the attributes out_d, out_h and out_w
    scale: Sequence[float] | None = None
    out_size: Sequence[int] | None = None
    size_tensor: Sequence[int] | None = None
    scale_tensor: Sequence[float] | None = None


class ResizedAxis(NamedTuple):
    """One spatial axis, once the kernel has read its size."""

    position: int  # among the tensor's axes
    in_extent: int
    out_extent: int
    scale: float | None  # None where the kernel read no scale

    def ratio_of_extents(self) -> np.float32:
        """A ratio is the distance in the input between two neighbouring outputs."""
        return np.float32(self.in_extent) / np.float32(self.out_extent)


class PrimitiveError(RuntimeError):
    """A primitive, which is a routine of the vendor's library, rejected what the kernel gave it."""


class Emulator(Backend):
    """Turns a case into a call. A subclass does with the call what its kernel does."""

    device_kind = DeviceKind.EMULATOR
    dtypes: ClassVar[tuple[str, ...]]

    def interpolate(self, x: Array, call: Call) -> Array:
        raise NotImplementedError

    def interpolate_gradient(self, x: Array, dy: Array, call: Call) -> Array:
        raise NotImplementedError("no gradient")

    def screen(self, case: Case) -> None:
        self.screen_call(self.call_for(case), len(case.shape), case.backward)

    def screen_call(self, call: Call, rank: int, backward: bool) -> None:
        """Declines a legal call as the kernel would, and with the same words. This one has no gradient."""
        require(not backward, "no gradient")

    def forward(self, case: Case, x: Array, **further: Array) -> Array:
        return self.interpolate(x, self.call_for(case))

    def backward(self, case: Case, x: Array, dy: Array, **further: Array) -> Array:
        return self.interpolate_gradient(x, dy, self.call_for(case))

    def call_for(self, case: Case) -> Call:
        require(case.op == "resize", f"no {case.op}")
        require(case.dtype in self.dtypes, f"it is registered for {' and '.join(self.dtypes)} only")
        require(case.mode in ("nearest", "linear") and not case.antialias, "plain nearest and linear only")
        require(case.paddle_call or case.invalid or _flags_keep_meaning(case), "no align flags mean this")
        require_consumed(case, _CONSUMED)
        return Call(
            method=_method_of(case),
            layout=case.layout,
            align_corners=case.align_corners,
            align_mode=case.align_mode,
            out_attr=case.written.get("size"),
            scale=_written_floats(case, "scale"),
            out_size=case.out_size,
            size_tensor=case.size_tensor,
            scale_tensor=_written_floats(case, "scale_tensor"),
        )


def _method_of(case: Case) -> str:
    if case.mode == "nearest":
        return "nearest"
    # An illegal rank needs a method too, so that the call reaches the check that refuses it.
    return _LINEAR_METHODS.get(len(case.shape), "bilinear")


def _written_floats(case: Case, field: str) -> list[float] | None:
    if field not in case.written:
        return None
    return [float(value) for value in case.written[field]]


def _flags_keep_meaning(case: Case) -> bool:
    """Whether the case samples the same points when its align flags replace its coordinates and rounding."""
    if case.roi:
        return False
    sizing = case.written.get("size"), case.written.get("scale"), case.keep_aspect_ratio_policy
    return _flags_keep_meaning_at(case.method, case.shape[2:], *sizing)


@lru_cache(maxsize=2**12)  # many cases differ only in what does not matter here
def _flags_keep_meaning_at(method: Any, extents: tuple[int, ...], size: Any, scale: Any, policy: str) -> bool:
    values = dict(method._asdict(), shape=(1, 1, *extents), size=size, scale=scale, keep_aspect_ratio_policy=policy)
    case = Case._from_values({name: value for name, value in values.items() if value is not None})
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
    return flagged.rounding == case.rounding and _sampled_ranges(flagged) == _sampled_ranges(case)


def _sampled_ranges(case: Case) -> list[tuple[int, Fraction, Fraction]]:
    """For each axis, the output extent and the first and last coordinate, which fix all those between."""
    return [(axis.m, axis.coordinate(0), axis.coordinate(axis.m - 1)) for axis in axes_of(case)]


def enforce(condition: object, message: str) -> None:
    """Refuses an illegal call. `require` refuses a legal call that the kernel does not support."""
    if not condition:
        raise ValueError(message)


def enforce_operator_rank(rank: int) -> None:
    enforce(RANK_1D <= rank <= RANK_3D, f"interpolate takes no input of rank {rank}")


def enforce_positive_scales(scales: list[float]) -> None:
    enforce(all(scale > 0 for scale in scales), f"the scales {scales} must be positive")


def unwritten(shape: Sequence[int], dtype: np.dtype[Any]) -> Array:
    """Fresh memory. With every bit set it reads as a NaN, and not as the one that arithmetic makes."""
    return np.full(shape, -1, f"i{dtype.itemsize}").view(dtype)


def spatial_extents(tensor: Array, layout: str) -> tuple[int, ...]:
    if layout == "NCHW":
        return tensor.shape[2:]
    return tensor.shape[1:-1]


def requested_size(call: Call, extents: Sequence[int], scales: Sequence[float] | None) -> Sequence[int]:
    """The size from the first source that the call has. All the kernels rank the sources alike."""
    if call.size_tensor:
        return call.size_tensor
    if call.out_size:
        return call.out_size
    if scales:
        return [_scaled_extent(extent, scale) for extent, scale in zip(extents, scales, strict=True)]
    if call.out_attr:
        return call.out_attr
    return [_UNSET_EXTENT] * len(extents)


def _scaled_extent(extent: int, scale: float) -> int:
    """The float32 product, truncated to an int32."""
    product = np.float32(extent) * np.float32(scale)
    if abs(product) < -INT32_MIN:
        return int(product)
    return INT32_MIN  # what an x86 host makes of a float that does not fit


def resized_axes(x: Array, layout: str, size: Sequence[int], scales: Sequence[float] | None) -> list[ResizedAxis]:
    first_position = 2 if layout == "NCHW" else 1
    axes = []
    for number, out_extent in enumerate(size):
        position = first_position + number
        scale = scales[number] if scales else None
        axes.append(ResizedAxis(position, x.shape[position], out_extent, scale))
    return axes


def output_size(axes: Sequence[ResizedAxis]) -> tuple[int, ...]:
    return tuple(axis.out_extent for axis in axes)


def output_shape(x: Array, axes: Sequence[ResizedAxis]) -> list[int]:
    shape = list(x.shape)
    for axis in axes:
        shape[axis.position] = axis.out_extent
    return shape


def add_rows(total: Array, index: Array, rows: Array) -> None:
    """Adds each row to that row of `total` which the index names, one by one. `total` must be dense."""
    width = rows[0].size
    places = index[:, None] * width + np.arange(width)
    np.add.at(total.ravel(), places.ravel(), rows.ravel())  # which is several times as quick on plain lines


def along_first_axis(values: Array, rank: int) -> Array:
    """Shapes a vector to broadcast along the first of `rank` axes."""
    other_axes = (1,) * (rank - 1)
    return values.reshape(-1, *other_axes)
