"""The diagnoses of one backend's failures in a run, within a budget of time."""

import time
from collections import Counter

from conformance.backends.base import Backend
from conformance.explain.diagnosis import LAST_RESORTS, Diagnosis, diagnose, recognise
from conformance.explain.evidence import Family
from conformance.verdicts.judge import Verdict
from conformance.verdicts.rows import headline

# A full search takes up to a second, so a worker makes few for each sort of failure, and stops at a total.
_SEARCHES_PER_SORT = 12
_SEARCH_SECONDS = 12.0
_LONGEST_SEARCHED = 2**14


class Diagnostician:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._searches: Counter[tuple[object, ...]] = Counter()
        self._seconds = 0.0
        self._confirmed: dict[Family, set[str]] = {}

    def diagnose(self, verdict: Verdict) -> Diagnosis | None:
        case = verdict.case
        sort = (case.mode, case.direction, case.dtype, verdict.row["kind"])
        if diagnosis := self._recognise(verdict, last_resorts=False):
            return diagnosis
        # The first failure of each sort gets twice the time, so that a late, rare cause is found too.
        in_time = self._seconds < _SEARCH_SECONDS * (1 if self._searches[sort] else 2)
        short = max((*case.shape, *case.output_shape), default=0) <= _LONGEST_SEARCHED or not self._searches
        if self._searches[sort] >= _SEARCHES_PER_SORT or not in_time or not short:
            return self._recognise(verdict, last_resorts=True)
        start = time.monotonic()
        diagnosis = diagnose(verdict, self._backend)
        self._searches[sort] += 1
        self._seconds += time.monotonic() - start
        if diagnosis and diagnosis.family:
            self._confirmed.setdefault(diagnosis.family, set()).add(headline(diagnosis.text))
        return diagnosis

    def _recognise(self, verdict: Verdict, last_resorts: bool) -> Diagnosis | None:
        families: list[Family] = [family for family in self._confirmed if (family in LAST_RESORTS) == last_resorts]
        return recognise(verdict, self._backend, {family: self._confirmed[family] for family in families})
