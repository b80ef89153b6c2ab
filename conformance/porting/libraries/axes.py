"""The `axes` argument of ONNX and OpenVINO."""

from dataclasses import replace

from conformance.errors import InputError
from conformance.porting.signatures import Meaning, reject

_LAYOUT_BY_FIRST_AXIS = {1: "NHWC", 2: "NCHW"}


def along(axes: tuple[int, ...] | None, meaning: Meaning) -> Meaning:
    """The meaning of a call whose size or scale has a value for each of these axes, or without them for every axis."""
    values = meaning.scale or meaning.size
    if axes is None:
        return replace(meaning, every_axis=True)
    reject(isinstance(values, tuple) and len(values) != len(axes), "it needs one size or scale for each of its axes")
    first, count = axes[0], len(axes)
    if axes == tuple(range(count)) and count > 2:
        return replace(meaning, every_axis=True)
    if axes == tuple(range(first, first + count)) and first in _LAYOUT_BY_FIRST_AXIS and count in meaning.ranks:
        return replace(meaning, ranks=(count,), layout=_LAYOUT_BY_FIRST_AXIS[first])
    raise InputError(f"axes {list(axes)} is not read: for this mode, list the spatial axes in order, as in [2, 3]")
