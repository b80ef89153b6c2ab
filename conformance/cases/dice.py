"""Random choices that a seed fixes."""

import random
from collections.abc import Sequence
from typing import TypeVar

from conformance.cases.fields import Fields

Item = TypeVar("Item")


class Dice:
    """Only `random()` is promised to give the same stream in every Python version."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._random.random() * len(items))]

    def one_of_each(self, group: Fields) -> Fields:
        return {key: self.pick(value) if isinstance(value, list) else value for key, value in group.items()}
