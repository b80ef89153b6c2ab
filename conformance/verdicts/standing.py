"""Whether results are green: every planned case has one row, and nothing went wrong in a way not yet described.

Every command's exit status comes from here. It needs no run folder:

    ledger = Ledger({"torch": Planned(case_ids)})
    for row in rows:
        ledger.add(row)
    standing_of([ledger]).green
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from conformance.hosts.answers import Status
from conformance.verdicts.rows import Row, unexpected

_UNSUPPORTED = Status.UNSUPPORTED  # looking a member up for each row is slow before Python 3.12


class Planned(NamedTuple):
    """The ids of the cases that one backend is to answer."""

    cases: Collection[str]
    sample: int | None = None  # how many of them, where it was not recorded which


class MustRun(Enum):
    """Which backends must have run a case, as opposed to calling all of them unsupported."""

    EACH = "each"  # the user named them
    ANY = "any"  # they are the defaults
    NONE = "none"  # a small shard may hold none of a backend's cases by chance


@dataclass(frozen=True)
class Standing:
    unexpected: int = 0  # failures that no known entry excuses
    problems: tuple[str, ...] = ()  # why the rows do not answer all that was asked

    @property
    def complete(self) -> bool:
        return not self.problems

    @property
    def green(self) -> bool:
        return self.complete and not self.unexpected

    def __add__(self, other: "Standing") -> "Standing":
        return Standing(self.unexpected + other.unexpected, tuple(dict.fromkeys(self.problems + other.problems)))


@dataclass
class _Account:
    """One backend's rows, set against its plan."""

    planned: Planned
    waiting: set[str]
    unmet: set[str]  # required cases that have not run
    ran: int = 0
    repeated: list[str] = field(default_factory=list)
    unplanned: list[str] = field(default_factory=list)

    @property
    def due(self) -> int:
        return self._planned_count if self.planned.sample is None else self.planned.sample

    @property
    def answered(self) -> int:
        return self._planned_count - len(self.waiting)

    def __post_init__(self) -> None:
        self._planned_count = len(self.waiting)

    @cached_property
    def _all_planned(self) -> frozenset[str]:
        """Only a misplaced row needs it."""
        return frozenset(self.planned.cases)

    def add(self, row: Row) -> None:
        case = row["case"]
        if case not in self.waiting:
            misplaced = self.repeated if case in self._all_planned else self.unplanned
            misplaced.append(case)
        elif self.planned.sample is not None and self.answered == self.planned.sample:  # the sample is full
            self.unplanned.append(case)
        else:
            self.waiting.remove(case)
            if row["status"] != _UNSUPPORTED:
                self.ran += 1
                self.unmet.discard(case)


class Ledger:
    """The rows of one run, or of one shard, checked off by case id as they come.

    A case in `required` must run on every backend, planned for it or not. `title` names the run in messages.
    """

    def __init__(self, planned: Mapping[str, Planned], required: Collection[str] = (), title: str = "the run") -> None:
        self.unexpected = 0
        self._title = title
        self._given_up: dict[str, str] = {}
        self._accounts = {
            backend: _Account(its_plan, set(its_plan.cases), set(required)) for backend, its_plan in planned.items()
        }

    def add(self, row: Row) -> None:
        backend = row["backend"]
        if backend not in self._accounts:
            self._accounts[backend] = _Account(Planned(frozenset()), set(), set())
        self._accounts[backend].add(row)
        if unexpected(row):
            self.unexpected += 1

    def give_up(self, backend: str, reason: str) -> None:
        self._given_up.setdefault(backend, reason)

    @property
    def backends(self) -> list[str]:
        return list(self._accounts)

    def due(self, backend: str) -> int:
        return self._accounts[backend].due

    def answered(self, backend: str) -> int:
        """The planned cases that have a row."""
        return self._accounts[backend].answered

    def ran(self, backend: str) -> int:
        """The planned cases that have a row, and are not unsupported."""
        return self._accounts[backend].ran

    def waiting(self, backend: str) -> Collection[str]:
        """The planned cases that have no row."""
        return self._accounts[backend].waiting

    def unmet(self, backend: str) -> Collection[str]:
        """The required cases that are unsupported, or have no row."""
        return self._accounts[backend].unmet

    @property
    def finished(self) -> bool:
        return all(account.answered == account.due for account in self._accounts.values())

    def problems(self) -> Iterator[str]:
        for name, account in self._accounts.items():
            missing = f"{account.due - account.answered:,} of its {account.due:,} cases have no result"
            if name in self._given_up:
                yield f"{name} was given up, and {missing}: {self._given_up[name]}"
            elif account.answered < account.due:
                yield f"{self._title} is unfinished for {name}: {missing}"
            for cases, what in (
                (account.repeated, "cases with more than one result"),
                (account.unplanned, "results of cases that were not planned"),
                (account.unmet, "required cases that are unsupported or were not run"),
            ):
                if cases:
                    yield f"in {self._title}, {name} has {what}: {len(set(cases)):,}, such as {shortest_id(cases)}"


def shortest_id(case_ids: Iterable[str]) -> str:
    return min(case_ids, key=lambda case_id: (len(case_id), case_id))


def standing_of(ledgers: Sequence[Ledger], must_run: MustRun = MustRun.EACH, problems: Iterable[str] = ()) -> Standing:
    """The standing of one run, given a ledger for each of its shards and what else the caller found wrong."""
    found = [problem for ledger in ledgers for problem in ledger.problems()]
    found += problems
    if must_run is not MustRun.NONE:
        found += _nothing_checked(ledgers, must_run)
    return Standing(sum(ledger.unexpected for ledger in ledgers), tuple(found))


def _nothing_checked(ledgers: Sequence[Ledger], must_run: MustRun) -> list[str]:
    ledgers_of: dict[str, list[Ledger]] = {}
    for ledger in ledgers:
        for name in ledger.backends:
            ledgers_of.setdefault(name, []).append(ledger)
    due = {name: sum(ledger.due(name) for ledger in own) for name, own in ledgers_of.items()}
    if not any(due.values()):
        return ["nothing was checked: no case was planned"]

    idle = [name for name, own in ledgers_of.items() if not any(ledger.ran(name) for ledger in own)]
    if must_run is MustRun.ANY and len(idle) < len(ledgers_of):
        return []
    found = []
    for name in idle:
        if not due[name]:
            found.append(f"{name} ran no case: none was planned for it")
        elif any(ledger.answered(name) for ledger in ledgers_of[name]):  # otherwise it is named as unfinished
            found.append(f"{name} ran no case: all are unsupported")
    return found
