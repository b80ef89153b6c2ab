"""The `axes` argument of ONNX and OpenVINO."""

from dataclasses import replace

from conformance.errors import InputError
from conformance.operators.resize.porting.signatures import Meaning, reject


def _are_spatial(axes: tuple[int, ...], layout: str) -> bool:
    """Whether these are all the spatial axes in order, counted from the start or from the end."""
    first = 2 if layout == "NCHW" else 1
    from_start = tuple(range(first, first + len(axes)))
    all_axes = len(axes) + 2
    from_end = tuple(axis - all_axes for axis in from_start)
    return axes in (from_start, from_end)


def along(axes: tuple[int, ...] | None, meaning: Meaning) -> Meaning:
    """The meaning of a call whose size or scale has a value for each of these axes, or without them for every axis."""
    values = meaning.size_or_scale
    if axes is None:
        return replace(meaning, every_axis=True)
    reject(isinstance(values, tuple) and len(values) != len(axes), "it needs one size or scale for each of its axes")
    count = len(axes)
    lists_every_axis = axes == tuple(range(count)) and count > 2
    if lists_every_axis:
        return replace(meaning, every_axis=True)
    if count in meaning.ranks and _are_spatial(axes, "NCHW"):
        return replace(meaning, ranks=(count,))
    if count in meaning.ranks and _are_spatial(axes, "NHWC"):
        note = f"From its axes, the input is taken to be channels last, with {count} spatial axes."
        return replace(meaning, ranks=(count,), input_axes="NHWC", notes=(note,))
    raise InputError(f"axes {list(axes)} is not read: for this mode, list the spatial axes in order, as in [2, 3]")
