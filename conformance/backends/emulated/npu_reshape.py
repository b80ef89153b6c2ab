"""The emulated Ascend NPU: reshape2 and its gradient."""

import math
from collections.abc import Sequence

from conformance.backends.base import BackendFailure, require
from conformance.backends.emulated import ascend
from conformance.backends.emulated.device import Array, PrimitiveError, enforce
from conformance.cases.model import Case

_DTYPES = ("float32", "int32", "int64", "bool", "float64", "uint8", "float16")


class DivisionByZero(BackendFailure, ValueError):
    """Where the real kernel takes its process down."""

    def __init__(self) -> None:
        super().__init__("crash", "emulated SIGFPE: integer division by zero")


def _int32_product(values: Sequence[int]) -> int:
    return (math.prod(values) + 2**31) % 2**32 - 2**31


def kernel_shape(
    shape: Sequence[int],
    attribute: Sequence[int] | None,
    shape_input: Sequence[int] | None,
    shape_tensor: Sequence[int] | None,
) -> list[int]:
    target = shape_tensor or shape_input
    if target is None:
        require(attribute, "it refuses an empty target")
        target = attribute or []
    enforce(list(target).count(-1) <= 1, "the target has more than one -1")
    enforce(0 not in target[len(shape) :], "a 0 in the target copies an axis that the input lacks")
    extents = [extent or shape[axis] for axis, extent in enumerate(target)]
    if -1 in extents:
        # Wrong on purpose: both products wrap at 32 bits, and neither zero nor a remainder is checked.
        count, given = _int32_product(shape), _int32_product([-1, *extents])
        if given == 0:
            raise DivisionByZero
        extents[extents.index(-1)] = math.trunc(count / given)
    return extents


def reshape2(x: Array, shape: Sequence[int]) -> Array:
    if math.prod(shape) < 0:
        raise PrimitiveError("allocation with a negative element count")
    return ascend.reshape(x, shape)


def _require_supported(case: Case) -> None:
    require(case.dtype in _DTYPES, f"reshape2 is not registered for {case.dtype}")
    require(not case.allow_zero or 0 not in case.target, "0 always copies an extent")


def forward(case: Case, x: Array) -> Array:
    _require_supported(case)
    shape = kernel_shape(x.shape, case.written.get("target"), case.shape_input, case.shape_tensor)
    try:
        return reshape2(x, shape)
    except PrimitiveError as error:
        if case.invalid:  # the kernel leaves these checks to the primitive
            raise ValueError(str(error)) from error
        raise


def backward(case: Case, x: Array, dy: Array) -> Array:
    _require_supported(case)
    return dy.reshape(x.shape).copy()
