"""What a worker does with each case of a run: judge it, excuse it if known, and otherwise explain it."""

import math
from collections.abc import Sequence
from functools import partial

from conformance.cases.facts import category
from conformance.cases.model import Case
from conformance.explain.diagnosis import shows
from conformance.explain.diagnostician import Diagnostician
from conformance.explain.origin import locate
from conformance.explain.pictures import Pictures
from conformance.hosts.answers import Status
from conformance.hosts.base import Host
from conformance.hosts.builds import declared_version
from conformance.known.entries import Known, entries_for
from conformance.known.matching import mark_known
from conformance.runs.job import Job, OnFailure, Result
from conformance.verdicts.batches import Batches
from conformance.verdicts.judge import judge
from conformance.verdicts.repeating import worst_of_calls
from conformance.verdicts.rows import FAILURES, unexpected
from conformance.verdicts.sharing import SharedForecasts
from conformance.verdicts.verdict import Verdict

_LARGEST_DIAGNOSED = 2**20  # elements of the input or the output


class Examiner:
    def __init__(self, job: Job, backend: Host, against: Host | None, shared: SharedForecasts | None = None) -> None:
        self._job, self._backend, self._against = job, backend, against
        self._known = entries_for(job.known, job.spec, declared_version(backend.version))
        self._by_category: dict[object, list[Known]] = {}
        self._batches = Batches(backend, job.strict, shared)
        self.clear_pass = self._batches.clear_pass
        self._diagnostician = Diagnostician(backend, against)
        self._pictures = Pictures()

    def line_up(self, cases: Sequence[Case]) -> dict[str, str]:
        is_plain_run = self._against is None and self._job.repeat == 1
        return self._batches.line_up(cases) if is_plain_run else {}

    def selecting(self, case: Case, group: str) -> list[str]:
        return [entry.name for entry in self._entries_for(case) if entry.selects(case, group)]

    def judge_and_excuse(self, case: Case) -> tuple[Verdict, list[str]]:
        """The verdict on one call, and the names of the known failures that select the case."""
        verdict = self._judge(case)
        return verdict, self._excuse(verdict)

    def _judge(self, case: Case) -> Verdict:
        if self._against is None:
            return self._batches.judge(case)
        return judge(case, self._backend, self._job.strict, self._against)

    def _excuse(self, verdict: Verdict) -> list[str]:
        if verdict.row["status"] == Status.UNSUPPORTED:
            return []
        if self._against is None:
            locate(verdict, self._backend)
        return mark_known(self._entries_for(verdict.case), verdict, partial(self._note_if_shown, verdict))

    def _call_once(self, case: Case, group: str, on_failure: OnFailure | None) -> tuple[Verdict, list[str]]:
        verdict = self._judge(case)
        verdict.row["group"] = group
        if on_failure and verdict.row["status"] in FAILURES:
            on_failure(verdict.row)
        return verdict, self._excuse(verdict)

    def _call_repeatedly(self, case: Case, group: str, on_failure: OnFailure | None) -> tuple[Verdict, list[str]]:
        selected_by: list[str] = []
        has_failed = False

        def judge_once() -> Verdict:
            nonlocal selected_by, has_failed
            if on_failure and has_failed:
                on_failure(None)
            verdict, selected_by = self._call_once(case, group, on_failure)
            has_failed = verdict.row["status"] in FAILURES
            return verdict

        return worst_of_calls(case, judge_once, self._job.repeat), selected_by

    def __call__(self, case: Case, group: str, on_failure: OnFailure | None = None) -> Result:
        call = self._call_once if self._job.repeat == 1 else self._call_repeatedly
        verdict, selected_by = call(case, group, on_failure)
        row = verdict.row
        if row["status"] != Status.FAIL:
            return Result(row, selected_by, fatal=verdict.fatal)
        if max(math.prod(case.shape), math.prod(case.output_shape)) > _LARGEST_DIAGNOSED:
            return Result(row, selected_by)

        if unexpected(row) and (diagnosis := self._diagnostician.diagnose(verdict)):
            diagnosis.write_to(row)
        picture = self._pictures.take(verdict) if verdict.trial else None
        return Result(row, selected_by, picture)

    def _entries_for(self, case: Case) -> list[Known]:
        """The known failures that may select the case."""
        key = category(case)
        entries = self._by_category.get(key)
        if entries is None:
            entries = self._by_category[key] = [entry for entry in self._known if entry.allows_category(case)]
        return entries

    def _note_if_shown(self, verdict: Verdict, fault: str) -> bool:
        """Whether the output shows that kind of fault. If so, the row gets the diagnosis."""
        diagnosis = shows(verdict, self._backend, fault, self._against)
        if diagnosis:
            diagnosis.write_to(verdict.row)
        return diagnosis is not None
