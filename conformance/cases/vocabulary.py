"""The fields of all operators together. A matrix or a selector names a field before the operator is known."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from conformance.cases.fields import Field, Fields, Form
from conformance.errors import InputError, unknown
from conformance.operators.registry import operator_named, operators


@cache
def definitions() -> Mapping[str, tuple[Field, ...]]:
    """By name. Two operators may each give a name a field of their own, with other values or another default."""
    found: dict[str, dict[Field, None]] = {}
    for operator in operators():
        for field in operator.fields:
            found.setdefault(field.name, {})[field] = None
    return {name: tuple(fields) for name, fields in found.items()}


@cache
def defaults_for(op: str) -> Fields:
    """Every case has an attribute for every field, even for one that means nothing to its operator."""
    others = {name: fields[0].default for name, fields in definitions().items()}
    return others | {field.name: field.default for field in operator_named(op).fields}


def has_form(name: str, *forms: Form) -> bool:
    return any(field.form in forms for field in definitions().get(name, ()))


def read_field(name: str, value: Any) -> Any:
    """The value as some operator takes it."""
    if name not in definitions():
        raise unknown("field", name, definitions())
    try:
        return _read_text(name, value) if isinstance(value, str) else read_by_any(name, value)
    except InputError as error:
        raise about_field(name, error) from None


def about_field(name: str, error: InputError) -> InputError:
    message = str(error)
    return InputError(message if message.startswith("unknown") else f"{name}: {message}", name)


def read_by_any(name: str, value: Any) -> Any:
    errors = []
    for field in definitions()[name]:
        try:
            return field.read(value)
        except InputError as error:
            errors.append(error)
    raise errors[0]


_read_text = lru_cache(maxsize=4096)(read_by_any)
