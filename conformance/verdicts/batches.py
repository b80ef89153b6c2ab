"""Judging in batches: the reference is worked out for many cases at once, ahead of their calls.

A batch only accepts clear passes. Any other output is judged alone, before the next case is called. So a backend gets
the same calls in the same order as without batches, and each row is final as soon as its calls are made.
"""

import contextvars
import math
from collections import deque
from collections.abc import Sequence
from functools import cache

import numpy as np

from conformance.cases.model import Case
from conformance.hosts.answers import NoResult, Status
from conformance.hosts.base import Call, Host
from conformance.hosts.far.calling import Output
from conformance.verdicts.judge import judge
from conformance.verdicts.measures import AT_A_TIME, Largest, figures
from conformance.verdicts.observing import declined
from conformance.verdicts.prepared import Prepared, prepare
from conformance.verdicts.rows import Grade, Row, passing_row
from conformance.verdicts.sharing import SharedForecasts
from conformance.verdicts.verdict import Verdict

_MOST_CASES = 512
_MOST_ELEMENTS = 2**17  # a batch ends with the case that reaches this
# A larger case gains nothing from a batch, unless another backend can use its forecast.
_LARGEST_FOR_ONE_BACKEND, _LARGEST_SHARED = AT_A_TIME, 2**22
_LEAST_USE = 1 / 4  # of a batch's calls. Where a kernel gives fewer outputs, the next batch is smaller


def _elements(case: Case) -> int:
    return max(math.prod(case.shape), math.prod(case.output_shape))


@cache
def _tight_row(backend: str) -> Row:
    return passing_row("", backend, Grade.TIGHT)


def row_of_clear_pass(case_id: str, backend: str, largest: Sequence[float]) -> Row:
    return {**_tight_row(backend), "case": case_id, **figures(largest)}


class _Answered(Host):
    """A host that has already given its answer to the first call."""

    def __init__(self, host: Host, answer: Output | NoResult) -> None:
        self.name, self._host, self._answers = host.name, host, [answer]

    def answer(self, call: Call) -> Output | NoResult:
        return self._answers.pop() if self._answers else self._host.answer(call)


class Batches:
    """Each case goes to `clear_pass`, and if that gives nothing, to `judge`. The rows are those of `judge` alone."""

    def __init__(self, host: Host, strict: bool, shared: SharedForecasts | None = None) -> None:
        self._host, self._strict, self._shared = host, strict, shared
        self._largest = _LARGEST_SHARED if shared else _LARGEST_FOR_ONE_BACKEND
        self._quietly = contextvars.Context()  # `np.errstate` for each case would take as long as comparing it does
        self._quietly.run(np.seterr, all="ignore")
        self._waiting: deque[tuple[Case, int]] = deque()  # the cases that are to join a batch, with their elements
        self._batch: dict[str, Prepared] = {}  # by id
        self._room = _MOST_CASES
        self._calls = self._outputs = 0  # of this batch
        self._unjudged: dict[str, Output | NoResult] = {}  # by id: the answer that was no clear pass

    def line_up(self, cases: Sequence[Case]) -> dict[str, str]:
        """These come next, in this order. Returns, by id, why the host declines some of them."""
        reasons = {}
        self._waiting.clear()
        self._batch = {}
        for case in cases:
            if case.invalid:
                continue
            if refusal := declined(case, self._host):
                if refusal.status is Status.UNSUPPORTED:
                    reasons[case.id] = str(refusal)
            elif (elements := _elements(case)) <= self._largest and not case.giant:
                self._waiting.append((case, elements))
        return reasons

    def clear_pass(self, case: Case) -> Largest | None:
        """Its errors, from which `row_of_clear_pass` makes the row."""
        if self._waiting and self._waiting[0][0] is case:
            self._batch = prepare(self._next_batch(), self._shared)
        prepared = self._batch.pop(case.id, None)
        if prepared is None:
            return None
        self._calls += 1
        answer = self._host.answer(prepared.call)
        if isinstance(answer, Output):
            self._outputs += 1
            if largest := self._quietly.run(prepared.errors_of_clear_pass, answer):
                return largest
        self._unjudged = {case.id: answer}
        return None

    def judge(self, case: Case) -> Verdict:
        answer = self._unjudged.pop(case.id, None)
        return judge(case, self._host if answer is None else _Answered(self._host, answer), self._strict)

    def _next_batch(self) -> list[Case]:
        was_used = self._outputs >= _LEAST_USE * self._calls
        self._room = min(2 * self._room, _MOST_CASES) if was_used else max(self._outputs, 1)
        batch: list[Case] = []
        elements_in_batch = 0
        while self._waiting and len(batch) < self._room and elements_in_batch < _MOST_ELEMENTS:
            case, elements = self._waiting.popleft()
            batch.append(case)
            elements_in_batch += elements
        self._calls = self._outputs = 0
        return batch
