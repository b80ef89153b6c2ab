"""A trial: what a backend was given for a case, and what came back."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from conformance.cases.inputs import numpy_type
from conformance.cases.model import Case
from conformance.hosts.answers import Kind, NoResult, Status
from conformance.hosts.far.calling import Output
from reference.names import FLOATS, Array, channels_first, shape_in_layout

_ROOM_FOR_SUMS = 8  # an input within this factor of the largest float may overflow honestly


@dataclass(frozen=True)
class Trial:
    """Both arrays have their axes in the order of `case.shape`, whatever the case's layout."""

    case: Case
    source: Array  # x, or dy for a gradient
    seen: Array
    backward: bool

    @property
    def copies(self) -> bool:
        """Whether the result must be bit-exact."""
        return self.case.operator.oracle.is_bit_exact(self)

    @property
    def unwritten(self) -> bool:
        """Whether the output has NaNs that neither the input nor an overflow accounts for."""
        has_nan = (self.seen != self.seen).any()
        if not has_nan:
            return False
        largest = FLOATS["float16" if self.case.dtype == "float16" else "float32"].largest
        return bool(np.abs(self.source).max() < largest / _ROOM_FOR_SUMS)


def require_intact_bands(output: Output) -> None:
    if output.wrote_outside:
        raise NoResult(Status.FAIL, output.wrote_outside, Kind.WROTE_OUTSIDE, output.array)


def as_array(output: Output) -> Array:
    require_intact_bands(output)
    if output.problem:
        raise NoResult(Status.ERROR, output.problem)
    if output.array is None:
        raise NoResult(Status.FAIL, f"it returned {output.returned}, not an array", Kind.TYPE)
    return output.array


def in_own_type(output: Output, case: Case) -> Array:
    """The result of a call that left its inputs alone, stayed within its arrays and kept the case's type."""
    result = as_array(output)
    if output.read_outside:
        raise NoResult(Status.FAIL, output.read_outside, Kind.READ_OUTSIDE, result)
    if output.ignored_out:
        raise NoResult(Status.ERROR, "it declares the feature out, and returned another array than `out`")
    if output.changed_inputs:
        message = f"the call changed its input {output.changed_inputs[0]}"
        raise NoResult(Status.FAIL, message, Kind.INPUT_CHANGED, result)
    if result.dtype != numpy_type(case.dtype):
        raise NoResult(Status.FAIL, f"the result is {result.dtype}, not {case.dtype}", Kind.TYPE, result)
    return result


def in_own_shape(result: Array, layout: str, shape: tuple[int, ...], others: Collection[tuple[int, ...]] = ()) -> Array:
    """The result with its channels second. It must have `shape`, or one of the `others`."""
    seen = channels_first(result, layout)
    if seen.shape == shape or seen.shape in others:
        return seen
    message = f"the result has the shape {list(result.shape)}, not {list(shape_in_layout(shape, layout))}"
    raise NoResult(Status.FAIL, message, Kind.SHAPE, result)
