"""One column of a report: a backend's rows, added up in one pass."""

import math
import shlex
from array import array
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.reports.features import Feature, Profile, profile_of
from conformance.runs.folder import CASES, RESULTS, Run
from conformance.verdicts.rows import FAILURES, Row, cause_of, departure_of

OUTCOMES = ("tight", "tie", "loose", "failed", "known", "unsupported", "not_run", "documented")
_FIGURES = ("abs", "rel", "ulp", "share", "atol", "bound")
_MOST_CAUSES = 200
_OTHER_CAUSES = "other causes"


def repro_command(run: Run, backend: str, case_id: str) -> str:
    info = run.info
    words = ["conformance", "repro", case_id, "-b", info.backends[backend].argument]
    words += ["--against", info.against] if info.against else []
    words += ["--strict"] if info.strict else []
    return shlex.join(words)


def is_documented(row: Row, run: Run) -> bool:
    """Whether the row differs from the reference only as its backend says that it will, which is no fault."""
    return bool(row["known"]) and run.info.known.get(row["known"] or "", {}).get("class") == "documented"


def outcome_of(row: Row, run: Run) -> str:
    if row["status"] == "pass":
        return row["grade"] or "loose"
    if row["status"] not in FAILURES:
        return row["status"]
    if is_documented(row, run):
        return "documented"
    return "known" if row["known"] else "failed"


def published_counts(counts: Counter[str]) -> dict[str, int]:
    """In a report's data, `known` counts every row that an entry excused, and `documented` is a part of it."""
    return {outcome: counts[outcome] for outcome in OUTCOMES} | {"known": counts["known"] + counts["documented"]}


class Cases:
    """Each case of the runs, parsed once: its number, its profile's number and its size."""

    def __init__(self) -> None:
        self.profiles: list[Profile] = []
        self._numbers: dict[Profile, int] = {}
        self._known: dict[str, tuple[int, int, int]] = {}

    def __len__(self) -> int:
        return len(self._known)

    def note(self, case: Case) -> tuple[int, int, int]:
        profile = profile_of(case)
        if (number := self._numbers.get(profile)) is None:
            number = self._numbers[profile] = len(self.profiles)
            self.profiles.append(profile)
        size = math.prod(case.shape) + math.prod(case.output_shape)
        return self._known.setdefault(case.id, (len(self._known), number, size))

    def __getitem__(self, case_id: str) -> tuple[int, int, int]:
        return self._known.get(case_id) or self.note(Case.parse(case_id))


@dataclass
class Extremes:
    """The largest figures of some rows."""

    count: int = 0
    largest: list[float] = field(default_factory=lambda: [0.0] * len(_FIGURES))
    worst: tuple[float, float, str] = (-1.0, 0.0, "")  # share, error and case

    def add(self, row: Row) -> None:
        figures = [math.inf if (value := row.get(name, 0.0)) is None else value for name in _FIGURES]
        self.merge(1, figures, (figures[3], figures[0], row["case"]))  # type: ignore[arg-type]

    def merge(self, count: int, figures: list[float], worst: tuple[float, float, str]) -> None:
        self.count += count
        self.largest = list(map(max, self.largest, figures))
        self.worst = max(self.worst, worst)

    def __getitem__(self, name: str) -> float:
        return self.largest[_FIGURES.index(name)]


@dataclass
class Cause:
    known: bool
    entry: dict[str, str]  # what the run kept of the known entry
    count: int = 0
    smallest: tuple[int, str] = (2**62, "")
    detail: str = ""
    probe_death: str = ""
    groups: set[str] = field(default_factory=set)
    by_feature: dict[Feature, tuple[int, tuple[int, str]]] = field(default_factory=dict)
    picture: dict[str, Any] | None = None


class Column:
    def __init__(self, run: Run, name: str, cases: Cases) -> None:
        info = run.info
        self.name, self.version, self.device = name, info.versions.get(name, ""), info.devices.get(name, "")
        self.emulated, self.strict, self.against = info.backends[name].emulated, info.strict, info.against
        self._run, self._cases = run, cases
        self.counts: Counter[tuple[int, str]] = Counter()  # by profile and outcome
        self.extremes: dict[tuple[int, str], Extremes] = {}
        self.causes: dict[str, Cause] = {}
        # By case: 0 not run, 1 no output, 2 passes with no tie, and otherwise a hash of how it departs.
        self.conduct = array("q")

    def command(self, case_id: str) -> str:
        return repro_command(self._run, self.name, case_id)

    def _parsed(self, case_id: str, run: Run, file: str) -> tuple[int, int, int]:
        try:
            return self._cases[case_id]
        except InputError as error:
            raise InputError(f"{run.path / file} is damaged: {case_id[:200]!r} is not a case's id: {error}") from None

    def _claim(self, index: int, conduct: int) -> bool:
        """False if a newer run has given this case its result."""
        if index >= len(self.conduct):
            self.conduct.frombytes(bytes(8 * (len(self._cases) - len(self.conduct))))
        if self.conduct[index]:
            return False
        self.conduct[index] = conduct
        return True

    def add(self, row: Row, run: Run) -> None:
        index, profile, size = self._parsed(row["case"], run, RESULTS)
        status = row["status"]
        departure = departure_of(row)
        if not self._claim(index, hash(departure) | 4 if departure else 2 if status == "pass" else 1):
            return
        outcome = outcome_of(row, run)
        self.counts[profile, outcome] += 1
        if "share" in row:
            if (extremes := self.extremes.get((profile, outcome))) is None:
                extremes = self.extremes[profile, outcome] = Extremes()
            extremes.add(row)
        if status in FAILURES:
            self._add_failure(row, run, self._cases.profiles[profile], (size, row["case"]))

    def _add_failure(self, row: Row, run: Run, profile: Profile, example: tuple[int, str]) -> None:
        title = cause_of(row)
        if title not in self.causes and not row["known"] and len(self.causes) >= _MOST_CAUSES:
            title = _OTHER_CAUSES
        if (cause := self.causes.get(title)) is None:
            entry = run.info.known.get(title, {}) if row["known"] else {}
            cause = self.causes[title] = Cause(bool(row["known"]), entry)
        cause.count += 1
        cause.probe_death = cause.probe_death or row.get("probe_death", "")
        cause.groups.add(row.get("group", ""))
        if example < cause.smallest:
            cause.smallest, cause.detail = example, row.get("diagnosis") or row.get("message", "")
        for feature in profile.features:
            count, smallest = cause.by_feature.get(feature, (0, example))
            cause.by_feature[feature] = count + 1, min(smallest, example)

    def add_picture(self, picture: dict[str, Any]) -> None:
        cause = self.causes.get(picture["cause"])
        if cause and (cause.picture is None or picture["rank"] < cause.picture["rank"]):
            cause.picture = picture

    def add_not_run(self, case_ids: list[str], run: Run) -> None:
        for case_id in case_ids:
            index, profile, _ = self._parsed(case_id, run, CASES)
            if self._claim(index, 1):
                self.counts[profile, "not_run"] += 1

    def totals(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for (_, outcome), count in self.counts.items():
            totals[outcome] += count
        return totals
