"""A kernel gets its arrays between guard bands, so that an access past either end shows at once."""

from __future__ import annotations

import inspect
from functools import partial
from typing import Any, Callable, Mapping, NamedTuple

import numpy as np

from .bands import Guarded, guarded_copy
from .calling import Output, call_kernel, describe_error, output_of
from .poison import OUTPUT_POISON, poison_word, read_of_a_band
from .views import placement_of

_OfArrays = Callable[["dict[str, np.ndarray]"], Any]


def _write_to_a_band(guarded: Mapping[str, Guarded]) -> str:
    for name, one in guarded.items():
        place = one.written_band()
        if place:
            return f"it wrote {place} {name}"
    return ""


def _require_own_output(kernel: Any, backward: bool) -> None:
    function = getattr(kernel, "backward" if backward else "forward", None)
    is_python = inspect.isfunction(function) or inspect.ismethod(function)
    parameter = inspect.signature(function).parameters.get("out") if function and is_python else None
    if parameter and parameter.default is parameter.empty:
        raise NotImplementedError("an illegal call has no shape for `out`; with a default of None, it is made without")


def _is_same_memory(result: Any, out: np.ndarray) -> bool:
    array = np.asarray(result)
    return bool(not out.size or (array.ctypes.data == out.ctypes.data and array.flags.c_contiguous))


class Out(NamedTuple):
    """The buffer for the result of a kernel that declares the feature out."""

    shape: tuple[int, ...] | None  # None for an illegal call and its control, which get no buffer
    zeroed: bool


def call_kernel_between_guards(kernel: Any, case: Any, inputs: Mapping[str, np.ndarray], out: Out | None) -> Output:
    if out and out.shape is None:
        _require_own_output(kernel, "dy" in inputs)
    return call_between_guards(partial(call_kernel, kernel, case), inputs, case.view, out)


def call_between_guards(
    function: _OfArrays, inputs: Mapping[str, np.ndarray], view: str | None, out: Out | None = None
) -> Output:
    originals, guarded = {}, {}
    for name, given in inputs.items():
        array = originals[name] = np.asarray(given)
        guarded[name] = guarded_copy(array, placement_of(name, array, view) if view else None)
    if out and out.shape is not None:
        dtype = originals["x"].dtype
        guarded["out"] = Guarded(out.shape, dtype, OUTPUT_POISON)
        guarded["out"].fill(np.uint64(0) if out.zeroed else poison_word(dtype, OUTPUT_POISON, signalling=False))

    try:
        return _call_and_look(function, guarded, originals)
    finally:
        for name in originals:
            guarded[name].release()


def _call_and_look(function: _OfArrays, guarded: Mapping[str, Guarded], originals: Mapping[str, np.ndarray]) -> Output:
    arrays = {name: one.array for name, one in guarded.items()}
    try:
        returned = function(arrays)
    except Exception as error:
        write = _write_to_a_band(guarded)
        if not write:
            raise
        message = f"{write}, and then raised {describe_error(error)}"
        return Output(None, problem=message, wrote_outside=message)

    output = output_of(returned, arrays, originals)
    write = _write_to_a_band(guarded)
    if output.array is None:
        return output._replace(wrote_outside=write)
    read = read_of_a_band(output.array, originals.values())
    ignored_out = "out" in arrays and not _is_same_memory(returned, arrays["out"])
    if write or read or ignored_out:
        return output._replace(wrote_outside=write, read_outside=read, ignored_out=ignored_out)
    return output
