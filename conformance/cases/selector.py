"""Selectors: conditions on a case that must all hold, such as `dtype=float16,uint8 rank>3`, and case ids."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from conformance.cases.facts import Key, category, has_field, selector_keys
from conformance.cases.ids import looks_like_id
from conformance.cases.model import Case
from conformance.cases.readers import plain_word, real
from conformance.errors import TEXT_SHOWN, InputError, unknown

_ABSENT = "none"  # the value of a key that a case lacks
_ORDERINGS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_SEVERAL_AXES = (2, 3)  # the numbers of axes for which one value may stand

_QUOTED = r""""[^"]*"|'[^']*'"""
_END = r"(?:\s+(?:and\s+)?|$)"
_VALUES = r"[^\s,=<>]+(?:\s*,\s*[^\s,=<>]+)*"
_IDS = r"[^\s,]+(?:\s*,\s*[^\s,]+)*"  # unlike other values, an id holds `=`
_CONDITION = re.compile(rf"(?P<key>[\w-]+)\s*(?P<sign>!=|>=|<=|==|=|>|<)\s*(?P<values>{_QUOTED}|{_VALUES}){_END}")
_ID_CONDITION = re.compile(rf"id\s*(?P<sign>!=|==|=)\s*(?P<ids>{_IDS}){_END}", re.IGNORECASE)
_BARE_IDS = re.compile(rf"(?P<ids>{_IDS}){_END}")
_FIRST_WORD = re.compile(r"[\w-]*")


class _Term(NamedTuple):
    """A condition as it is written."""

    key: str
    sign: str
    words: list[str]


class _Condition(NamedTuple):
    key: str
    holds: Callable[[Case, str], bool]  # of a case and the name of its group
    categorical: bool = False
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
        return all(condition.holds(case, "") for condition in self._conditions if condition.categorical)

    def matches(self, case: Case, group: str = "") -> bool:
        return all(condition.holds(case, group) for condition in self._conditions)

    def lacking_options(self, case: Case, group: str) -> list[str]:
        """The options under `!=` that the case lacks, where nothing else keeps it from matching."""
        lacking = [key for key in self._leaving_out if not has_field(key, case)]
        if not lacking:
            return []
        failing = (condition for condition in self._conditions if not condition.holds(case, group))
        return lacking if all(condition.leaves_out and condition.key in lacking for condition in failing) else []


def _key_names() -> tuple[str, ...]:
    return (*selector_keys(), "group", "id")


def _terms(text: str) -> Iterator[_Term]:
    position = 0
    while position < len(text):
        term, position = _term_at(text, position)
        yield term


def _term_at(text: str, position: int) -> tuple[_Term, int]:
    """The term, and where the next one starts."""
    if found := _ID_CONDITION.match(text, position):
        return _Term("id", found["sign"], _ids(found["ids"])), found.end()

    first_word = _FIRST_WORD.match(text, position)
    starts_with_key = first_word and plain_word(first_word[0]) in _key_names()
    found = _BARE_IDS.match(text, position)
    if found and not starts_with_key and looks_like_id(found["ids"]):
        return _Term("id", "=", _ids(found["ids"])), found.end()

    if found := _CONDITION.match(text, position):
        return _checked_term(plain_word(found["key"]), found["sign"], found["values"]), found.end()
    raise InputError(
        f"cannot read {text[position:][:TEXT_SHOWN]!r} as a condition or a case id; "
        "a selector looks like 'mode=linear,cubic dtype!=float64 out_w>2048'"
    )


def _ids(text: str) -> list[str]:
    return [word.strip().strip("'\"") for word in text.split(",")]


def _checked_term(key: str, sign: str, text: str) -> _Term:
    is_quoted = text.startswith(("'", '"'))
    words = [text[1:-1]] if is_quoted else [word.strip() for word in text.split(",")]
    if key not in _key_names():
        raise unknown("selector key", key, _key_names())
    ordered = key in selector_keys() and selector_keys()[key].ordered
    if sign in _ORDERINGS and (not ordered or len(words) > 1):
        raise InputError(f"{key}{sign}{text}: {sign} compares a numeric key with one number")
    return _Term(key, sign, words)


def _listed_values(key: Key, words: list[str]) -> list[Any]:
    values = [None if word.lower() == _ABSENT else key.read(word) for word in words]
    if key.per_axis:  # one value stands for all axes
        singles = [value for value in values if value and len(value) == 1]
        values += [single * rank for single in singles for rank in _SEVERAL_AXES]
    return values


def _condition(term: _Term) -> _Condition:
    name, sign, words = term
    must_be_listed = sign != "!="
    if name == "group":
        return _Condition(name, lambda _, group: (group in words) == must_be_listed)

    key = selector_keys()[name]
    if sign in _ORDERINGS:
        compare, limit = _ORDERINGS[sign], real(words[0])
        return _Condition(name, lambda case, _: any(compare(value, limit) for value in _each(key.of(case))))

    values = _listed_values(key, words)
    leaves_out = False
    if key.option_defaults and not must_be_listed:  # "another rounding" is still a rounding
        leaves_out = not any(value in values for value in (*key.option_defaults, None))
        values.append(None)
    return _Condition(name, lambda case, _: (key.of(case) in values) == must_be_listed, key.categorical, leaves_out)


def _each(value: Any) -> tuple[Any, ...]:
    if value is None:
        return ()
    return value if isinstance(value, tuple) else (value,)
