"""The diagnoses of one backend's failures in a run, within a budget of time."""

import time
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from conformance.cases.model import Case
from conformance.explain.search import recognise, search
from conformance.explain.sides import judge_sides
from conformance.explain.structure import structural
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.verdicts.changes import Change
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.verdict import Verdict

# A full search takes up to a second, so a worker makes few for each sort of failure, and stops at a total.
_SEARCHES_PER_SORT = 12
_SEARCH_SECONDS = 12.0
_LONGEST_SEARCHED = 2**14  # the extent of an axis; only a worker's first search may be of a longer one


class _Sort(NamedTuple):
    """Failures of one sort share an allowance of searches."""

    variety: str
    direction: str
    dtype: str
    kind: str | None


class _Departures:
    """How one backend departs from the reference. It remembers the changes that its searches find."""

    def __init__(self) -> None:
        self._searches: Counter[_Sort] = Counter()
        self._seconds = 0.0
        self._found: set[Change] = set()
        self._confirmed: set[Change] = set()  # by further calls

    def diagnose(self, verdict: Verdict, backend: Host | None) -> Diagnosis | None:
        if verdict.row["status"] != Status.FAIL:
            return None
        if verdict.trial is None:
            return structural(verdict)
        if diagnosis := self._recognise(verdict, backend, last_resorts=False):
            return diagnosis
        case = verdict.case
        sort = _Sort(case.variety, case.direction, case.dtype, verdict.row["kind"])
        if self._can_afford_search(case, sort):
            return self._search(verdict, backend, sort)
        return self._recognise(verdict, backend, last_resorts=True)

    def _can_afford_search(self, case: Case, sort: _Sort) -> bool:
        if self._searches[sort] >= _SEARCHES_PER_SORT:
            return False
        # The first failure of each sort gets twice the time, so that a late, rare cause is found too.
        seconds_allowed = _SEARCH_SECONDS if self._searches[sort] else 2 * _SEARCH_SECONDS
        if self._seconds >= seconds_allowed:
            return False
        longest_axis = max((*case.shape, *case.output_shape), default=0)
        return longest_axis <= _LONGEST_SEARCHED or not self._searches

    def _search(self, verdict: Verdict, backend: Host | None, sort: _Sort) -> Diagnosis | None:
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
        if diagnosis is None:
            return None
        return replace(diagnosis, unconfirmed=diagnosis.changes[0] not in self._confirmed)


class Diagnostician:
    def __init__(self, backend: Host, against: Host | None = None) -> None:
        self._backend, self._against = backend, against
        self._ours, self._theirs = _Departures(), _Departures()

    def diagnose(self, verdict: Verdict) -> Diagnosis | None:
        if not (verdict.against or self._against):
            return self._ours.diagnose(verdict, self._backend)
        if verdict.row["status"] != Status.FAIL:
            return None
        ours, theirs = judge_sides(verdict, self._backend, self._against)
        return Diagnosis.between(ours.side(self._ours.diagnose), theirs.side(self._theirs.diagnose))
