"""The tolerances of the everyday calls."""

import itertools
from functools import cache

from conformance.cases.fields import BACKWARD, FORWARD
from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.reports.everyday import EverydayCall, everyday_calls
from conformance.tolerances.pairs import Tolerance, tolerance_of
from reference.names import FLOATS

TYPES = ("float32", "float16", "bfloat16", "float64", "uint8", "int8")


class CallTolerance(Tolerance):
    call: str  # the name of an `EverydayCall`
    type: str
    direction: str
    sizes: str  # such as "128×128 → 224×224"


def _sizes(case: Case) -> str:
    """The spatial extents, or all of them where the channels change too."""
    is_spatial = len(case.shape) == len(case.output_shape) and case.shape[1] == case.output_shape[1]
    shapes = (shape[2:] if is_spatial else shape for shape in (case.shape, case.output_shape))
    return " → ".join("×".join(map(str, shape)) for shape in shapes)


def _cases(call: EverydayCall, dtype: str, direction: str) -> list[Case]:
    if direction != FORWARD and dtype not in FLOATS:
        return []
    try:
        return call.cases(dtype=dtype, direction=direction)
    except InputError:  # the operator lacks this type, or has no gradient
        return []


@cache
def _table() -> tuple[CallTolerance, ...]:
    return tuple(
        CallTolerance(call=call.name, type=dtype, direction=direction, sizes=_sizes(case), **tolerance_of(case))
        for call, dtype, direction in itertools.product(everyday_calls(), TYPES, (FORWARD, BACKWARD))
        for case in _cases(call, dtype, direction)
    )


def everyday_tolerances() -> list[CallTolerance]:
    """For each call, type, direction and size, in that order."""
    return [{**row, "notes": list(row["notes"])} for row in _table()]
