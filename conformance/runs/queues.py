"""What a supervisor knows of each backend, and of each worker."""

from collections import deque
from dataclasses import dataclass, field

from conformance.cases.model import Case
from conformance.hosts.builds import declared_version
from conformance.known.entries import entries_for
from conformance.known.matching import mark_known
from conformance.runs.events import Failure, GivenUp
from conformance.runs.items import Waiting
from conformance.runs.job import About, Item, Job, Result, with_probe_death
from conformance.runs.link import Link
from conformance.verdicts.rows import Row
from conformance.verdicts.verdict import Verdict

_SAME_FAILURE = ("status", "kind", "digest", "message")


@dataclass
class Queue:
    job: Job
    waiting: Waiting = field(default_factory=Waiting)
    about: About | None = None
    strikes_in_a_row: int = 0
    strikes: int = 0
    given_up: GivenUp | None = None
    asked: bool = False  # it is to start, even if it has no work
    undiagnosed: dict[str, Result] = field(default_factory=dict)  # by case: failures whose diagnosis was fatal
    first_histories: dict[str, list[str]] = field(default_factory=dict)  # what had run before each of those
    failures: list[Failure] = field(default_factory=list)

    @property
    def needs_a_worker(self) -> bool:
        return bool(self.waiting) or (self.asked and not self.about and not self.given_up)

    def undiagnosed_result(self, row: Row) -> Result:
        """For a row whose worker is gone, so that no diagnosis can be verified."""
        assert self.about is not None
        entries = entries_for(self.job.known, self.job.spec, declared_version(self.about.version))
        return Result(row, mark_known(entries, Verdict(Case.parse(row["case"]), row), lambda _: False))

    def final(self, result: Result) -> Result:
        """A second attempt can give a failure its diagnosis, and can change nothing else."""
        first = self.undiagnosed.pop(result.row["case"], None)
        if first is None:
            return result
        if all(result.row.get(key) == first.row.get(key) for key in _SAME_FAILURE):
            return with_probe_death(result, first.row["probe_death"])
        return first


@dataclass(eq=False)
class Worker:
    queue: Queue
    link: Link
    in_hand: deque[Item] = field(default_factory=deque)
    judged: Row | None = None  # the failure of the first case in hand, while it is being diagnosed
    history: list[str] = field(default_factory=list)  # the cases that the backend's present process has run

    @property
    def owes_a_message(self) -> bool:
        return bool(self.in_hand) or not self.link.ready

    @property
    def idle(self) -> bool:
        return not self.in_hand and not self.queue.needs_a_worker
