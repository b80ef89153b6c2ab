"""Spreads each backend's cases over worker processes, and charges a death to exactly one case."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from multiprocessing.connection import wait
from typing import Self

from conformance.backends.spec import Source
from conformance.cases.sequences import is_sequence
from conformance.hosts.answers import BackendFailure, CannotStart, Status
from conformance.runs.events import Event, Failure, GivenUp, Started
from conformance.runs.items import Waiting
from conformance.runs.job import CLEAR_PASS, About, Declined, Examined, Item, Job, Judged, Result, with_probe_death
from conformance.runs.link import Link
from conformance.runs.provenance import worker_changes
from conformance.runs.queues import Queue, Worker
from conformance.runs.spawning import Spawner
from conformance.runs.twins import CAN_FORK
from conformance.verdicts.batches import row_of_clear_pass
from conformance.verdicts.rows import Row, new_row, unexpected

# A backend is given up at this many strikes in a row, or in all. A hang costs far more than a crash.
STRIKES_IN_A_ROW, STRIKES_IN_ALL = 30, 300
_STRIKES_FOR_A_HANG = 3
_LARGEST_HANDFUL = 512  # cases that a worker is sent at once
_CASES_WORTH_A_WORKER = _LARGEST_HANDFUL / 2  # a backend gets another worker only if each of its own has more to do
_POLL_SECONDS = 0.05
# Seconds for a worker to exit by itself.
_GRACE_AT_THE_END, _GRACE_WHEN_IDLE = 2, 1
_MOST_FAILURES_KEPT = 1000  # of one backend, for retries
_STOPPED_EARLY = "--fail-fast stopped it at its first unexpected failure"


@lru_cache(maxsize=1024)
def _declining_row(backend: str, reason: str) -> Row:
    return new_row("", backend, Status.UNSUPPORTED, message=reason)


def _can_take_over(worker: Worker, queue: Queue) -> bool:
    """An emulator is the suite's own code, and leaves nothing behind in its process that could harm another."""
    jobs = worker.queue.job, queue.job
    return worker.link.ready and all(job.spec.source is Source.EMULATOR and not job.against for job in jobs)


def _may_fork(job: Job) -> bool:
    framework = job.spec.framework
    is_alone_in_its_worker = not job.spec.has_own_process and job.against is None
    return CAN_FORK and is_alone_in_its_worker and framework is not None and framework.survives_a_fork


class Supervisor:
    """Workers stay warm from one `run` to the next, until another backend needs their place."""

    def __init__(
        self, jobs: Sequence[Job], processes: int, fail_fast: bool = False, spawner: Spawner | None = None
    ) -> None:
        self._fail_fast = fail_fast
        self._queues = {job.spec.name: Queue(job) for job in jobs}
        # Each worker starts the backend of --against for itself.
        shares_a_device = any(job.against and job.against.one_process_at_a_time for job in jobs)
        self._processes = 1 if shares_a_device else processes
        self._workers: list[Worker] = []
        self._spawner = spawner or Spawner()
        self._several_need_the_reference = sum(job.against is None for job in jobs) > 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self.stop_workers(at_once=error is not None)
        self._spawner.close()

    def stop_workers(self, at_once: bool = False) -> None:
        for worker in self._workers:
            worker.link.hang_up()
        for worker in self._workers:
            patient = worker.link.ready and not at_once
            worker.link.close(grace=_GRACE_AT_THE_END if patient else 0)
        self._workers.clear()

    def warm_up(self) -> None:
        """Starts the first workers, so that frameworks load while the cases are being listed."""
        queues = list(self._queues.values())
        with_a_second = [
            queue for queue in queues if queue.job.spec.framework and not queue.job.spec.one_process_at_a_time
        ]
        with_a_second = with_a_second[: max(self._processes - len(queues), 0)]
        for queue in queues[: self._processes]:
            gets_a_second = any(queue is other for other in with_a_second)
            with_a_twin = gets_a_second and _may_fork(queue.job)
            first = self._add_worker(queue, with_a_twin)
            if with_a_twin:
                self._workers.append(Worker(queue, first.twin()))
            elif gets_a_second:
                self._add_worker(queue)

    def start(self) -> list[Event]:
        """Starts every backend and runs no case, which shows what each one is today."""
        return [event for events in self.run(dict.fromkeys(self._queues, ())) for event in events]

    def held_back(self) -> list[Result]:
        """For a run that is cut short: the failures that still wait for their second attempt."""
        return [result for queue in self._queues.values() for result in queue.undiagnosed.values()]

    def take_failures(self) -> Iterator[tuple[Job, About, list[Failure]]]:
        """The unexpected failures since the last call, of each backend that has some."""
        for queue in self._queues.values():
            failures, queue.failures = queue.failures, []
            if failures and queue.about:
                yield queue.job, queue.about, failures

    def run(self, work: Mapping[str, Sequence[Item]]) -> Iterator[list[Event]]:
        """What happens, a few events at a time, until all the work is done or given up."""
        for name, items in work.items():
            if given_up := self._queues[name].given_up:
                yield [given_up]
            else:
                self._queues[name].waiting.extend(items)
                self._queues[name].asked = True
        while True:
            self._hand_out_cases()
            self._start_workers()
            if not self._work_remains():
                return
            active = [worker for worker in self._workers if worker.owes_a_message]
            wait([worker.link.bell for worker in active], _POLL_SECONDS)
            events = [event for worker in active for event in self._listen(worker)]
            self._hand_out_cases()  # so that no worker waits while the events are recorded
            yield events

    def _work_remains(self) -> bool:
        if any(queue.needs_a_worker for queue in self._queues.values()):
            return True
        return any(worker.in_hand for worker in self._workers)

    def _workers_of(self, queue: Queue) -> list[Worker]:
        return [worker for worker in self._workers if worker.queue is queue]

    def _hand_out_cases(self) -> None:
        for worker in self._workers:
            waiting = worker.queue.waiting
            if worker.link.ready and not worker.in_hand and waiting:
                # Handfuls shrink toward the end, so that the workers finish together.
                half_a_share = len(waiting) // (2 * self._processes) + 1
                worker.in_hand.extend(waiting.take(min(_LARGEST_HANDFUL, half_a_share)))
                last_group = worker.in_hand[-1].group
                if is_sequence(last_group):
                    worker.in_hand.extend(waiting.take_rest_of(last_group))
                worker.link.send(list(map(tuple, worker.in_hand)))

    def _start_workers(self) -> None:
        while queue := self._next_queue():
            if len(self._workers) >= self._processes:
                # From the end, so that a twin goes before the worker that may yet have to fork it.
                idle = next((worker for worker in reversed(self._workers) if worker.idle), None)
                if idle is None:
                    return
                if _can_take_over(idle, queue):
                    idle.queue, idle.history = queue, []
                    idle.link.begin(queue.job)
                    continue
                self._dismiss(idle, grace=_GRACE_WHEN_IDLE if idle.link.ready else 0)
            self._add_worker(queue)

    def _add_worker(self, queue: Queue, with_a_twin: bool = False) -> Link:
        link = Link(self._spawner.worker(), queue.job, self._several_need_the_reference)
        link.begin(queue.job, with_a_twin)
        self._workers.append(Worker(queue, link))
        return link

    def _next_queue(self) -> Queue | None:
        """A backend with no worker, or else the one that gains most from another."""
        busiest, heaviest_load = None, _CASES_WORTH_A_WORKER
        for queue in self._queues.values():
            workers = len(self._workers_of(queue))
            if queue.needs_a_worker and not workers:
                return queue
            if workers and not queue.job.spec.one_process_at_a_time:
                load = len(queue.waiting) / workers
                if load > heaviest_load:
                    busiest, heaviest_load = queue, load
        return busiest

    def _dismiss(self, worker: Worker, grace: float = 0) -> None:
        self._workers.remove(worker)
        worker.link.close(grace)
        worker.queue.waiting.put_back(worker.in_hand)
        worker.in_hand.clear()

    def _listen(self, worker: Worker) -> Iterator[Event]:
        if worker not in self._workers:
            return
        try:
            messages = worker.link.receive()
        except BackendFailure as failure:
            yield from self._charge_death(worker, failure)
            return
        for message in messages:
            if isinstance(message, bytes):
                yield from self._take_clear_pass(worker, message)
            elif isinstance(message, CannotStart):
                yield from self._give_up(worker.queue, f"it cannot start: {message}", message.bad_input)
            elif isinstance(message, About):
                yield from self._welcome(worker, message)
            elif isinstance(message, Declined):
                yield from self._take_declined(worker, message.reasons)
            elif isinstance(message, Judged):
                worker.judged = message.row
            elif isinstance(message, Examined):
                yield from self._take(worker, *message)
            else:
                yield from self._take(worker, Result(*message), retire=False)
            if worker not in self._workers:
                return

    @staticmethod
    def _take_declined(worker: Worker, reasons: list[str]) -> Iterator[Result]:
        for reason in reasons:
            row = _declining_row(worker.queue.job.spec.name, reason).copy()
            row["case"], row["group"], _ = worker.in_hand.popleft()
            yield Result(row, [])

    def _take_clear_pass(self, worker: Worker, errors: bytes) -> Iterable[Event]:
        queue, item = worker.queue, worker.in_hand[0]
        row = row_of_clear_pass(item.case, queue.job.spec.name, CLEAR_PASS.unpack(errors))
        row["group"] = item.group
        if not item.probing:  # a second attempt, which must not erase the failure of the first
            return self._take(worker, Result(row, []), retire=False)
        # All that `_take` would come to.
        worker.in_hand.popleft()
        worker.history.append(item.case)
        queue.strikes_in_a_row = 0
        return (Result(row, []),)

    def _welcome(self, worker: Worker, about: About) -> Iterator[Event]:
        queue = worker.queue
        if queue.about and (changes := worker_changes(queue.about, about)):
            yield from self._give_up(queue, f"it changed during the run: {changes}")
            return
        worker.link.ready, queue.about = True, about
        yield Started(queue.job.spec.name, about)

    def _take(self, worker: Worker, result: Result, retire: bool) -> Iterator[Event]:
        queue, row = worker.queue, result.row
        worker.in_hand.popleft()
        worker.judged = None
        if retire:
            self._dismiss(worker)
        yield from self._conclude(worker, result)
        if result.fatal:
            yield from self._strike(queue, row["status"], row.get("probe_death") or row.get("message", ""))
        elif row["status"] != Status.UNSUPPORTED:
            queue.strikes_in_a_row = 0

    def _charge_death(self, worker: Worker, failure: BackendFailure) -> Iterator[Event]:
        queue = worker.queue
        if not worker.link.ready:
            yield from self._give_up(queue, f"it cannot start: {failure}")
            return
        item = worker.in_hand.popleft()
        if worker.judged and item.probing:
            # The failure stands. Its case is run once more, for a diagnosis that makes no further call.
            queue.undiagnosed[item.case] = with_probe_death(queue.undiagnosed_result(worker.judged), str(failure))
            queue.first_histories[item.case] = worker.history
            worker.in_hand.appendleft(item._replace(probing=False))
            self._dismiss(worker)
        else:
            row = new_row(item.case, queue.job.spec.name, failure.status, message=str(failure))
            row["group"] = item.group
            self._dismiss(worker)
            yield from self._conclude(worker, queue.undiagnosed_result(row)._replace(fatal=True))
        yield from self._strike(queue, failure.status, str(failure))

    def _conclude(self, worker: Worker, result: Result) -> Iterator[Event]:
        """With the last word on a case."""
        queue, lost_its_process = worker.queue, result.fatal
        result = queue.final(result)
        row = result.row
        history = queue.first_histories.pop(row["case"], worker.history)
        if unexpected(row) and len(queue.failures) < _MOST_FAILURES_KEPT:
            queue.failures.append(Failure(row, history, len(history)))
        if lost_its_process:
            worker.history = []
        elif row["status"] != Status.UNSUPPORTED:
            worker.history.append(row["case"])
        yield result
        if self._fail_fast and unexpected(row) and self._is_unfinished(queue):
            yield from self._give_up(queue, _STOPPED_EARLY)

    def _is_unfinished(self, queue: Queue) -> bool:
        return bool(queue.waiting) or any(worker.in_hand for worker in self._workers_of(queue))

    def _strike(self, queue: Queue, status: str, message: str) -> Iterator[Event]:
        strikes = _STRIKES_FOR_A_HANG if status == Status.TIMEOUT else 1
        queue.strikes += strikes
        queue.strikes_in_a_row += strikes
        struck_out = queue.strikes_in_a_row >= STRIKES_IN_A_ROW or queue.strikes >= STRIKES_IN_ALL
        if struck_out and self._is_unfinished(queue):
            yield from self._give_up(queue, f"it keeps dying; last, {message}")

    def _give_up(self, queue: Queue, reason: str, bad_input: bool = False) -> Iterator[Event]:
        for worker in self._workers_of(queue):
            self._dismiss(worker)
        queue.waiting = Waiting()
        queue.given_up = GivenUp(queue.job.spec.name, reason, bad_input)
        while queue.undiagnosed:
            _, result = queue.undiagnosed.popitem()
            yield result
        yield queue.given_up
