"""Arrays as Python source."""

import base64
import zlib

import numpy as np

from conformance.cases.inputs import Stream
from conformance.hosts.far.poison import integer_poison
from conformance.hosts.far.views import Placement
from reference.names import Array

LITERAL_ELEMENTS = 300  # a larger array is not written out element by element
_LINE_WIDTH = 100
_LARGEST_PACKED = 2**12  # elements. A larger random input is drawn by the script, where NumPy can do that
_MOST_MENDED = 64  # elements that a script sets after drawing
_BAND = 2**16  # elements before and behind an input


def literal(array: Array) -> str:
    text = np.array2string(
        array, separator=", ", threshold=array.size + 1, max_line_width=_LINE_WIDTH, formatter={"all": str}
    )
    return text.replace("\n\n", "\n").replace("\n", "\n    ")


def array_line(name: str, array: Array) -> str:
    """Lines that rebuild an input. bfloat16 values are held in float32, since NumPy lacks the type."""
    if array.dtype.name == "bfloat16":
        array = array.astype(np.float32)
    dtype = f"np.{array.dtype.name}"
    if array.size and (array == 1).all():
        return f"{name} = np.ones({array.shape}, {dtype})"
    if array.size > 1 and np.array_equal(array.ravel(), np.arange(array.size)):
        return f"{name} = np.arange({array.size}, dtype={dtype}).reshape({array.shape})"
    if 0 < array.size <= LITERAL_ELEMENTS:
        return f"{name} = np.array({literal(array)}, {dtype})"
    return packed_line(name, array)


def input_lines(name: str, array: Array, seed: int) -> str:
    """As `array_line`, but a large input takes a line or two where it can, and not megabytes."""
    if array.size <= _LARGEST_PACKED or array.dtype.name == "bfloat16":
        return array_line(name, array)
    if array.tobytes() == array.flat[:1].tobytes() * array.size:
        return f"{name} = np.full({array.shape}, {array.flat[0]!s}, np.{array.dtype.name})"
    return _drawn_lines(name, array, seed) or array_line(name, array)


def _drawn_lines(name: str, array: Array, seed: int) -> str | None:
    """The pattern `uniform` is NumPy's own, but for the few elements that would be subnormal."""
    if array.dtype.kind != "f":
        return None
    streams = seed, int(Stream.DY if name == "dy" else Stream.X)
    # The values are drawn with the channels second, whatever the layout.
    for channels_axis in (1, -1)[: array.ndim - 1]:
        shape = np.moveaxis(array, channels_axis, 1).shape
        drawn = np.random.default_rng(streams).uniform(-1, 1, shape).astype(array.dtype)
        differing = np.flatnonzero(np.moveaxis(drawn, 1, channels_axis) != array)
        if len(differing) > _MOST_MENDED:
            continue
        lines = [f"{name} = np.random.default_rng({streams}).uniform(-1, 1, {shape}).astype(np.{array.dtype.name})"]
        if channels_axis != 1:
            lines.append(f"{name} = np.moveaxis({name}, 1, -1).copy()")
        if len(differing):
            lines.append(f"{name}.flat[{literal(differing)}] = {literal(array.flat[differing])}  # no subnormals")
        return "\n".join(lines)
    return None


def packed_line(name: str, array: Array) -> str:
    dtype = "bool" if array.dtype == bool else f"np.{array.dtype.name}"
    encoded = base64.b64encode(zlib.compress(array.tobytes())).decode()
    lines = (encoded[start : start + _LINE_WIDTH] for start in range(0, len(encoded), _LINE_WIDTH))
    packed = "\n".join(f'    "{line}"' for line in lines)
    unpacked = f"zlib.decompress(base64.b64decode(\n{packed}\n))"
    return f"{name} = np.frombuffer({unpacked}, {dtype}).reshape({array.shape}).copy()"


def lines_between_poison(name: str, array: Array, placement: Placement) -> str:
    """Lines that move an input into a longer array, NAME_memory, whose other elements are poison."""
    poison = "np.nan" if array.dtype.kind not in "iub" else integer_poison(array.dtype)
    strides = f"[stride * {name}.itemsize for stride in {list(placement.strides)}]"
    start = f"{name}_memory[{_BAND + placement.offset}:]"
    return "\n".join(
        [
            f"{name}_memory = np.full({placement.length + 2 * _BAND}, {poison}, {name}.dtype)",
            f"{name}_view = np.lib.stride_tricks.as_strided({start}, {name}.shape, {strides})",
            f"{name}_view[...] = {name}",
            f"{name} = {name}_view",
        ]
    )
