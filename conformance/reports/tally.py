"""One column of a report: a backend's rows, added up in one pass."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from conformance.errors import InputError
from conformance.hosts.answers import Status
from conformance.hosts.device_kinds import DeviceKind
from conformance.known.entries import largest_error
from conformance.reports.behaviours import Behaviours
from conformance.reports.case_index import NO_SITUATION, CaseIndex
from conformance.reports.extremes import Extremes
from conformance.reports.schema import Outcome
from conformance.reports.wording import after_options, replay_options, repro_command_in
from conformance.runs.folder import CASES, RESULTS, Run
from conformance.runs.job import Picture
from conformance.verdicts.rows import FAILURES, Row, cause_of, is_elusive, origin_lines
from reference.names import FLOATS

# Error messages may all differ. Beyond this many causes, the unexpected ones are counted together.
_MOST_CAUSES = 200
_OTHER_CAUSES = "other causes"
_MOST_REASONS = 1000  # why cases are unsupported
_OTHER_REASONS = "other reasons"
_REASON_LENGTH = 200
_UNSUPPORTED = Outcome.UNSUPPORTED  # looking a member up for each row is slow before Python 3.12


# The number of a situation, an outcome, a cause's title or why the case is unsupported, and whether it gave no output.
EverydayKey = tuple[int, Outcome, str, bool]


class Example(NamedTuple):
    """A failing case. The smaller one sorts first."""

    size: float
    case: str
    options: tuple[str, ...]  # which `repro` needs to show it


@dataclass
class Failures:
    """Some of one cause."""

    smallest: Example
    count: int = 0

    def add(self, example: Example, count: int = 1) -> None:
        self.count += count
        self.smallest = min(self.smallest, example)


@dataclass
class CauseTally:
    known: bool
    entry: dict[str, str]  # what the run kept of the known entry
    smallest: Example
    detail: str = ""  # what the row of the smallest case says
    origin: list[str] = field(default_factory=list)  # and where that failure arose, on a route
    count: int = 0
    elusive: bool = False
    probe_death: str = ""
    groups: set[str] = field(default_factory=set)
    by_profile: dict[int, Failures] = field(default_factory=dict)

    def add(self, row: Row, example: Example, profile: int) -> None:
        self.count += 1
        self.elusive = self.elusive or is_elusive(row)
        self.probe_death = self.probe_death or row.get("probe_death", "")
        self.groups.add(row.get("group", ""))
        self.smallest = min(self.smallest, example)
        if row["case"] == self.smallest.case:
            self.detail, self.origin = row.get("diagnosis") or row.get("message", ""), origin_lines(row)
        self.by_profile.setdefault(profile, Failures(example)).add(example)


class Column:
    """The first result that it gets for a case is the one that counts."""

    def __init__(self, number: int, run: Run, name: str, cases: CaseIndex) -> None:
        self.number = number  # its place in the report
        self.name = name
        self.strict = run.info.strict
        self.against = run.info.against
        self.cases = cases
        self._run = run
        # These two go by the number of a profile, and an outcome.
        self.counts: Counter[tuple[int, Outcome]] = Counter()
        self.extremes: dict[tuple[int, Outcome], Extremes] = defaultdict(Extremes)
        self.causes: dict[str, CauseTally] = {}  # by title
        self.reasons: Counter[tuple[int, str]] = Counter()  # by the number of a profile, and why it is unsupported
        self.everyday: Counter[EverydayKey] = Counter()
        self.everyday_errors: dict[EverydayKey, float] = defaultdict(float)  # the largest of failures
        self.pictures: list[Picture] = []  # the newest run's first
        self._reasons_kept: dict[str, str] = {}
        self.behaviours = Behaviours()

    # A run that is still going on learns these when the backend starts.

    @property
    def version(self) -> str:
        return self._run.info.versions.get(self.name, "")

    @property
    def device(self) -> str:
        return self._run.info.devices.get(self.name, "")

    @property
    def device_kind(self) -> DeviceKind:
        return self._run.info.backends[self.name].device_kind

    @property
    def against_device_kind(self) -> DeviceKind:
        return self._run.info.backends[self.name].against_device_kind

    def command(self, example: Example) -> str:
        return repro_command_in(self._run, self.name, example.case, example.options)

    def add(self, row: Row, outcome: Outcome, run: Run) -> None:
        case = self._look_up(row["case"], run, RESULTS)
        if not self.behaviours.add_if_new(case, row):
            return
        profile = self.cases.profile_numbers[case]
        key = profile, outcome
        self.counts[key] += 1
        if "share" in row:
            self.extremes[key].add(row)
        if outcome is _UNSUPPORTED:
            reason = self._reason(row.get("message", ""))
            self.reasons[profile, reason] += 1
            self._add_everyday(case, outcome, reason)
        elif row["status"] in FAILURES:
            title = self._add_failure(row, case, run)
            self._add_everyday_failure(row, case, outcome, title)
        else:
            self._add_everyday(case, outcome)

    def add_not_run(self, case_ids: list[str], run: Run) -> None:
        """Counts those of the cases that have no result."""
        for case_id in case_ids:
            case = self._look_up(case_id, run, CASES)
            if self.behaviours.add_if_new(case, None):
                self.counts[self.cases.profile_numbers[case], Outcome.NOT_RUN] += 1
                self._add_everyday(case, Outcome.NOT_RUN)

    def totals(self) -> Counter[Outcome]:
        totals: Counter[Outcome] = Counter()
        for (_, outcome), count in self.counts.items():
            totals[outcome] += count
        return totals

    def _look_up(self, case_id: str, run: Run, file: str) -> int:
        try:
            return self.cases.number_of(case_id)
        except InputError as error:
            raise InputError(f"{run.path / file} is damaged: {case_id[:200]!r} is not a case's id: {error}") from None

    def _reason(self, message: str) -> str:
        reason = self._reasons_kept.get(message)
        if reason is None:
            if len(self._reasons_kept) >= _MOST_REASONS:
                return _OTHER_REASONS
            reason = self._reasons_kept[message] = message.partition("\n")[0][:_REASON_LENGTH]
        return reason

    def _add_everyday(self, case: int, outcome: Outcome, reason: str = "") -> None:
        situation = self.cases.situation_numbers[case]
        if situation != NO_SITUATION:
            self.everyday[situation, outcome, reason, False] += 1

    def _add_everyday_failure(self, row: Row, case: int, outcome: Outcome, title: str) -> None:
        situation = self.cases.situation_numbers[case]
        if situation == NO_SITUATION:
            return
        key = situation, outcome, title, row["status"] != Status.FAIL
        self.everyday[key] += 1
        profile = self.cases.profiles[self.cases.profile_numbers[case]]
        if row["status"] == Status.FAIL and (profile.within_one or profile.dtype not in FLOATS):
            error = largest_error(row) if "abs" in row else math.inf  # a wrong shape, say, has no size
            self.everyday_errors[key] = max(self.everyday_errors[key], error)

    def _add_failure(self, row: Row, case: int, run: Run) -> str:
        """Returns the title of its cause."""
        title, known = cause_of(row), bool(row["known"])
        if title not in self.causes and not known and len(self.causes) >= _MOST_CAUSES:
            title = _OTHER_CAUSES
        entry = run.info.known.get(title, {}) if known else {}
        size = self.cases.sizes[case]
        if entry.get("after"):  # a known failure is not retried, so only the entry's own case has known earlier calls
            example = Example(size, entry["case"], after_options(entry["after"].split()))
        else:
            example = Example(size, row["case"], replay_options(row, run.path))
        if title not in self.causes:
            self.causes[title] = CauseTally(known, entry, example)
        self.causes[title].add(row, example, self.cases.profile_numbers[case])
        return title
