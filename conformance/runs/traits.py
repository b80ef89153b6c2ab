"""What a sample is to cover. A trait is one answer to a question about a case, such as `dtype=uint8`.

The questions are the keys of selectors, so a new operator, field or fact is covered without a word here.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conformance.cases.facts import Key, selector_keys
from conformance.cases.fields import SEED
from conformance.cases.model import Case
from conformance.operators.registry import operator_named

NO_TRAIT = 0  # fills the rows of an operator that has fewer questions than another
_FEW_VALUES = 16  # a numeric option with no more than these is a feature, and each of its values a trait


class Profile(NamedTuple):
    """All that is kept of a case until the sample is drawn."""

    id: str
    op: str
    group: str
    elements: int  # of the input and the output
    values: tuple[Any, ...]  # of the keys of its operator


class Traits(NamedTuple):
    """Traits are numbered from 1. No two questions share a number, nor do two operators."""

    of_case: NDArray[np.intp]  # a row for each case, and a column for each question
    is_feature: NDArray[np.bool_]  # by trait; the others are thresholds
    first_of_question: NDArray[np.intp]  # by trait: the lowest number among the answers to its question


class _Question(NamedTuple):
    is_feature: bool
    answers: tuple[int, ...]  # by case, numbered from 0 as they first appear


@cache
def _keys_of(op: str) -> dict[str, Key]:
    """Another seed gives other numbers of the same kind, and so covers nothing new."""
    return {name: keys[op] for name, keys in selector_keys().items() if op in keys and name != SEED.name}


def profile_of(case: Case, group: str) -> Profile:
    elements = math.prod(case.shape) + math.prod(case.output_shape)
    return Profile(case.id, case.op, group, elements, tuple([key.of(case) for key in _keys_of(case.op).values()]))


def magnitude(number: float) -> Hashable:
    """The exponent of the power of two at or above it, so that 64 and 65 differ, and 33 and 64 do not."""
    if not 0 < number < math.inf:
        return _sign(number)
    fraction, exponent = math.frexp(number)
    return exponent - 1 if fraction == 0.5 else exponent


def alignment(number: float) -> Hashable:
    """How it lies among the powers of two, where vectors and tiles end."""
    if not 0 < number < math.inf or number % 1:
        return "no count"
    count = int(number)
    for place, neighbour in (("at", count), ("one above", count - 1), ("one below", count + 1)):
        if neighbour.bit_count() == 1:
            return place
    return "odd" if count % 2 else "even"


def _sign(number: float) -> str:
    if number == 0:
        return "zero"
    if number < 0:
        return "negative"
    return "positive" if number < math.inf else "not finite"


def _as_feature(value: Any) -> Hashable:
    """The sizes in a list show in the operator's facts. What is left is a 0 or a -1, which has a meaning."""
    if isinstance(value, tuple):
        return frozenset(map(_sign, value))
    return str(value)  # since no NaN equals another


def _question(values: Sequence[Any], answer_for: Callable[[Any], Hashable], is_feature: bool) -> _Question:
    numbers: dict[Hashable, int] = {}
    number_of = {}
    for value in dict.fromkeys(values):
        answer = None if value is None else answer_for(value)
        number_of[value] = numbers.setdefault(answer, len(numbers))
    return _Question(is_feature, tuple(map(number_of.__getitem__, values)))


def _questions(op: str, profiles: Sequence[Profile]) -> Iterator[_Question]:
    yield _question([profile.group for profile in profiles], str, is_feature=True)
    options = operator_named(op).field_named
    columns = zip(*(profile.values for profile in profiles), strict=True)
    for (name, key), values in zip(_keys_of(op).items(), columns, strict=True):
        distinct = set(values)
        is_number = key.ordered and not any(isinstance(value, tuple) for value in distinct)
        if not is_number or (name in options and len(set(map(str, distinct))) <= _FEW_VALUES):
            yield _question(values, _as_feature, is_feature=True)
        else:
            yield _question(values, magnitude, is_feature=False)
            yield _question(values, alignment, is_feature=False)


def _telling_questions(op: str, profiles: Sequence[Profile]) -> list[_Question]:
    """Without those that split the cases as another does, which would count twice, or that do not split them."""
    by_answers: dict[tuple[int, ...], _Question] = {}
    for question in sorted(_questions(op, profiles), key=lambda question: not question.is_feature):
        if any(question.answers):
            by_answers.setdefault(question.answers, question)
    questions = list(by_answers.values())
    if len(questions) < 2:  # a lone question needs another to make pairs with
        questions.insert(0, _Question(is_feature=True, answers=(0,) * len(profiles)))
    return questions


def traits_of(profiles: Sequence[Profile]) -> Traits:
    rows_of: dict[str, list[int]] = {}
    for row, profile in enumerate(profiles):
        rows_of.setdefault(profile.op, []).append(row)
    questions_of = {op: _telling_questions(op, [profiles[row] for row in rows]) for op, rows in rows_of.items()}

    of_case = np.full((len(profiles), max(map(len, questions_of.values()))), NO_TRAIT, np.intp)
    is_feature, first_of_question = [False], [NO_TRAIT]
    for op, questions in questions_of.items():
        rows = np.array(rows_of[op])
        for column, question in enumerate(questions):
            first, answers = len(is_feature), np.array(question.answers)
            of_case[rows, column] = first + answers
            count = int(answers.max()) + 1
            is_feature += [question.is_feature] * count
            first_of_question += [first] * count
    return Traits(of_case, np.array(is_feature), np.array(first_of_question))
