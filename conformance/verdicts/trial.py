"""A trial: what a backend was given for a case, and what came back."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from conformance.backends.base import Backend, BackendFailure
from conformance.cases.inputs import numpy_type, to_type
from conformance.cases.model import Case, axes_of, input_of, output_gradient_of
from reference.axes import Axis
from reference.names import FLOATS, Array, arithmetic, channels_first, shape_in_layout
from reference.taps import Taps
from reference.ties import tie_options

_PART_ELEMENTS = 2**21


class NoResult(Exception):
    """The backend gave nothing whose values could be judged."""

    def __init__(self, status: str, message: str, kind: str | None = None, shape: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.status, self.kind, self.shape = status, kind, shape
        self.output: Array | None = None  # the array that came back, if one did
        self.fatal = False  # the backend's process had to be replaced

    def about(self, output: Array) -> "NoResult":
        self.output = output
        return self


@dataclass(frozen=True)
class Trial:
    """Both arrays have their axes in the order N, C, spatial, whatever the case's layout."""

    case: Case
    source: Array  # x, or dy for a gradient
    seen: Array
    backward: bool

    @property
    def copies(self) -> bool:
        """Whether the result must be bit-exact."""
        return self.case.op == "reshape" or (self.case.mode == "nearest" and not self.backward)

    @property
    def size(self) -> tuple[int, ...]:
        return (self.source if self.backward else self.seen).shape[2:]

    @property
    def roundoff(self) -> float:
        return arithmetic(self.case.dtype).roundoff

    @property
    def extrapolation(self) -> Array:
        return to_type(self.case.extrapolation, self.case.dtype)

    @property
    def unwritten(self) -> bool:
        """Whether the output has NaNs that neither the input nor an overflow accounts for."""
        if not (self.seen != self.seen).any():
            return False
        safe = FLOATS["float16" if self.case.dtype == "float16" else "float32"].largest / 8
        return bool(np.abs(self.source).max() < safe)

    @cached_property
    def axes(self) -> tuple[Axis, ...]:
        return axes_of(self.case, self.size) if self.case.op == "resize" else ()

    @cached_property
    def options(self) -> list[tuple[Taps, ...]]:
        return [tie_options(axis, self.roundoff) for axis in self.axes]

    @property
    def exact_taps(self) -> list[Taps]:
        return [options[0] for options in self.options]

    def planes_of_parts(self) -> list[tuple[slice, ...]]:
        """The images and channels of each part."""
        if self.case.op == "reshape" or max(self.source.size, self.seen.size) <= _PART_ELEMENTS:
            return [()]
        images, channels = self.seen.shape[:2]
        plane = max(math.prod(self.source.shape[2:]), math.prod(self.seen.shape[2:]))
        channel_step = max(_PART_ELEMENTS // plane, 1)
        image_step = max(channel_step // channels, 1)
        return [
            (slice(image, image + image_step), slice(channel, channel + channel_step))
            for image, channel in itertools.product(range(0, images, image_step), range(0, channels, channel_step))
        ]

    def parts(self) -> Iterator["Trial"]:
        """The trial a few planes at a time, which bounds the memory that judging it takes."""
        for planes in self.planes_of_parts():
            yield replace(self, source=self.source[planes], seen=self.seen[planes]) if planes else self


def attempt(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except NotImplementedError as error:
        raise NoResult("unsupported", str(error)) from error
    except BackendFailure as error:
        failure = NoResult(error.status, str(error))
        failure.fatal = True
        raise failure from error
    except NoResult:
        raise
    except Exception as error:
        raise NoResult("error", f"{type(error).__name__}: {str(error).strip()}") from error


def as_array(returned: object) -> Array:
    if not hasattr(returned, "__array__"):
        raise NoResult("fail", f"it returned {type(returned).__name__}, not an array", "type")
    result: Array = attempt(np.asarray, returned)
    return result


def call(function: Callable[..., Any], case: Case, *inputs: Array) -> Array:
    """The backend's result, in the case's type. It gets copies of the inputs, and must leave them alone."""
    copies = [array.copy() for array in inputs]
    result = as_array(attempt(function, case, *copies))
    for name, array, copy in zip(("x", "dy"), inputs, copies, strict=False):
        if array.tobytes() != copy.tobytes():
            raise NoResult("fail", f"the call changed its input {name}", "input changed").about(result)
    if result.dtype != numpy_type(case.dtype):
        raise NoResult("fail", f"the result is {result.dtype}, not {case.dtype}", "type").about(result)
    return result


def _shaped(result: Array, case: Case, shape: tuple[int, ...], tied: bool = False) -> Array:
    logical = channels_first(result, case.layout)
    if logical.shape == shape:
        return logical
    if tied and logical.shape in itertools.product(*zip(shape[:2]), *case.size_options):
        return logical
    message = f"the result has the shape {list(result.shape)}, not {list(shape_in_layout(shape, case.layout))}"
    raise NoResult("fail", message, "shape", logical.shape).about(result)


def run_forward(case: Case, backend: Backend, x: Array, size: tuple[int, ...] | None = None) -> Trial:
    """Either side of a size tie will do, unless `size` says which."""
    shape = (*case.shape[:2], *size) if size else case.output_shape
    seen = _shaped(call(backend.forward, case, x), case, shape, tied=case.op == "resize" and not size)
    return Trial(case, channels_first(x, case.layout), seen, False)


def run_backward(case: Case, backend: Backend, dy: Array) -> Trial:
    seen = _shaped(call(backend.backward, case, input_of(case), dy), case, case.shape)
    return Trial(case, channels_first(dy, case.layout), seen, True)


def try_forward(case: Case, backend: Backend, x: Array) -> Trial | None:
    """An extra forward call made for a gradient, or None where it is unsupported or returns something wrong.

    The gradient is then held to the exact outcome of each tie. An exception, a crash or a hang is raised.
    """
    try:
        return run_forward(case, backend, x)
    except NoResult as failure:
        if failure.status in ("unsupported", "fail"):
            return None
        failure.args = (f"{failure}\nThis was the forward call that shows which way the gradient must go at a tie.",)
        raise


def run_trial(case: Case, backend: Backend) -> Trial:
    if case.direction == "forward":
        return run_forward(case, backend, input_of(case))
    forward = None
    if any(len(sizes) > 1 for sizes in case.size_options):
        try:
            forward = try_forward(case, backend, input_of(case))
        except NoResult as failure:
            if not failure.fatal:  # the gradient's own answer comes first: it may be unsupported
                run_backward(case, backend, output_gradient_of(case))
            raise
    return run_backward(case, backend, output_gradient_of(case, forward.size if forward else None))
