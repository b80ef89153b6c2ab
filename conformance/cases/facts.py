"""What a selector can ask about a case: its fields, and facts that follow from them."""

import math
from collections.abc import Callable, Mapping
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from conformance.cases.fields import Fact, Field, Form
from conformance.cases.model import Case
from conformance.cases.readers import Reader, number
from conformance.cases.vocabulary import definitions, has_form, read_by_any
from conformance.operators.registry import operator_named, operators

# docs/cases.md says what each means.
_COMMON_FACTS = {
    "rank": Fact(number, lambda case: len(case.shape)),
    "elements": Fact(number, lambda case: math.prod(case.shape)),
    "out_elements": Fact(number, lambda case: None if case.invalid else math.prod(case.output_shape)),
}


class Key(NamedTuple):
    """The left side of a condition."""

    read: Reader
    of: Callable[[Case], Any]  # None for a case that lacks it
    ordered: bool
    per_axis: bool = False
    categorical: bool = False
    # For an option: every case carries one of these defaults, and yet only some cases have the option.
    option_defaults: tuple[Any, ...] = ()


@cache
def selector_keys() -> Mapping[str, Key]:
    keys = {name: _field_key(name, fields) for name, fields in definitions().items()}
    for name, fact in _COMMON_FACTS.items():
        keys[name] = Key(fact.read, fact.of, ordered=True)
    for operator in operators():
        for name, fact in operator.facts.items():
            keys.setdefault(name, Key(fact.read, partial(_value_of_fact, name), ordered=fact.read is number))
    return keys


def _field_key(name: str, fields: tuple[Field, ...]) -> Key:
    in_every_operator = all(name in operator.field_named for operator in operators())
    in_every_case = in_every_operator and not any(field.applies for field in fields)
    defaults = tuple(field.default for field in fields if field.default is not None)
    return Key(
        read=next((field.selected_as.read for field in fields if field.selected_as), partial(read_by_any, name)),
        of=partial(_value_of_field, name),
        ordered=any(field.ordered for field in fields),
        per_axis=has_form(name, Form.PER_AXIS),
        categorical=all(field.categorical for field in fields),
        option_defaults=() if in_every_case else defaults,
    )


def has_field(name: str, case: Case) -> bool:
    field = case.operator.field_named.get(name)
    return field is not None and (field.applies is None or field.applies(case))


def _value_of_field(name: str, case: Case) -> Any:
    if not has_field(name, case):
        return None
    selected_as = case.operator.field_named[name].selected_as
    return selected_as.of(case) if selected_as else getattr(case, name)


def _value_of_fact(name: str, case: Case) -> Any:
    fact = case.operator.facts.get(name)
    return fact.of(case) if fact else None


@cache
def _category_getter(op: str) -> Callable[[Case], Any]:
    return attrgetter(*(field.name for field in operator_named(op).fields if field.categorical))


def category(case: Case) -> Any:
    """Equal for two cases on which every condition on a categorical key gives the same answer."""
    return _category_getter(case.op)(case)
