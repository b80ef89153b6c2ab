"""From the fields as given to the canonical call, and from that to its meaning."""

import math
from collections.abc import Container
from typing import Any

from conformance.cases import limits
from conformance.cases.fields import DATA, DIRECTION, DTYPE, FORWARD, GIANT, OP, SEED, VIEW, Fields
from conformance.cases.inputs import FLOAT_PATTERNS, UNSEEDED
from conformance.cases.vocabulary import accepted_names, foreign_field
from conformance.errors import InputError
from conformance.operators.registry import operator_named
from reference.names import FLOATS

_EXTENTS_SHOWN = 40


class NoGradient(InputError):
    """A matrix skips such a combination; asked for alone, it is an error."""


def resolve(given: Fields) -> tuple[Fields, Fields]:
    """The canonical fields, which make the id, and the attributes that follow from them."""
    written = _common_fields(given)
    operator = operator_named(written["op"])
    if not given.keys() <= accepted_names(operator.name):
        raise foreign_field(operator.name, min(given.keys() - accepted_names(operator.name)))
    if "view" in given or "giant" in given:
        _write_memory_fields(given, written, operator.field_named)
    check_element_limit(written["shape"], "shape", giant="giant" in written)
    if written["direction"] != FORWARD and not operator.has_gradient:
        raise NoGradient(f"direction: {operator.name} has no gradient", "direction")
    if "invalid" in written and not operator.has_illegal_calls:
        raise InputError(f"invalid: {operator.name} has no illegal calls", "invalid")
    meaning = operator.resolve(given, written)
    return written, meaning


def required(given: Fields, name: str) -> Any:
    if name not in given:
        raise InputError(f"{name} is required")
    return given[name]


def unmarked_illegal_call(problem: object, field: str) -> InputError:
    return InputError(f"{problem}; mark an illegal call with `invalid: true`", field)


def check_element_limit(shape: tuple[int, ...], field: str, giant: bool = False) -> None:
    limit = limits.GIANT_ELEMENTS if giant else limits.ELEMENTS
    if (math.prod(shape) or math.prod(filter(None, shape))) > limit:
        raise InputError(f"{field}: {list(shape)} is over the limit of {limit:,} elements", field)
    if giant and math.prod(shape[2:]) > limits.GIANT_PLANE:
        raise InputError(f"{field}: a plane of a giant case has at most {limits.GIANT_PLANE:,} elements", field)


def _write_memory_fields(given: Fields, written: Fields, own_fields: Container[str]) -> None:
    if VIEW.name in given and VIEW.name in own_fields and 0 not in written["shape"]:
        written["view"] = given["view"]
    if given.get(GIANT.name) and GIANT.name in own_fields:
        if "view" in written or "invalid" in written:
            raise InputError("giant: it goes with neither view nor invalid", "giant")
        written["giant"] = True


def _common_fields(given: Fields) -> Fields:
    shape = required(given, "shape")
    written = {
        "op": given.get("op", OP.default),
        "dtype": given.get("dtype", DTYPE.default),
        "direction": given.get("direction", DIRECTION.default),
        "shape": shape,
    }
    if (shape and min(shape) < 0) or len(shape) > limits.RANK:
        raise InputError(f"shape: no array has the shape {list(shape[:_EXTENTS_SHOWN])}", "shape")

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
