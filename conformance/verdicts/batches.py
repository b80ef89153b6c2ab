"""Judging in batches: the reference is worked out for many cases at once, ahead of their calls.

A batch only accepts clear passes. Any other output goes the careful way, before the next case is called. So a backend
gets the same calls in the same order as without batches, and each row is final as soon as its calls are made.
"""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from conformance.cases.model import Case
from conformance.hosts.answers import NoResult
from conformance.hosts.base import Host
from conformance.operators.registry import operator_named
from conformance.verdicts.comparison import Comparison
from conformance.verdicts.judge import judge, judge_observed, row_of, without_result
from conformance.verdicts.measures import AT_A_TIME, Largest, Measure, largest_by_scales, measure, scales_of
from conformance.verdicts.observing import Observation, declined, legal_calls
from conformance.verdicts.oracle import Forecast, Judgement
from conformance.verdicts.rows import Grade
from conformance.verdicts.sharing import SharedForecasts
from conformance.verdicts.trial import Trial
from conformance.verdicts.verdict import Verdict
from reference.names import Array

_MOST_CASES = 512
_MOST_ELEMENTS = 2**16  # a batch ends with the case that reaches this
# A larger case gains nothing from a batch, unless another backend can use its forecast.
_LARGEST_FOR_ONE_BACKEND, _LARGEST_SHARED = AT_A_TIME, 2**21
_LEAST_USE = 1 / 4  # of a batch's cases. Where a kernel gives fewer outputs, the next batch is smaller


class _Prepared(NamedTuple):
    forecast: Forecast
    scales: Array | None = None  # of a small output that need not be bit-exact


def _elements(case: Case) -> int:
    return max(math.prod(case.shape), math.prod(case.output_shape))


class Batches:
    """Its verdicts are those of `judge`."""

    def __init__(self, host: Host, strict: bool, shared: SharedForecasts | None = None) -> None:
        self._host, self._strict, self._shared = host, strict, shared
        self._largest = _LARGEST_SHARED if shared else _LARGEST_FOR_ONE_BACKEND
        self._screened: dict[str, NoResult | None] = {}  # by id: why the host declines a case, if it does
        self._waiting: deque[Case] = deque()  # those that are to join a batch
        self._waiting_ids: set[str] = set()
        self._batch: dict[str, _Prepared] = {}
        self._room, self._cases_in_batch, self._outputs = _MOST_CASES, 0, 0

    def foresee(self, cases: Sequence[Case]) -> None:
        """These come next, in this order."""
        legal = [case for case in cases if not case.invalid and not case.giant]
        self._screened = {case.id: declined(case, self._host) for case in legal}
        admitted = [case for case in legal if not self._screened[case.id]]
        self._waiting = deque(case for case in admitted if _elements(case) <= self._largest)
        self._waiting_ids = {case.id for case in self._waiting}

    def judge(self, case: Case) -> Verdict:
        host = self._host
        if case.id not in self._screened:
            return judge(case, host, self._strict)
        if refusal := self._screened[case.id]:
            return without_result(case, host.name, refusal)
        try:
            trial = host.run(legal_calls(case))
        except NoResult as failure:
            return without_result(case, host.name, failure)

        if case.id in self._waiting_ids:  # no batch is prepared until an output needs it
            self._prepare(self._next_batch(case))
        self._outputs += 1
        if largest := self._errors_of_clear_pass(trial):
            row = row_of(Judgement(trial, Measure(Grade.TIGHT, largest)), host.name)
            return Verdict(case, row, trial, strict=self._strict)
        return judge_observed([Observation(case, host.name, trial)], self._strict)[0]

    def _next_batch(self, first: Case) -> list[Case]:
        was_used = self._outputs >= _LEAST_USE * self._cases_in_batch
        self._room = min(2 * self._room, _MOST_CASES) if was_used else max(self._outputs, 1)
        while self._waiting[0].id != first.id:
            self._take_waiting()
        batch: list[Case] = []
        elements = 0
        while self._waiting and len(batch) < self._room and elements < _MOST_ELEMENTS:
            batch.append(self._take_waiting())
            elements += _elements(batch[-1])
        self._cases_in_batch, self._outputs = len(batch), 0
        return batch

    def _take_waiting(self) -> Case:
        case = self._waiting.popleft()
        self._waiting_ids.remove(case.id)
        return case

    @np.errstate(all="ignore")
    def _prepare(self, cases: Sequence[Case]) -> None:
        forecasts = self._shared.find(case.id for case in cases) if self._shared else {}
        fresh = _forecasts_of(case for case in cases if case.id not in forecasts)
        if self._shared:
            self._shared.add(fresh)
        forecasts |= fresh

        self._batch = {case_id: _Prepared(forecast) for case_id, forecast in forecasts.items()}
        small: dict[str, dict[str, Forecast]] = defaultdict(dict)  # by type and by id
        for case in cases:
            forecast = forecasts.get(case.id)
            if forecast and forecast.tight is not None and len(forecast.values) <= AT_A_TIME:
                small[case.dtype][case.id] = forecast
        for dtype, of_one_type in small.items():
            self._add_scales(of_one_type, dtype)

    def _add_scales(self, forecasts: dict[str, Forecast], dtype: str) -> None:
        values, tight = map(np.concatenate, zip(*forecasts.values(), strict=True))
        scales, start = scales_of(values, tight, dtype), 0
        for case_id, forecast in forecasts.items():
            end = start + len(forecast.values)
            self._batch[case_id] = _Prepared(forecast, scales[:, start:end])
            start = end

    @np.errstate(all="ignore")
    def _errors_of_clear_pass(self, trial: Trial) -> Largest | None:
        case, seen = trial.case, trial.seen
        prepared = self._batch.get(case.id)
        if prepared is None or seen.shape != (case.shape if trial.backward else case.output_shape):
            return None
        if not case.operator.oracle.is_held_to_forecast(trial, self._strict):
            return None
        (values, tight), scales = prepared
        if tight is None:
            return Largest() if seen.tobytes() == values.tobytes() else None

        error = seen.astype(np.float64, order="C").reshape(-1)
        error -= values
        np.abs(error, out=error)
        if np.count_nonzero(error <= tight) < len(error):  # as a NaN is not
            return None
        if scales is None:
            largest = measure(Comparison(values, error, tight, Grade.TIGHT), case.dtype).largest
        else:
            largest = largest_by_scales(error, scales, case.dtype)
        return largest if math.isfinite(largest.abs) else None


def _forecasts_of(cases: Iterable[Case]) -> dict[str, Forecast]:
    by_operator: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        by_operator[case.op].append(case)
    forecasts: dict[str, Forecast] = {}
    for op, its_cases in by_operator.items():
        forecasts |= operator_named(op).oracle.forecasts(its_cases)
    return forecasts
