"""Which of a backend's unexpected failures get an inquiry of their own, since each takes several processes."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from conformance.cases.model import Case
from conformance.explain.retries.inquiry import Effort, Finding, inquire
from conformance.explain.retries.replaying import FreshProcesses, Outcome
from conformance.hosts.answers import CannotStart
from conformance.runs.events import Failure
from conformance.runs.job import About, Job
from conformance.runs.supervisor import Supervisor
from conformance.verdicts.rows import Retry, Row, cause_of

# No further inquiry begins after so many processes, or so many cases in them.
_MOST_PROCESSES, _MOST_CASES = 80, 50_000
_MOST_ALONE = 4  # after so many plain failures, only those that give a reason for doubt get an inquiry
# A kernel that is known to keep state, and not to vary by chance, needs fewer.
_CONFIRMATIONS, _LATER_CONFIRMATIONS = 4, 1
_FEWEST_IN_A_ROW, _MOST_IN_A_ROW = 20, 1000  # between these, --repeat decides
_BESIDE_OTHERS = {
    Outcome.PASSES: Retry.PASSED,
    Outcome.FAILS_ALIKE: Retry.AGAIN,
    Outcome.FAILS_OTHERWISE: Retry.OTHERWISE,
}


class Retries:
    """Those of a whole run. Each backend's budget lasts from one call of `run` to the next."""

    def __init__(self, supervisor: Supervisor, tell: Callable[[str], None]) -> None:
        self._supervisor, self._tell = supervisor, tell
        self._retriers: dict[str, _Retrier] = {}
        self.amended: list[Row] = []  # the rows that may have been added to by the last call, even if it was cut short

    def run(self) -> None:
        """For the unexpected failures since the last call."""
        self.amended = []
        for job, about, failures in self._supervisor.take_failures():
            name = job.spec.name
            self.amended += [failure.row for failure in failures]
            retrier = self._retriers.setdefault(name, _Retrier(job, about, self._supervisor.stop_workers))
            self._tell(f"Retrying the unexpected failures of {name} in fresh processes.")
            try:
                retrier.retry(failures)
            except CannotStart as error:
                self._tell(f"The retries of {name} were cut short: {error}")
            if retrier.left_out:
                self._tell(f"The retries of {name} used up their budget. Inquiries not made: {retrier.left_out:,}.")


class _Retrier:
    def __init__(self, job: Job, about: About, free_the_device: Callable[[], None]) -> None:
        self._fresh = FreshProcesses(job, about, free_the_device)
        self._calls_in_a_row = max(_FEWEST_IN_A_ROW, min(job.repeat, _MOST_IN_A_ROW))
        self._found: Counter[Retry] = Counter()
        self._causes_tried: set[str] = set()
        self._causes_in_doubt: set[str] = set()
        self.left_out = 0  # failures that were due an inquiry when the budget was spent

    def retry(self, failures: Sequence[Failure]) -> None:
        """Adds what it finds to their rows. Raises `CannotStart`, and then what was found so far stays."""
        causes = {failure.row["case"]: cause_of(failure.row) for failure in failures}
        self._retry_together([failure for failure in reversed(failures) if not failure.fatal])
        for failure in _in_turns(failures, causes):
            cause, has_passed = causes[failure.row["case"]], _has_passed(failure)
            is_new = cause not in self._causes_tried and self._plain_failures < _MOST_ALONE
            if not (has_passed or is_new or cause in self._causes_in_doubt):
                continue
            if self._has_budget:
                self._note(failure, cause, inquire(failure, self._fresh, has_passed, self._effort))
            else:
                self.left_out += 1

    def _retry_together(self, failures: Sequence[Failure]) -> None:
        """One process for all, in another order than the run's, is a cheap way to find those that can pass."""
        if len(failures) > 1 and self._has_budget:
            for failure, outcome in zip(failures, self._fresh.in_one_process(failures), strict=False):
                failure.row["retry"] = str(_BESIDE_OTHERS[outcome])

    @property
    def _has_budget(self) -> bool:
        return self._fresh.started < _MOST_PROCESSES and self._fresh.cases_run < _MOST_CASES

    @property
    def _plain_failures(self) -> int:
        return self._found[Retry.ALONE] + self._found[Retry.OTHERWISE]

    @property
    def _effort(self) -> Effort:
        varies_by_chance = bool(self._found[Retry.SOMETIMES])
        keeps_state_only = self._found[Retry.AFTER] and not varies_by_chance
        return Effort(
            self._calls_in_a_row,
            trusts_first_call=not varies_by_chance,
            confirmations=_LATER_CONFIRMATIONS if keeps_state_only else _CONFIRMATIONS,
        )

    def _note(self, failure: Failure, cause: str, finding: Finding) -> None:
        failure.row["retry"] = str(finding.retry)
        if finding.earlier:
            failure.row["earlier"] = list(finding.earlier)
        self._found[finding.retry] += 1
        self._causes_tried.add(cause)
        if finding.retry in (Retry.AFTER, Retry.SOMETIMES):
            self._causes_in_doubt.add(cause)


def _has_passed(failure: Failure) -> bool:
    return failure.row.get("retry") == Retry.PASSED or "failed_call" in failure.row


def _size(failure: Failure) -> tuple[int, str]:
    case = Case.parse(failure.row["case"])
    return math.prod(case.shape) + math.prod(case.output_shape), case.id


def _in_turns(failures: Sequence[Failure], causes: dict[str, str]) -> list[Failure]:
    """Each cause's first before any cause's second. Within a cause, those that have passed lead, then the small."""
    so_far: Counter[str] = Counter()
    turns = {}
    ordered = sorted(failures, key=lambda failure: (not _has_passed(failure), _size(failure)))
    for failure in ordered:
        cause = causes[failure.row["case"]]
        turns[failure.row["case"]] = so_far[cause]
        so_far[cause] += 1
    return sorted(ordered, key=lambda failure: turns[failure.row["case"]])
