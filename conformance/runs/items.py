"""Lists and queues of items that take little memory, since a run may have a million."""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from conformance.runs.job import Item


class Items(Sequence[Item]):
    """It makes each item when that is asked for."""

    def __init__(self, items: Iterable[Item] = ()) -> None:
        self.cases: list[str] = []
        self._groups: list[str] = []
        for case, group, _ in items:
            self.add(case, group)

    def add(self, case: str, group: str) -> None:
        self.cases.append(case)
        self._groups.append(group)

    def __len__(self) -> int:
        return len(self.cases)

    def __iter__(self) -> Iterator[Item]:
        return map(Item, self.cases, self._groups)

    @overload
    def __getitem__(self, place: int) -> Item: ...

    @overload
    def __getitem__(self, place: slice) -> list[Item]: ...

    def __getitem__(self, place: int | slice) -> Item | list[Item]:
        if isinstance(place, slice):
            return list(map(Item, self.cases[place], self._groups[place]))
        return Item(self.cases[place], self._groups[place])


class Waiting:
    """A queue, which takes its items out of their lists only as they are needed."""

    def __init__(self) -> None:
        self._put_back: deque[Item] = deque()
        self._untaken: Iterator[Item] = iter(())
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def extend(self, items: Sequence[Item]) -> None:
        self._untaken = itertools.chain(self._untaken, items) if self._length else iter(items)
        self._length += len(items)

    def take(self, count: int) -> list[Item]:
        taken = [self._put_back.popleft() for _ in range(min(count, len(self._put_back)))]
        taken += itertools.islice(self._untaken, count - len(taken))
        self._length -= len(taken)
        return taken

    def take_rest_of(self, group: str) -> Iterator[Item]:
        while next_one := self.take(1):
            if next_one[0].group != group:
                self.put_back(next_one)
                return
            yield next_one[0]

    def put_back(self, items: Sequence[Item]) -> None:
        """At the front, in their order."""
        self._put_back.extendleft(reversed(items))
        self._length += len(items)
