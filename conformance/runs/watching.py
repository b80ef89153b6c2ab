"""What a worker keeps an eye on: the time of each call, and its own memory."""

import contextlib
import mmap
import os
import time
from collections.abc import Sequence

import psutil

from conformance.cases.model import Case
from conformance.hosts.answers import NoResult, Status
from conformance.hosts.base import Call, Host
from conformance.hosts.far.calling import Output
from conformance.runs.spawning import CLOCK

GROWTH_LIMIT = 640 * 2**20  # a worker that has grown by more is replaced
# Seconds between two looks at its memory. Finding its children is the slow part.
_LOOK_INTERVAL, _LOOK_INTERVAL_WITH_CHILDREN = 0.03, 0.2


class Clocked(Host):
    """Shows the parent when each call begins, so that only the backend's own time can run out."""

    def __init__(self, host: Host, clock: mmap.mmap) -> None:
        self._host, self._clock = host, clock
        self.name, self.version, self.takes_out = host.name, host.version, host.takes_out
        self.road = host.road  # whose process has deadlines of its own
        self._pid = os.getpid()
        self.may_call = True
        self.death = ""  # how the backend's own process last died, if it has one

    def screen(self, case: Case) -> None:
        self._host.screen(case)

    def foresee(self, cases: Sequence[Case]) -> None:
        self._host.foresee(cases)

    def answer(self, call: Call) -> Output | NoResult:
        if not self.may_call:
            return NoResult(Status.UNSUPPORTED, "a call like this one took the worker down")
        CLOCK.pack_into(self._clock, 0, time.monotonic())
        answer = self._host.answer(call)
        if os.getpid() != self._pid:  # as `unforked` does, with one system call less
            os._exit(0)
        CLOCK.pack_into(self._clock, 0, 0)
        if isinstance(answer, NoResult) and answer.fatal:
            self.death = str(answer)
        return answer


class Memory:
    def __init__(self, with_children: bool) -> None:
        self._process, self._with_children = psutil.Process(), with_children
        self._interval = _LOOK_INTERVAL_WITH_CHILDREN if with_children else _LOOK_INTERVAL
        self._at_start, self._next_look = self._resident(), 0.0

    def _resident(self) -> int:
        processes = [self._process]
        if self._with_children:
            processes += self._process.children(recursive=True)
        total = 0
        for process in processes:
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def leaking(self) -> bool:
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + self._interval
        return self._resident() - self._at_start > GROWTH_LIMIT
