"""A worker process: it holds one backend warm, and examines batches or serves single calls."""

import contextlib
import faulthandler
import gc
import mmap
import os
import resource
import sys
import time
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import psutil

from conformance.backends.base import Backend, BackendFailure, require
from conformance.backends.registry import start_backend
from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.runs.isolated import Isolated
from conformance.runs.job import About, CannotStart, Examine, Item, Job, Judged, Result, with_probe_death
from conformance.runs.link import CLOCK
from conformance.verdicts.rows import Row
from conformance.verdicts.trial import NoResult, as_array, attempt
from reference.names import Array

Value = TypeVar("Value")

GROWTH_LIMIT = 640 * 2**20  # a worker that has grown by more is replaced


def _unforked(function: Callable[..., Value], *arguments: Any) -> Value:
    """Where a kernel forks and both halves return, the copy must not go on to answer for the worker."""
    pid = os.getpid()
    try:
        value = function(*arguments)
    except Exception:
        if os.getpid() != pid:
            os._exit(1)
        raise
    if os.getpid() != pid:
        os._exit(0)
    return value


class Clocked(Backend):
    """Shows the parent when each call begins, so that only the backend's own time can run out."""

    def __init__(self, backend: Backend, clock: mmap.mmap) -> None:
        self._backend, self._clock = backend, clock
        self.name, self.version = backend.name, backend.version
        self.callable = True
        self.death = ""  # how an external process last died

    def _timed(self, function: Callable[..., Array], case: Case, *inputs: Array) -> Array:
        require(self.callable, "a call like this one took the worker down")
        CLOCK.pack_into(self._clock, 0, time.monotonic())
        try:
            return _unforked(function, case, *inputs)
        except BackendFailure as failure:
            self.death = str(failure)
            raise
        finally:
            CLOCK.pack_into(self._clock, 0, 0)

    def forward(self, case: Case, x: Array) -> Array:
        return self._timed(self._backend.forward, case, x)

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        return self._timed(self._backend.backward, case, x, dy)


class Memory:
    def __init__(self, with_children: bool) -> None:
        self._process, self._with_children = psutil.Process(), with_children
        self._start, self._next_look = self._resident(), 0.0

    def _resident(self) -> int:
        total = 0
        for process in (
            self._process,
            *(self._process.children(recursive=True) if self._with_children else ()),
        ):
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def leaking(self) -> bool:
        if time.monotonic() < self._next_look:
            return False
        self._next_look = time.monotonic() + (0.2 if self._with_children else 0.01)
        return self._resident() - self._start > GROWTH_LIMIT


def serve() -> None:
    faulthandler.enable(all_threads=False)
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    connection, clock = Connection(int(sys.argv[2])), mmap.mmap(int(sys.argv[3]), CLOCK.size)
    os.set_inheritable(connection.fileno(), False)
    del sys.argv[1:]  # a kernel may read them
    job: Job = connection.recv()
    try:
        gc.disable()  # collections take a fifth of a framework's import
        started = _unforked(start_backend, job.spec, job.timeout, job.start_timeout)
        gc.enable()
        backend = Clocked(started, clock)
        against = _start_against(job, backend, clock)
        examine = job.examiner(job, backend, against) if job.examiner else None
    except Exception as error:
        connection.send(_cannot_start(error))
        return
    about = About(started.version, started.device, started.emulated, started.build)
    if isinstance(against, Isolated):
        about = about._replace(
            against_version=against.version, against_device=against.device, against_build=against.build
        )
    connection.send(about)
    gc.freeze()  # a framework's modules are millions of objects, which no collection need visit again
    memory = Memory(with_children=job.spec.kind == "exec" or against is not None)
    while True:
        try:
            message = connection.recv()
        except (EOFError, OSError):
            break
        if examine:
            _examine_batch(message, examine, connection, backend, memory)
        else:
            connection.send(_call(backend, *message))
    # Unloading a framework takes longer than a small run does.
    if job.spec.kind in ("framework", "emulator"):
        os._exit(0)


def _start_against(job: Job, backend: Backend, clock: mmap.mmap) -> Backend | None:
    if job.against is None:
        return None
    if job.against == job.spec and job.spec.solitary:  # its one process serves both sides
        return backend
    CLOCK.pack_into(clock, 0, time.monotonic())
    against = Isolated(job.against, job.timeout, job.start_timeout)
    CLOCK.pack_into(clock, 0, 0)
    return against


def _cannot_start(error: Exception) -> CannotStart:
    if isinstance(error, CannotStart):
        return error
    if isinstance(error, InputError | BackendFailure):
        return CannotStart(str(error), isinstance(error, InputError))
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return CannotStart(f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})")


def _examine_batch(
    batch: list[Item], examine: Examine, connection: Connection, backend: Clocked, memory: Memory
) -> None:
    for case, item in [(Case.parse(item.case), item) for item in batch]:
        result = _examine(case, item, examine, connection, backend)
        # After an error a device's context may be lost, and every later call would fail with it.
        retire = memory.leaking() or "CUDA error" in result.row.get("message", "")
        connection.send((result, retire))
        if retire:
            return


def _examine(case: Case, item: Item, examine: Examine, connection: Connection, backend: Clocked) -> Result:
    judged = False

    def send_ahead(row: Row) -> None:
        nonlocal judged
        connection.send(Judged(row))
        judged, backend.callable, backend.death = True, item.probing, ""

    result = examine(case, item.group, send_ahead)
    backend.callable = True
    if judged and backend.death:
        return with_probe_death(result, backend.death)._replace(fatal=True)
    return result


def _call(backend: Backend, case_id: str, inputs: tuple[Array, ...]) -> tuple[str, Any, list[Array | None]]:
    copies = [array.copy() for array in inputs]
    outcome: tuple[str, Any]
    try:
        function = backend.forward if len(inputs) == 1 else backend.backward
        outcome = "returned", as_array(attempt(function, Case.parse(case_id), *copies))
    except NoResult as failure:
        outcome = "raised", (failure.status, str(failure), failure.kind, failure.fatal)
    changed = [None if a.tobytes() == b.tobytes() else b for a, b in zip(inputs, copies, strict=True)]
    return outcome[0], outcome[1], changed
