"""A worker process: it holds one backend warm, and examines the cases that it is sent."""

import gc
import importlib
import itertools
import mmap
import os
import sys
import time
from collections.abc import Sequence
from multiprocessing.connection import Connection
from typing import NamedTuple

import numpy as np

from conformance.backends.spec import Source
from conformance.backends.starting import start_in_worker, start_isolated
from conformance.cases.model import Case
from conformance.cases.seeds import IdReader
from conformance.errors import InputError
from conformance.hosts.answers import BackendFailure, CannotStart
from conformance.hosts.base import Host
from conformance.hosts.far.serving import why_it_cannot_start
from conformance.hosts.far.starting import prepare_process, start_without_collections
from conformance.operators.registry import operators
from conformance.runs.job import (
    CLEAR_PASS,
    About,
    Declined,
    Examined,
    Job,
    Judged,
    Plain,
    Result,
    SentItem,
    Start,
    with_probe_death,
)
from conformance.runs.mail import Outbox
from conformance.runs.spawning import CLOCK
from conformance.runs.twins import fork_twin
from conformance.runs.watching import Clocked, Memory
from conformance.verdicts.batches import row_of_clear_pass
from conformance.verdicts.rows import Row
from conformance.verdicts.sharing import SharedForecasts

_OWN_SOURCES = (Source.FRAMEWORK, Source.EMULATOR)  # as opposed to the kernels of users
_LARGEST_REUSED_BYTES = 2**25 - 2**16

# The emulators take turns in one process, and all get the same cases.
_IDS_OF_EMULATORS = IdReader(kept=2**14)


class _Turn(NamedTuple):
    place: int
    case: Case
    group: str
    probing: bool
    selected_by: list[str]  # the known failures


class _Work:
    """A worker's, for one backend."""

    def __init__(self, job: Job, clock: mmap.mmap, outbox: Outbox, forecasts: int | None) -> None:
        assert job.examiner is not None
        host = start_without_collections(start_in_worker, job.spec, job.timeout, job.start_timeout)
        self._backend = Clocked(host, clock)
        against = _start_against(job, self._backend, clock)
        # A user's kernel may have damaged this process's memory, and that must not reach another backend's verdicts.
        may_add = job.spec.has_own_process or job.spec.source in _OWN_SOURCES
        shared = None if forecasts is None else SharedForecasts(forecasts, may_add)
        self._examiner = job.examiner(job, self._backend, against, shared)
        self.about = About.of(host, None if against is self._backend else against)
        self._outbox = outbox
        self._memory = Memory(with_children=job.spec.has_own_process or against is not None)
        self._ids = _IDS_OF_EMULATORS if job.spec.source is Source.EMULATOR else IdReader()
        self._probing, self._diagnosing, self._probe_death = True, False, ""  # of the case in hand

    def examine(self, items: Sequence[SentItem]) -> None:
        cases = [self._ids.read(case_id) for case_id, _, _ in items]
        reasons = self._examiner.line_up(cases)
        turns = [
            _Turn(place, case, group, probing, [] if case.id in reasons else self._examiner.selecting(case, group))
            for place, (case, (_, group, probing)) in enumerate(zip(cases, items, strict=True))
        ]
        for are_declined, in_a_row in itertools.groupby(turns, lambda turn: turn.case.id in reasons):
            if are_declined:
                self._outbox.post(Declined([reasons[turn.case.id] for turn in in_a_row]))
                continue
            for turn in in_a_row:
                if self._backend.road:
                    self._backend.foresee(cases[turn.place :])
                message = self._last_word(turn)
                self._outbox.post(message)
                if isinstance(message, Examined) and message.retire:
                    return

    def _last_word(self, turn: _Turn) -> bytes | Plain | Examined:
        _, case, group, probing, selected_by = turn
        if largest := self._examiner.clear_pass(case):
            retire = self._memory.leaking()
            if not (selected_by or retire):
                return CLEAR_PASS.pack(*largest)
            row = row_of_clear_pass(case.id, self._backend.name, largest)
            row["group"] = group
            return Examined(Result(row, selected_by), retire) if retire else (row, selected_by)

        result = self._examine(case, group, probing)
        # After an error a device's context may be lost, and every later call would fail with it.
        retire = self._memory.leaking() or "CUDA error" in result.row.get("message", "")
        is_plain = not (retire or result.fatal or result.picture)
        return (result.row, result.selected_by) if is_plain else Examined(result, retire)

    def _examine(self, case: Case, group: str, probing: bool) -> Result:
        self._probing, self._diagnosing, self._probe_death = probing, False, ""
        result = self._examiner(case, group, self._send_ahead)
        self._backend.may_call = True
        self._note_a_death()
        return with_probe_death(result, self._probe_death)._replace(fatal=True) if self._probe_death else result

    def _send_ahead(self, row: Row | None) -> None:
        self._outbox.post(Judged(row))
        self._note_a_death()
        self._diagnosing = row is not None
        self._backend.may_call = self._probing or not self._diagnosing

    def _note_a_death(self) -> None:
        if self._diagnosing:
            self._probe_death = self._probe_death or self._backend.death
        self._backend.death = ""


def main() -> None:
    forecasts, *ends = map(int, sys.argv[2:])
    for handle in (forecasts, *ends):
        os.set_inheritable(handle, False)
    prepare_process()
    # Once glibc has freed a block, it keeps the memory of smaller ones, and does not map new pages for each array.
    np.empty(_LARGEST_REUSED_BYTES, np.uint8)
    operators()  # which are imported now, since the first worker has time before its first order
    if as_a_twin := _serve(forecasts, ends):
        _serve(forecasts, *as_a_twin)


def _serve(forecasts: int, ends: Sequence[int], inherited: Start | None = None) -> tuple[list[int], Start] | None:
    """Returns at once in a twin that it forks, with the ends and the order which that is to serve."""
    orders_handle, clock_handle, pipe, bell = ends
    orders, clock, outbox = Connection(orders_handle), mmap.mmap(clock_handle, CLOCK.size), Outbox(pipe, bell)
    order = inherited or _next_order(orders)
    while isinstance(order, Start):
        job, variables, shares_forecasts, with_a_twin = order
        os.environ.update(variables)
        try:
            if with_a_twin and (twins_ends := _import_and_fork(job, orders)):
                # This is the twin. Held open here, the first worker's ends would hide that one's death.
                orders.close()
                outbox.close()
                return twins_ends, order._replace(with_a_twin=False)
            work = _Work(job, clock, outbox, forecasts if shares_forecasts else None)
        except Exception as error:
            outbox.send(_cannot_start(error))
            return None
        outbox.send(work.about)
        while isinstance(order := _next_order(orders), list):
            work.examine(order)
            outbox.ring()
        # Unloading a framework takes longer than a small run does.
        if order is None and job.spec.source in _OWN_SOURCES:
            os._exit(0)
    return None


def _import_and_fork(job: Job, orders: Connection) -> list[int] | None:
    assert job.spec.framework is not None
    for module in job.spec.framework.modules:
        importlib.import_module(module)
    gc.freeze()  # a collection would write to every page that the two share
    return fork_twin(orders)


def _next_order(orders: Connection) -> Start | list[SentItem] | None:
    """A backend to start, cases for it, or None at the end."""
    try:
        order: Start | list[SentItem] = orders.recv()
    except (EOFError, OSError):
        return None
    return order


def _start_against(job: Job, own: Host, clock: mmap.mmap) -> Host | None:
    if job.against is None:
        return None
    if job.one_process_serves_both:
        return own
    CLOCK.pack_into(clock, 0, time.monotonic())
    against = start_isolated(job.against, job.timeout, job.start_timeout)
    CLOCK.pack_into(clock, 0, 0)
    return against


def _cannot_start(error: Exception) -> CannotStart:
    if isinstance(error, CannotStart):
        return error
    if isinstance(error, InputError | BackendFailure):
        return CannotStart(str(error), bad_input=isinstance(error, InputError))
    return CannotStart(why_it_cannot_start(error))
