"""Selectors: conditions on a case that must all hold, such as `mode=linear,cubic out_w>2048`, and case ids."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from conformance.cases.facts import DERIVED, FACTS, OPTIONS
from conformance.cases.fields import DEFAULTS, SIZE_SOURCES, number, plain_word, real
from conformance.cases.ids import looks_like_id
from conformance.cases.model import Case
from conformance.errors import InputError, unknown

_KEYS = (*FACTS, "group", "id")
_ABSENT = "none"  # the value of a key that a case lacks
_ORDERINGS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_ORDERED = {name for name, fact in DERIVED.items() if fact.read is number} | {
    *("cubic_a", "extrapolation", "seed", "align_mode", "size", "scale")
}

_QUOTED = r""""[^"]*"|'[^']*'"""
_END = r"(?:\s+(?:and\s+)?|$)"
_IDS = r"[^\s,]+(?:\s*,\s*[^\s,]+)*"  # unlike other values, an id holds `=`
_CONDITION = re.compile(rf"([\w-]+)\s*(!=|>=|<=|==|=|>|<)\s*({_QUOTED}|[^\s,=<>]+(?:\s*,\s*[^\s,=<>]+)*){_END}")
_ID_CONDITION = re.compile(rf"(id)\s*(!=|==|=)\s*({_IDS}){_END}", re.IGNORECASE)
_BARE_IDS = re.compile(rf"({_IDS}){_END}")
_FIRST_WORD = re.compile(r"[\w-]*")

# These alone decide whether a condition on one of them holds, including whether a case has it as an option.
_CATEGORY = ("op", "mode", "dtype", "direction", "data", "invalid", "antialias", "exclude_outside")
category = operator.attrgetter(*_CATEGORY)


class _Term(NamedTuple):
    key: str
    sign: str
    words: list[str]


class _Condition(NamedTuple):
    key: str
    holds: Callable[[Case, str], bool]
    leaves_out: bool = False  # it reads as "all but these", yet fails on a case that lacks the option


class Selector:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        terms = list(_terms(self.text))
        self.groups = frozenset(word for term in terms if term.key == "group" for word in term.words)

        # No case has two ids, so all the ids that are asked for are alternatives.
        id_terms = [term for term in terms if term.key == "id"]
        self.cases = tuple(Case.parse(word) for term in id_terms if term.sign != "!=" for word in term.words)
        self.barred = tuple(Case.parse(word) for term in id_terms if term.sign == "!=" for word in term.words)

        self._conditions = [_condition(term) for term in terms if term.key != "id"]
        if wanted := frozenset(self.cases):
            self._conditions.insert(0, _Condition("id", lambda case, _: case in wanted))
        if barred := frozenset(self.barred):
            self._conditions.append(_Condition("id", lambda case, _: case not in barred))
        self._categories = frozenset(map(category, self.cases))
        self._leaving_out = [condition.key for condition in self._conditions if condition.leaves_out]

    def allows_category(self, case: Case) -> bool:
        """False where no case of the same `category` matches."""
        if self._categories and category(case) not in self._categories:
            return False
        return all(condition.holds(case, "") for condition in self._conditions if condition.key in _CATEGORY)

    def matches(self, case: Case, group: str = "") -> bool:
        return all(condition.holds(case, group) for condition in self._conditions)

    def lacking_options(self, case: Case, group: str) -> list[str]:
        """The options under `!=` that the case lacks, where nothing else keeps it from matching."""
        lacking = [key for key in self._leaving_out if not OPTIONS[key](case)]
        if not lacking:
            return []
        failing = (condition for condition in self._conditions if not condition.holds(case, group))
        return lacking if all(condition.leaves_out and condition.key in lacking for condition in failing) else []


def _terms(text: str) -> Iterator[_Term]:
    position = 0
    while position < len(text):
        first_word = _FIRST_WORD.match(text, position)
        starts_with_key = first_word and plain_word(first_word[0]) in _KEYS
        if found := _ID_CONDITION.match(text, position):
            yield _Term("id", found[2], _ids(found[3]))
        elif not starts_with_key and (found := _BARE_IDS.match(text, position)) and looks_like_id(found[1]):
            yield _Term("id", "=", _ids(found[1]))
        elif found := _CONDITION.match(text, position):
            yield _checked_term(plain_word(found[1]), found[2], found[3])
        else:
            raise InputError(
                f"cannot read {text[position:][:80]!r} as a condition or a case id; "
                "a selector looks like 'mode=linear,cubic dtype!=float64 out_w>2048'"
            )
        position = found.end()


def _ids(text: str) -> list[str]:
    return [word.strip().strip("'\"") for word in text.split(",")]


def _checked_term(key: str, sign: str, text: str) -> _Term:
    words = [text[1:-1]] if text[0] in "'\"" else [word.strip() for word in text.split(",")]
    if key not in _KEYS:
        raise unknown("selector key", key, _KEYS)
    if sign in _ORDERINGS and (key not in _ORDERED or len(words) > 1):
        raise InputError(f"{key}{sign}{text}: {sign} compares a numeric key with one number")
    return _Term(key, sign, words)


def _condition(term: _Term) -> _Condition:
    key, sign, words = term
    wanted = sign != "!="
    if key == "group":
        return _Condition(key, lambda _, group: (group in words) == wanted)

    read, of = FACTS[key]
    if sign in _ORDERINGS:
        compare, limit = _ORDERINGS[sign], real(words[0])
        return _Condition(key, lambda case, _: any(compare(value, limit) for value in _each(of(case))))

    values = [None if word.lower() == _ABSENT else read(word) for word in words]
    if key in SIZE_SOURCES:  # one value stands for all axes
        values += [value * rank for value in values if value and len(value) == 1 for rank in (2, 3)]
    leaves_out = False
    if key in OPTIONS and not wanted:  # "another rounding" is still a rounding
        leaves_out = DEFAULTS[key] not in values and None not in values
        values.append(None)
    return _Condition(key, lambda case, _: (of(case) in values) == wanted, leaves_out)


def _each(value: Any) -> tuple[Any, ...]:
    return () if value is None else value if isinstance(value, tuple) else (value,)
