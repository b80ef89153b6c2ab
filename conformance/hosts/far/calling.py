"""One call of a kernel, made in the same way on every side."""

from __future__ import annotations

import os
from typing import Any, Callable, Iterator, Mapping, NamedTuple, TypeVar

import numpy as np

Value = TypeVar("Value")

_PIECE = 2**22  # elements
MOST_COPIED = 2**27  # elements; a larger result is that of a giant case, which is sampled before the next call


class Output(NamedTuple):
    """What came back from a call."""

    array: np.ndarray | None  # None where it was not one
    returned: str = ""  # what it was instead
    problem: str = ""  # what it raised on being asked for an array
    changed_inputs: tuple[str, ...] = ()
    # What the guard bands showed, in words.
    read_outside: str = ""
    wrote_outside: str = ""
    ignored_out: bool = False  # it was given `out`, and returned another array


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error).strip()}"


def call_kernel(kernel: Any, case: Any, inputs: Mapping[str, np.ndarray]) -> Any:
    further = {name: array for name, array in inputs.items() if name not in ("x", "dy")}
    if "dy" not in inputs:
        return kernel.forward(case, inputs["x"], **further)
    if not hasattr(kernel, "backward"):
        raise NotImplementedError("the kernel has no backward")
    return kernel.backward(case, inputs["x"], inputs["dy"], **further)


def call_on_copies(function: Callable[[dict[str, np.ndarray]], Any], inputs: Mapping[str, np.ndarray]) -> Output:
    """A kernel must leave its inputs alone, and the copies show whether it did."""
    copies = {name: np.array(array, order="C") for name, array in inputs.items()}
    return output_of(function(copies), copies, inputs)


def output_of(returned: Any, copies: Mapping[str, np.ndarray], inputs: Mapping[str, np.ndarray]) -> Output:
    if not hasattr(returned, "__array__"):
        return Output(None, type(returned).__name__)
    try:
        array = np.asarray(returned)
        if array.size <= MOST_COPIED:
            array = array.copy("K")  # the kernel may reuse its buffer for the next call
    except Exception as error:
        return Output(None, type(returned).__name__, describe_error(error))
    changed: tuple[str, ...] = ()
    for name, given in inputs.items():
        if not _same_bits(copies[name], np.asarray(given)):
            changed += (name,)
    return Output(array, "", "", changed)


def in_pieces(*arrays: np.ndarray) -> Iterator[tuple[np.ndarray, ...]]:
    """Arrays of one shape, cut alike and in C order, so that work on them takes little memory."""
    if arrays[0].size <= _PIECE:
        yield arrays
        return
    axis = next(axis for axis, extent in enumerate(arrays[0].shape) if extent > 1)
    for half in (0, 1):
        yield from in_pieces(*(np.array_split(array, 2, axis)[half] for array in arrays))


def _same_bits(copy: np.ndarray, given: np.ndarray) -> bool:
    if given.size <= _PIECE or (copy.shape, copy.dtype) != (given.shape, given.dtype):
        return copy.tobytes() == given.tobytes()
    bits = f"u{given.itemsize}"
    return all(np.array_equal(one, other) for one, other in in_pieces(copy.view(bits), given.view(bits)))


def unforked(function: Callable[..., Value], *arguments: Any) -> Value:
    """Where a kernel forks and both halves return, the copy must not go on to answer for the process."""
    pid = os.getpid()
    try:
        value = function(*arguments)
    except Exception:
        if os.getpid() != pid:
            os._exit(1)
        raise
    if os.getpid() != pid:
        os._exit(0)
    return value
