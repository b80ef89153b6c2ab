"""The fields of all operators together."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from conformance.cases.fields import COMMON_NAMES, Field, Fields
from conformance.errors import InputError, unknown
from conformance.operators.registry import operator_named, operators


@cache
def every_field() -> Mapping[str, Field]:
    """By name. Of two with one name it is the earlier operator's, so that a new operator changes nothing."""
    found: dict[str, Field] = {}
    for operator in operators():
        for field in operator.fields:
            found.setdefault(field.name, field)
    return found


@cache
def fields_for(op: str) -> Mapping[str, Field]:
    """Every field, with the operator's own in place of any of the same name."""
    return {**every_field(), **operator_named(op).field_named}


@cache
def accepted_names(op: str) -> frozenset[str]:
    """The fields that a case may be given. The operators of the first release ignore each other's."""
    own = operator_named(op)
    owners = [own] if own.opt_in else [operator for operator in operators() if not operator.opt_in]
    return frozenset(name for operator in owners for name in operator.field_named)


@cache
def defaults_for(op: str) -> Fields:
    return {name: field.default for name, field in fields_for(op).items()}


def field_for(op: str, name: str) -> Field:
    if name not in every_field():
        raise unknown("field", name, every_field())
    if name not in accepted_names(op):
        raise foreign_field(op, name)
    return fields_for(op)[name]


def foreign_field(op: str, name: str) -> InputError:
    """To ignore it would be to test another call than the one that was meant."""
    own = ", ".join(field for field in operator_named(op).field_named if field not in COMMON_NAMES)
    return InputError(f"{name}: {op} has no such field; its own are {own}", name)


def read_field(field: Field, value: Any) -> Any:
    try:
        return _read_text(field, value) if isinstance(value, str) else field.read(value)
    except InputError as error:
        message = str(error)
        names_the_field = message.startswith("unknown")
        raise InputError(message if names_the_field else f"{field.name}: {message}", field.name) from None


@lru_cache(maxsize=4096)
def _read_text(field: Field, text: str) -> Any:
    return field.read(text)
