"""The diagnoses of one backend's failures in a run, within a budget of time."""

import time
from collections import Counter
from dataclasses import replace

from conformance.explain.search import recognise, search
from conformance.explain.sides import judge_sides
from conformance.explain.structure import structural
from conformance.hosts.base import Host
from conformance.verdicts.changes import Change
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.verdict import Verdict

# A full search takes up to a second, so a worker makes few for each sort of failure, and stops at a total.
_SEARCHES_PER_SORT = 12
_SEARCH_SECONDS = 12.0
_LONGEST_SEARCHED = 2**14


class _Departures:
    """How one backend departs from the reference. It remembers the changes that its searches find."""

    def __init__(self) -> None:
        self._searches: Counter[tuple[object, ...]] = Counter()
        self._seconds = 0.0
        self._found: set[Change] = set()
        self._confirmed: set[Change] = set()  # by further calls

    def diagnose(self, verdict: Verdict, backend: Host | None) -> Diagnosis | None:
        if verdict.row["status"] != "fail":
            return None
        if verdict.trial is None:
            return structural(verdict)
        case = verdict.case
        sort = (case.variety, case.direction, case.dtype, verdict.row["kind"])
        if diagnosis := self._recognise(verdict, backend, last_resorts=False):
            return diagnosis
        # The first failure of each sort gets twice the time, so that a late, rare cause is found too.
        in_time = self._seconds < _SEARCH_SECONDS * (1 if self._searches[sort] else 2)
        short = max((*case.shape, *case.output_shape), default=0) <= _LONGEST_SEARCHED or not self._searches
        if self._searches[sort] >= _SEARCHES_PER_SORT or not in_time or not short:
            return self._recognise(verdict, backend, last_resorts=True)
        start = time.monotonic()
        diagnosis = search(verdict, backend)
        self._searches[sort] += 1
        self._seconds += time.monotonic() - start
        if diagnosis and len(diagnosis.changes) == 1:  # of several rivals, none is remembered
            self._found.update(diagnosis.changes)
            if not diagnosis.unconfirmed:
                self._confirmed.update(diagnosis.changes)
        return diagnosis

    def _recognise(self, verdict: Verdict, backend: Host | None, last_resorts: bool) -> Diagnosis | None:
        diagnosis = recognise(verdict, backend, self._found, last_resorts)
        return replace(diagnosis, unconfirmed=diagnosis.changes[0] not in self._confirmed) if diagnosis else None


class Diagnostician:
    def __init__(self, backend: Host, against: Host | None = None) -> None:
        self._backend, self._against = backend, against
        self._ours, self._theirs = _Departures(), _Departures()

    def diagnose(self, verdict: Verdict) -> Diagnosis | None:
        if not (verdict.against or self._against):
            return self._ours.diagnose(verdict, self._backend)
        if verdict.row["status"] != "fail":
            return None
        ours, theirs = judge_sides(verdict, self._backend, self._against)
        return Diagnosis.between(ours.side(self._ours.diagnose), theirs.side(self._theirs.diagnose))
