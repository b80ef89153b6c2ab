"""Arrays as Python source."""

import base64
import zlib

import numpy as np

from conformance.hosts.far.poison import integer_poison
from conformance.hosts.far.views import Placement
from reference.names import Array

LITERAL_ELEMENTS = 300  # a larger array is not written out element by element
_LINE_WIDTH = 100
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
