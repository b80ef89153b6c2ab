"""A case as one shell-safe word: its fields in the operator's order, joined by hyphens."""

import math
import re
import string
from collections.abc import Callable, Mapping
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any

from conformance.cases.fields import OP, SHAPE, Field, Fields, Spelling
from conformance.cases.vocabulary import field_for, fields_for, read_field
from conformance.errors import InputError, unknown
from conformance.operators.registry import DEFAULT_OPERATOR, OPERATOR_NAMES, operator_named

# A hyphen separates words, unless it is a minus sign: after the = of a field, or the x between two numbers.
_SEPARATOR = re.compile(r"-(?<!=-)(?<!\dx-)(?<!infx-)(?<!nanx-)")
SEED_IN_ID = "-seed="
_EXACT = Context(prec=400)
_LONGEST_DECIMAL = 90  # digits after the point
_FEWEST_WORDS = 5  # an op, a shape, a field of the operator's own, a dtype and a direction


def spell(value: Any) -> str:
    if isinstance(value, tuple):
        return "x".join(map(spell, value)) or "scalar"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and math.isfinite(value):
        return spell(Fraction(str(value)))
    if isinstance(value, Fraction) and value.denominator > 1:
        is_decimal = 10**_LONGEST_DECIMAL % value.denominator == 0
        if not is_decimal:
            return f"{value.numerator}over{value.denominator}"
        return f"{_EXACT.divide(Decimal(value.numerator), Decimal(value.denominator)):f}"
    return str(value)


@lru_cache(maxsize=8192)
def _word(field: Field, value: Any) -> str:
    if field.spelling is Spelling.NAME:
        return field.name
    if field.spelling is Spelling.VALUE:
        return spell(value)
    return f"{field.name}={spell(value)}"


def write_id(written: Mapping[str, Any]) -> str:
    fields = _in_order(written["op"], *written)
    return "-".join([_word(field, written[field.name]) for field in fields])


@lru_cache(maxsize=1024)
def _in_order(op: str, *names: str) -> list[Field]:
    return [field for field in operator_named(op).fields if field.name in names]


@cache
def _bare_words(op: str) -> dict[str, tuple[str, Any]]:
    """The field and the value that each word without `=` stands for. The operator's own meaning comes first."""
    meanings: dict[str, tuple[str, Any]] = {}
    for field in (*operator_named(op).fields, *fields_for(op).values()):
        if field.spelling is Spelling.NAME:
            meanings.setdefault(field.name, (field.name, True))
        for value in field.words:
            meanings.setdefault(value, (field.name, value))
    return meanings


@lru_cache(maxsize=8192)
def _read_word(op: str, word: str) -> tuple[str, Any]:
    if word in _bare_words(op):
        return _bare_words(op)[word]
    name, equals, value = word.partition("=")
    if equals:
        return name, read_field(field_for(op, name), value)
    if word[:1].isdigit() or word == "scalar":
        return "shape", read_field(SHAPE, word)
    raise unknown("word", word, [*_bare_words(op), *(f"{name}=" for name in fields_for(op))])


def _operator_among(words: list[str]) -> str:
    for word in words:
        if word in OPERATOR_NAMES or word.startswith("op="):
            return str(read_field(OP, word.removeprefix("op=")))
    return DEFAULT_OPERATOR


def read_id(case_id: str) -> Fields:
    words = _SEPARATOR.split(case_id)
    op = _operator_among(words)
    fields = dict([_read_word(op, word) for word in words])
    if len(fields) < len(words):
        raise InputError("it gives a field twice")
    if not {"op", "dtype", "direction"} <= fields.keys():
        raise InputError("it is cut short; an id has an op, a dtype and a direction")
    return fields


def read_own_id(case_id: str) -> Fields:
    """One that `write_id` wrote. It begins with its operator, and needs no checks."""
    words = _SEPARATOR.split(case_id) if "=-" in case_id or "x-" in case_id else case_id.split("-")
    return dict(map(_reader_for(words[0]), words))


@cache
def _reader_for(op: str) -> Callable[[str], tuple[str, Any]]:
    return lru_cache(maxsize=8192)(partial(_read_word, op))


def around_seed(case_id: str) -> tuple[str, str]:
    """What stands before the seed in an id that has one, and what stands after."""
    before, _, from_the_seed = case_id.partition(SEED_IN_ID)
    return before, from_the_seed.lstrip(string.digits)


def looks_like_id(text: str) -> bool:
    """Whether the text was meant as an id, even if it is mistyped or cut short."""
    words = text.lower().split("-")
    return len(words) >= _FEWEST_WORDS or (len(words) > 1 and words[0] in OPERATOR_NAMES)
