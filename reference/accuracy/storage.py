"""What a floating-point type does to the values that it holds. `size` is |y|, the exact result's."""

from collections.abc import Sequence

import numpy as np

from reference.compute.sampling import through
from reference.compute.taps import Part, Taps
from reference.names import Array, Precision


def underflow_error(terms: int | Array, rank: int, precision: Precision) -> float | Array:
    """Each product, and the result of each axis, may lose the smallest subnormal."""
    return (terms + rank) * precision.smallest


def with_output_rounding(
    error: Array, size: Array, underflow: float | Array, storage: Precision, factor: float = 1
) -> Array:
    """Adds underflow, and one rounding to the output type: u·|y|, and half the smallest subnormal."""
    bound = size + error  # the largest value that may be rounded
    bound *= storage.roundoff
    bound += error
    bound += (underflow + storage.smallest / 2) * factor  # by which `error` and `size` are magnified
    return bound


def with_flushed_inputs(bound: Array, taps: Sequence[Taps], inputs: Array, backward: bool, storage: Precision) -> Array:
    """Allows subnormal inputs to be read as zero. `inputs` is |x|."""
    subnormals = np.where(inputs < storage.smallest_normal, inputs, 0)
    if not subnormals.any():
        return bound
    return bound + through(taps, Part.MAGNITUDE, subnormals, backward)


def with_flushed_result(bound: Array, size: Array, storage: Precision) -> Array:
    """Allows a subnormal result to be written as zero."""
    may_be_subnormal = size - bound < storage.smallest_normal
    return np.where(may_be_subnormal, np.maximum(bound, size), bound)


def with_truncated_overflow(bound: Array, size: Array, storage: Precision) -> Array:
    """Allows the largest finite value in place of an infinity, which a kernel that truncates never gives."""
    widened: Array = np.maximum(bound, size - storage.largest)
    return widened
