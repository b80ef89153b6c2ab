"""Spreads each backend's cases over worker processes, and charges a death to exactly one case."""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from typing import NamedTuple, Self

from conformance.backends.base import BackendFailure
from conformance.cases.model import Case
from conformance.known.entries import entries_for
from conformance.known.settling import settle
from conformance.runs.job import About, CannotStart, Item, Job, Result
from conformance.runs.link import EXAMINING, PROBING, Link
from conformance.verdicts.judge import Verdict
from conformance.verdicts.rows import new_row

# A backend is given up at this many strikes in a row, or in all. A hang costs far more than a crash.
STRIKES_IN_A_ROW, STRIKES_IN_ALL = 30, 300
_STRIKES_FOR_A_HANG = 3
_BATCH = 512


class Started(NamedTuple):
    backend: str
    about: About


class GivenUp(NamedTuple):
    backend: str
    reason: str
    bad_input: bool = False


Event = Result | Started | GivenUp


@dataclass
class _Queue:
    job: Job
    waiting: deque[Item] = field(default_factory=deque)
    about: About | None = None
    strikes_in_a_row: int = 0
    strikes: int = 0
    given_up: GivenUp | None = None


@dataclass
class _Worker:
    queue: _Queue
    link: Link
    in_hand: deque[Item] = field(default_factory=deque)


class Supervisor:
    """Workers stay warm from one `run` to the next, until another backend needs their place."""

    def __init__(self, jobs: Sequence[Job], processes: int) -> None:
        self._queues = {job.spec.name: _Queue(job) for job in jobs}
        self._processes = processes
        self._workers: list[_Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        for worker in self._workers:
            worker.link.connection.close()
        for worker in self._workers:
            worker.link.close(grace=0 if error or not worker.link.ready else 2)
        self._workers.clear()

    def warm_up(self) -> None:
        """Starts the first workers, so that frameworks load while the cases are being listed."""
        queues = list(self._queues.values())
        second = [queue for queue in queues if queue.job.spec.kind == "framework" and not queue.job.spec.solitary]
        for queue in (queues + second)[: self._processes]:
            self._workers.append(_Worker(queue, Link(queue.job)))

    def run(self, work: dict[str, Sequence[Item]]) -> Iterator[list[Event]]:
        """What happens, a few events at a time, until all the work is done or given up."""
        for name, items in work.items():
            if given_up := self._queues[name].given_up:
                yield [given_up]
            else:
                self._queues[name].waiting.extend(items)
        while self._assign():
            active = [worker for worker in self._workers if worker.in_hand or not worker.link.ready]
            wait([worker.link.connection for worker in active], 0.1)
            yield [event for worker in active if worker in self._workers for event in self._listen(worker)]
            if all(len(worker.in_hand) > 48 for worker in active):
                time.sleep(0.008)  # waking for every row would take a core from the workers

    def _assign(self) -> bool:
        for worker in self._workers:
            waiting = worker.queue.waiting
            if worker.link.ready and not worker.in_hand and waiting:
                count = min(_BATCH, len(waiting) // (2 * self._processes) + 1)
                worker.in_hand.extend(waiting.popleft() for _ in range(count))
                worker.link.send(list(worker.in_hand))
        while queue := self._next_queue():
            if len(self._workers) >= self._processes:
                idle = next((w for w in self._workers if not w.in_hand and not w.queue.waiting), None)
                if idle is None:
                    break
                self._dismiss(idle, grace=1 if idle.link.ready else 0)
            self._workers.append(_Worker(queue, Link(queue.job)))
        return any(queue.waiting for queue in self._queues.values()) or any(w.in_hand for w in self._workers)

    def _next_queue(self) -> _Queue | None:
        """A backend with no worker, or else the one that gains most from another."""
        best, most = None, _BATCH / 2
        for queue in self._queues.values():
            workers = sum(worker.queue is queue for worker in self._workers)
            if queue.waiting and not workers:
                return queue
            if workers and not queue.job.spec.solitary and len(queue.waiting) / workers > most:
                best, most = queue, len(queue.waiting) / workers
        return best

    def _dismiss(self, worker: _Worker, grace: float = 0) -> None:
        self._workers.remove(worker)
        worker.link.close(grace)
        worker.queue.waiting.extendleft(reversed(worker.in_hand))
        worker.in_hand.clear()

    def _listen(self, worker: _Worker) -> Iterator[Event]:
        queue, name = worker.queue, worker.queue.job.spec.name
        while worker in self._workers and (worker.in_hand or not worker.link.ready):
            try:
                message = worker.link.receive()
            except BackendFailure as failure:
                yield from self._bury(worker, failure)
                return
            if message is None:
                return
            if isinstance(message, CannotStart):
                yield self._give_up(queue, f"it cannot start: {message}", message.bad_input)
            elif isinstance(message, About):
                worker.link.ready, queue.about = True, message
                yield Started(name, message)
            else:
                result, retire = message
                worker.in_hand.popleft()
                yield result
                if retire:
                    self._dismiss(worker)
                if result.fatal:
                    yield from self._strike(queue, result.row["status"], result.row.get("message", ""))
                elif result.row["status"] != "unsupported":
                    queue.strikes_in_a_row = 0

    def _bury(self, worker: _Worker, failure: BackendFailure) -> Iterator[Event]:
        queue, spec = worker.queue, worker.queue.job.spec
        if not worker.link.ready or queue.about is None:
            yield self._give_up(queue, f"it cannot start: {failure}")
            return
        if worker.link.activity == PROBING:  # the case itself did no harm, so it runs again without the probes
            worker.in_hand[0] = worker.in_hand[0]._replace(probing=False)
        elif worker.link.activity == EXAMINING:
            case_id, group, _ = worker.in_hand.popleft()
            row = new_row(case_id, spec.name, failure.status, message=str(failure))
            row["group"] = group
            entries = entries_for(queue.job.known, spec, queue.about.version)
            yield Result(row, settle(entries, Verdict(Case.parse(case_id), row), lambda _: False), fatal=True)
        self._dismiss(worker)
        yield from self._strike(queue, failure.status, str(failure))

    def _strike(self, queue: _Queue, status: str, message: str) -> Iterator[GivenUp]:
        strikes = _STRIKES_FOR_A_HANG if status == "timeout" else 1
        queue.strikes += strikes
        queue.strikes_in_a_row += strikes
        unfinished = queue.waiting or any(w.in_hand for w in self._workers if w.queue is queue)
        if unfinished and (queue.strikes_in_a_row >= STRIKES_IN_A_ROW or queue.strikes >= STRIKES_IN_ALL):
            yield self._give_up(queue, f"it keeps dying; last, {message}")

    def _give_up(self, queue: _Queue, reason: str, bad_input: bool = False) -> GivenUp:
        for worker in [worker for worker in self._workers if worker.queue is queue]:
            self._dismiss(worker)
        queue.waiting.clear()
        queue.given_up = GivenUp(queue.job.spec.name, reason, bad_input)
        return queue.given_up
