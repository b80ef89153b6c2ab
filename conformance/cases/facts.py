"""What a selector can ask about a case: its fields, and facts that follow from them."""

import math
from collections.abc import Callable, Mapping
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from conformance.cases.fields import Fact, Field, Form
from conformance.cases.model import Case
from conformance.cases.readers import Reader, number
from conformance.operators.registry import operator_named, operators

# docs/cases.md says what each means.
_COMMON_FACTS = {
    "rank": Fact(number, lambda case: len(case.shape)),
    "elements": Fact(number, lambda case: math.prod(case.shape)),
    "out_elements": Fact(number, lambda case: None if case.invalid else math.prod(case.output_shape)),
}


class Key(NamedTuple):
    """The left side of a condition, as one operator understands it."""

    read: Reader
    of: Callable[[Case], Any]  # None for a case that lacks it
    ordered: bool
    per_axis: bool = False
    categorical: bool = False
    default: Any = None  # a field that has one is an option


@cache
def selector_keys() -> Mapping[str, Mapping[str, Key]]:
    """By the key's name, and then by each operator that has it."""
    keys: dict[str, dict[str, Key]] = {}
    for operator in operators():
        own = {field.name: _key_of_field(field) for field in operator.fields}
        for name, fact in {**_COMMON_FACTS, **operator.facts}.items():
            own.setdefault(name, Key(fact.read, fact.of, ordered=fact.read is number))
        for name, key in own.items():
            keys.setdefault(name, {})[operator.name] = key
    return keys


def _key_of_field(field: Field) -> Key:
    read, value_in = field.selected_as or Fact(field.read, attrgetter(field.name))

    def of(case: Case) -> Any:
        return value_in(case) if field.applies is None or field.applies(case) else None

    return Key(read, of, field.ordered, field.form is Form.PER_AXIS, field.categorical, field.default)


def value_of_key(name: str, case: Case) -> Any:
    key = selector_keys()[name].get(case.op)
    return key.of(case) if key else None


@cache
def _category_getter(op: str) -> Callable[[Case], Any]:
    return attrgetter(*(field.name for field in operator_named(op).fields if field.categorical))


def category(case: Case) -> Any:
    """Equal for two cases on which every condition on a categorical key gives the same answer."""
    return _category_getter(case.op)(case)
