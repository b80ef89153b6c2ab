"""From the fields as given to the canonical call, and from that to its meaning."""

import math
from functools import cache
from typing import Any

from conformance.cases import limits
from conformance.cases.fields import DATA, DIRECTION, DTYPE, OP, SEED, Field, Fields
from conformance.cases.inputs import FLOAT_PATTERNS, UNSEEDED
from conformance.cases.vocabulary import about_field, definitions
from conformance.errors import InputError
from conformance.operators.registry import operator_named
from reference.names import FLOATS

_EXTENTS_SHOWN = 40


class NoGradient(InputError):
    """A matrix skips such a combination; asked for alone, it is an error."""


def resolve(given: Fields) -> tuple[Fields, Fields]:
    """The canonical fields, which make the id, and the attributes that follow from them."""
    written = _common_fields(given)
    op = written["op"]
    for field in _fields_with_namesakes(op):
        if field.name in given:
            given = {**given, field.name: _read_again(field, given[field.name])}
    meaning = operator_named(op).resolve(given, written)
    return written, meaning


def required(given: Fields, name: str) -> Any:
    if name not in given:
        raise InputError(f"{name} is required")
    return given[name]


def check_element_limit(shape: tuple[int, ...], field: str) -> None:
    if math.prod(extent or 1 for extent in shape) > limits.ELEMENTS:
        raise InputError(f"{field}: {list(shape)} is over the limit of {limits.ELEMENTS:,} elements", field)


def _common_fields(given: Fields) -> Fields:
    written = {field.name: given.get(field.name, field.default) for field in (OP, DTYPE, DIRECTION)}
    shape = written["shape"] = required(given, "shape")
    if min(shape, default=0) < 0 or len(shape) > limits.RANK:
        raise InputError(f"shape: no array has the shape {list(shape[:_EXTENTS_SHOWN])}", "shape")
    check_element_limit(shape, "shape")

    data = given.get("data", DATA.default)
    type_holds_data = data not in FLOAT_PATTERNS or written["dtype"] in FLOATS
    if data != DATA.default and type_holds_data:
        written["data"] = data

    seed = given.get("seed", SEED.default)
    if seed < 0:
        raise InputError("seed: must not be negative", "seed")
    if seed and data not in UNSEEDED:
        written["seed"] = seed

    if given.get("invalid"):
        written["invalid"] = True
    return written


@cache
def _fields_with_namesakes(op: str) -> tuple[Field, ...]:
    return tuple(field for field in operator_named(op).fields if len(definitions()[field.name]) > 1)


def _read_again(field: Field, value: Any) -> Any:
    """The value may be one that only another operator's field of this name takes."""
    try:
        return field.read(value)
    except InputError as error:
        raise about_field(field.name, error) from None
