"""What a worker does with each case of a run: judge it, excuse it if known, and otherwise explain it."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from conformance.backends.registry import find_backend, find_backends
from conformance.cases.facts import category
from conformance.cases.model import Case
from conformance.explain.diagnosis import shows
from conformance.explain.diagnostician import Diagnostician
from conformance.explain.evidence import evidence_of
from conformance.hosts.base import Host
from conformance.hosts.builds import declared_version
from conformance.known.entries import Known, entries_for
from conformance.known.matching import mark_known
from conformance.known.reading import load_known
from conformance.runs.job import Job, Result
from conformance.verdicts.diagnoses import Diagnosis
from conformance.verdicts.judge import judge
from conformance.verdicts.rows import FAILURES, Row, cause_of, unexpected
from conformance.verdicts.verdict import Verdict
from reference.names import Array

_LARGEST_DIAGNOSED = 2**20
_PICTURE_SIDE = 24


class Examiner:
    def __init__(self, job: Job, backend: Host, against: Host | None) -> None:
        self._job, self._backend, self._against = job, backend, against
        self._known = entries_for(job.known, job.spec, declared_version(backend.version))
        self._by_category: dict[object, list[Known]] = {}
        self._diagnostician = Diagnostician(backend, against)
        self._pictured: dict[str, tuple[bool, int]] = {}

    def __call__(self, case: Case, group: str, on_failure: Callable[[Row], None] | None = None) -> Result:
        verdict = judge(case, self._backend, self._job.strict, self._against)
        row = verdict.row
        row["group"] = group
        if on_failure and row["status"] in FAILURES:
            on_failure(row)

        def note(diagnosis: Diagnosis | None) -> bool:
            if diagnosis:
                diagnosis.write_to(row)
            return diagnosis is not None

        if (entries := self._by_category.get(category(case))) is None:
            entries = self._by_category[category(case)] = [one for one in self._known if one.allows_category(case)]
        selected_by = mark_known(
            entries, verdict, lambda fault: note(shows(verdict, self._backend, fault, self._against))
        )
        if row["status"] != "fail":
            return Result(row, selected_by, fatal=bool(verdict.no_result and verdict.no_result.fatal))
        small = max(math.prod(case.shape), math.prod(case.output_shape)) <= _LARGEST_DIAGNOSED
        if unexpected(row) and small:
            note(self._diagnostician.diagnose(verdict))
        return Result(row, selected_by, self._picture(verdict) if small and verdict.trial else None)

    def _picture(self, verdict: Verdict) -> dict[str, Any] | None:
        """The worst plane of the smallest case of each cause that is large enough to look at."""
        assert verdict.trial is not None
        cause, seen = cause_of(verdict.row), verdict.trial.seen
        rank = (math.prod(seen.shape[2:]) < 16, seen.size)
        if rank >= self._pictured.get(cause, (True, math.inf)):
            return None
        self._pictured[cause] = rank
        evidence = evidence_of(verdict, None)
        return {
            "backend": verdict.row["backend"],
            "cause": cause,
            "case": verdict.case.id,
            "rank": rank,
            "expected": _window(evidence.expected, evidence.worst),
            "seen": _window(evidence.seen, evidence.worst),
            "error": _window(evidence.comparison.error, evidence.worst),
        }


def _window(array: Array, worst: tuple[int, ...]) -> list[list[float | None]]:
    kept = 1 if array.ndim == 3 else 2
    starts = [max(min(i - _PICTURE_SIDE // 2, n - _PICTURE_SIDE), 0) for i, n in zip(worst, array.shape, strict=True)]
    window = tuple(slice(start, start + _PICTURE_SIDE) for start in starts[-kept:])
    plane = np.atleast_2d(array[worst[:-kept]][window])
    return [[float(f"{value:.4g}") if abs(value) < 1e308 else None for value in line] for line in plane]


def make_jobs(
    backends: list[str],
    against: str | None,
    strict: bool,
    known: list[Path],
    timeout: float,
    start_timeout: float | None = None,
) -> list[Job]:
    other = find_backend(against) if against else None
    entries = load_known(known, shipped=other is None)
    jobs = []
    for spec in find_backends(backends):
        its_entries = tuple(entry for entry in entries if entry.applies_to(spec))
        jobs.append(Job(spec, timeout, Examiner, strict, other, its_entries, start_timeout))
    return jobs
