"""The reshape2 kernel of the NPU emulator, and its gradient.

Upstream: PaddlePaddle/Paddle, paddle/fluid/operators/reshape_op_npu.cc
"""

import math
from collections.abc import Sequence

from conformance.backends.emulated import ascend
from conformance.backends.emulated.device import INT32_MIN, Array, PrimitiveError, enforce
from conformance.cases.model import Case, require_consumed
from conformance.hosts.answers import BackendFailure, Status, require

_DTYPES = ("float32", "int32", "int64", "bool", "float64", "uint8", "float16")

# The two values in a target that are not extents.
_COPY = 0
_INFER = -1


class DivisionByZero(BackendFailure, ValueError):
    """Where the real kernel takes its process down."""

    def __init__(self) -> None:
        super().__init__(Status.CRASH, "emulated SIGFPE: integer division by zero")


def forward(case: Case, x: Array) -> Array:
    require_supported(case)
    shape = kernel_shape(x.shape, case.written.get("target"), case.shape_input, case.shape_tensor)
    try:
        return reshape2(x, shape)
    except PrimitiveError as error:
        if case.invalid:  # the kernel leaves these checks to the primitive
            raise ValueError(str(error)) from error
        raise


def backward(case: Case, x: Array, dy: Array) -> Array:
    require_supported(case)
    return dy.reshape(x.shape).copy()


def kernel_shape(
    shape: Sequence[int],
    attribute: Sequence[int] | None,
    shape_input: Sequence[int] | None,
    shape_tensor: Sequence[int] | None,
) -> list[int]:
    """The output shape that the kernel works out for an input of this `shape`."""
    extents = _read_target(attribute, shape_input, shape_tensor)
    enforce(extents.count(_INFER) <= 1, "the target has more than one -1")
    for axis, extent in enumerate(extents):
        if extent == _COPY:
            enforce(axis < len(shape), "a 0 in the target copies an axis that the input lacks")
            extents[axis] = shape[axis]
    if _INFER in extents:
        extents[extents.index(_INFER)] = _inferred_extent(shape, extents)
    return extents


def reshape2(x: Array, shape: Sequence[int]) -> Array:
    """Allocates the output, and runs the primitive."""
    if math.prod(shape) < 0:
        raise PrimitiveError("allocation with a negative element count")
    return ascend.reshape(x, shape)


def require_supported(case: Case) -> None:
    require(case.dtype in _DTYPES, f"reshape2 is not registered for {case.dtype}")
    require(not case.allow_zero or _COPY not in case.target, "0 always copies an extent")
    require_consumed(case, {"target", "shape_input", "shape_tensor", "allow_zero"})


def _read_target(
    attribute: Sequence[int] | None, shape_input: Sequence[int] | None, shape_tensor: Sequence[int] | None
) -> list[int]:
    if shape_tensor:
        return list(shape_tensor)
    if shape_input is not None:
        return list(shape_input)
    if attribute:
        return list(attribute)
    raise NotImplementedError("it refuses an empty target")


def _inferred_extent(shape: Sequence[int], extents: Sequence[int]) -> int:
    other_extents = [extent for extent in extents if extent != _INFER]
    # Fault: both products wrap at 32 bits.
    element_count = _wrap_to_int32(math.prod(shape))
    divisor = _wrap_to_int32(math.prod(other_extents))
    # Fault: the kernel checks neither for a divisor of 0 nor for a remainder.
    if divisor == 0:
        raise DivisionByZero
    return math.trunc(element_count / divisor)


def _wrap_to_int32(value: int) -> int:
    return (value - INT32_MIN) % 2**32 + INT32_MIN
