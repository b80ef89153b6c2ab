"""Selectors: conditions on a case that must all hold, such as `dtype=float16,uint8 rank>3`, and case ids."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from conformance.cases.facts import Key, category, selector_keys, value_of_key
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
        for condition in self._conditions:  # noqa: SIM110, since a generator would cost more than the conditions
            if not condition.holds(case, group):
                return False
        return True

    def lacking_options(self, case: Case, group: str) -> list[str]:
        """The options under `!=` that the case lacks, where nothing else keeps it from matching."""
        lacking = [key for key in self._leaving_out if value_of_key(key, case) is None]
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
    ordered = any(meaning.ordered for meaning in selector_keys().get(key, {}).values())
    if sign in _ORDERINGS and (not ordered or len(words) > 1):
        raise InputError(f"{key}{sign}{text}: {sign} compares a numeric key with one number")
    return _Term(key, sign, words)


def _listed_values(keys: Mapping[str, Key], words: list[str]) -> dict[str, list[Any]]:
    """By operator. Each word must mean something to at least one."""
    listed: dict[str, list[Any]] = {op: [] for op in keys}
    for word in words:
        errors = []
        for op, key in keys.items():
            try:
                listed[op] += _values_of_word(key, word)
            except InputError as error:
                errors.append(error)
        if len(errors) == len(keys):
            raise errors[0]
    return listed


def _values_of_word(key: Key, word: str) -> list[Any]:
    value = key.read(word)
    if key.per_axis and len(value) == 1:  # one value stands for all axes
        return [value, *(value * rank for rank in _SEVERAL_AXES)]
    return [value]


def _condition(term: _Term) -> _Condition:
    if term.key == "group":
        must_be_listed = term.sign != "!="
        return _Condition(term.key, lambda _, group: (group in term.words) == must_be_listed)
    return _ordering(term) if term.sign in _ORDERINGS else _membership(term)


def _ordering(term: _Term) -> _Condition:
    compare, limit = _ORDERINGS[term.sign], real(term.words[0])
    keys = {op: key for op, key in selector_keys()[term.key].items() if key.ordered}

    def holds(case: Case, _group: str) -> bool:
        return case.op in keys and any(compare(value, limit) for value in _each(keys[case.op].of(case)))

    return _Condition(term.key, holds)


def _membership(term: _Term) -> _Condition:
    keys = selector_keys()[term.key]
    must_be_listed = term.sign != "!="
    words = [word for word in term.words if word.lower() != _ABSENT]
    absence_is_listed = len(words) < len(term.words)
    listed = _listed_values(keys, words)

    # "Another rounding" is still a rounding, so under != an option is missed by the cases that lack it.
    # Whether a key is an option is for its first operator to say, so that a new one changes no selector.
    first_op, first_key = next(iter(keys.items()))
    is_option = first_key.default is not None
    absence_holds = absence_is_listed if must_be_listed else not (absence_is_listed or is_option)
    means_all_but_these = not must_be_listed and not absence_is_listed and first_key.default not in listed[first_op]

    def holds(case: Case, _group: str) -> bool:
        value = keys[case.op].of(case) if case.op in keys else None
        return absence_holds if value is None else (value in listed[case.op]) == must_be_listed

    categorical = all(key.categorical for key in keys.values())
    return _Condition(term.key, holds, categorical, leaves_out=is_option and means_all_but_these)


def _each(value: Any) -> tuple[Any, ...]:
    if value is None:
        return ()
    return value if isinstance(value, tuple) else (value,)
