"""The words that all operators share: arrays, layouts and the precision of each type."""

from collections.abc import Collection
from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]

LAYOUTS = {
    **dict.fromkeys(("NCHW", "NCW", "NCL", "NCDHW", "channels_first"), "NCHW"),
    **dict.fromkeys(("NHWC", "NWC", "NLC", "NDHWC", "channels_last"), "NHWC"),
}


class Precision(NamedTuple):
    roundoff: float  # the largest relative error of one rounding
    smallest: float  # the smallest positive subnormal
    largest: float

    @property
    def smallest_normal(self) -> float:
        return self.smallest / (2 * self.roundoff)


FLOATS = {
    "float16": Precision(2.0**-11, 2.0**-24, 65504.0),
    "bfloat16": Precision(2.0**-8, 2.0**-133, (2 - 2.0**-7) * 2.0**127),
    "float32": Precision(2.0**-24, 2.0**-149, (2 - 2.0**-23) * 2.0**127),
    "float64": Precision(2.0**-53, 2.0**-1074, (2 - 2.0**-52) * 2.0**1023),
}
HALVES = ("float16", "bfloat16")
INTEGERS = {"uint8": (0, 255), "int8": (-128, 127), "uint16": (0, 65535), "int16": (-32768, 32767)}


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"unknown {name} {value!r}; use one of {', '.join(choices)}")


def canonical_layout(layout: str) -> str:
    check_choice("layout", layout, LAYOUTS)
    return LAYOUTS[layout]


def arithmetic(dtype: str) -> Precision:
    """The precision in which a kernel is expected to compute for this storage type."""
    return FLOATS["float64" if dtype == "float64" else "float32"]


def channels_first(array: Array, layout: str) -> Array:
    """A view of an array in `layout` with its axes in the order N, C, spatial."""
    if layout == "NCHW" or array.ndim < 3:
        return array
    return array.transpose(0, array.ndim - 1, *range(1, array.ndim - 1))


def in_layout(array: Array, layout: str) -> Array:
    """The inverse of `channels_first`."""
    if layout == "NCHW" or array.ndim < 3:
        return array
    return array.transpose(0, *range(2, array.ndim), 1)


def shape_in_layout(shape: tuple[int, ...], layout: str) -> tuple[int, ...]:
    return shape if layout == "NCHW" or len(shape) < 3 else (shape[0], *shape[2:], shape[1])
