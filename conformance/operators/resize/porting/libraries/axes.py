"""The `axes` argument of ONNX and OpenVINO."""

from dataclasses import replace

from conformance.errors import InputError
from conformance.operators.resize.porting.signatures import Meaning, reject


def _spatial_axes(layout: str, rank: int) -> tuple[tuple[int, ...], ...]:
    """Counted from the start, and from the end."""
    axes = range(2, rank + 2) if layout == "NCHW" else range(1, rank + 1)
    return tuple(axes), tuple(axis - (rank + 2) for axis in axes)


def along(axes: tuple[int, ...] | None, meaning: Meaning) -> Meaning:
    """The meaning of a call whose size or scale has a value for each of these axes, or without them for every axis."""
    values = meaning.scale or meaning.size
    if axes is None:
        return replace(meaning, every_axis=True)
    reject(isinstance(values, tuple) and len(values) != len(axes), "it needs one size or scale for each of its axes")
    count = len(axes)
    if axes == tuple(range(count)) and count > 2:
        return replace(meaning, every_axis=True)
    if count in meaning.ranks and axes in _spatial_axes("NCHW", count):
        return replace(meaning, ranks=(count,))
    if count in meaning.ranks and axes in _spatial_axes("NHWC", count):
        note = f"From its axes, the input is taken to be channels last, with {count} spatial axes."
        return replace(meaning, ranks=(count,), layout="NHWC", notes=(note,))
    raise InputError(f"axes {list(axes)} is not read: for this mode, list the spatial axes in order, as in [2, 3]")
