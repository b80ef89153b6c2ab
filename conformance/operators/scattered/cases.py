"""What the cases of both operators share: the size, the checks on types and extents, and facts for selectors."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.cases.fields import Fact, Field, Fields, Form
from conformance.cases.inputs import Stream, make_array, to_type
from conformance.cases.model import Case
from conformance.cases.readers import number, several, whole
from conformance.cases.resolve import required, unmarked_illegal_call
from conformance.errors import InputError
from reference.names import FLOATS, Array

MOST_ELEMENTS = 2**25  # in any array of a case, since judging it takes several float64 copies
LONGEST_AXIS = 2**16  # beyond it, float32 cannot place a point within a quarter of a pixel
SIZE = Field("size", several(whole), form=Form.PER_AXIS, ordered=True)


def check_type(written: Fields) -> None:
    if written["dtype"] not in FLOATS:
        raise InputError(f"dtype: {written['op']} takes {', '.join(FLOATS)}", "dtype")


def check_limits(shape: tuple[int, ...], field: str) -> None:
    if math.prod(filter(None, map(abs, shape))) > MOST_ELEMENTS:
        raise InputError(f"{field}: {list(shape)} is over the limit of {MOST_ELEMENTS:,} elements", field)
    if max(shape[2:], default=0) > LONGEST_AXIS:
        raise InputError(f"{field}: an axis has at most {LONGEST_AXIS:,} pixels", field)


def size_for(given: Fields, axes: int) -> tuple[int, ...]:
    size: tuple[int, ...] = required(given, "size")
    return size * axes if len(size) == 1 else size


def illegal(message: object, field: str) -> InputError:
    return unmarked_illegal_call(f"{field}: {message}", field)


def draws(shape: tuple[int, ...], seed: int, stream: int = 0) -> Array:
    """Uniform in [0, 1), for the patterns of further inputs."""
    return make_array(shape, "NCHW", "float64", "positive", seed, Stream.FURTHER + stream)


def stored(values: Array, dtype: str) -> Array:
    """A further input in its type, read-only. No finite value overflows that, or is one of its subnormals."""
    precision = FLOATS[dtype]
    values = np.where(np.isfinite(values), np.clip(values, -precision.largest, precision.largest), values)
    array = np.ascontiguousarray(to_type(np.where(np.abs(values) < precision.smallest_normal, 0.0, values), dtype))
    array.setflags(write=False)
    return array


def _count(of: Callable[[Case], Any]) -> Fact:
    return Fact(number, lambda case: of(case) if len(case.shape) >= 4 and len(case.size) >= 2 else None)


# These mean what they do for a resize.
FACTS = {
    "batch": _count(lambda case: case.shape[0]),
    "channels": _count(lambda case: case.shape[1]),
    "in_h": _count(lambda case: case.shape[-2]),
    "in_w": _count(lambda case: case.shape[-1]),
    "out_h": _count(lambda case: case.size[-2]),
    "out_w": _count(lambda case: case.size[-1]),
    "min_in": _count(lambda case: min(case.shape[2:])),
    "max_in": _count(lambda case: max(case.shape[2:])),
    "min_out": _count(lambda case: min(case.size)),
    "max_out": _count(lambda case: max(case.size)),
    "longest": _count(lambda case: max(*case.shape[2:], *case.size)),
}
