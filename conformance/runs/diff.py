"""What changed from one run to another."""

import math
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conformance.errors import InputError
from conformance.runs.folder import Run
from conformance.runs.nights import nights_of
from conformance.verdicts.rows import FAILURES, Row, cause_of, variety_of

_GROWTH = "Error growth"
# Each kind of change, and whether it is a regression.
CHANGES = {
    "New failures": True,
    "Passes that became unsupported": True,
    "Passes that went missing": True,
    "Worse grades": True,
    "Failures that became a crash or a hang": True,
    _GROWTH: False,
    "Failures that changed": False,
    "New known failures": False,
    "Failures that are no longer run": False,
    "Fixes": False,
}
_GRADE_RANK = {"tight": 0, "tie": 1, "loose": 1}
_DEATHS = ("crash", "timeout")
# In a pass, smaller growth, or growth at the very bottom of the bound, is the noise of a changed order of operations.
_GROWTH_OF_A_PASS, _SHARE_OF_NOISE = 2.0, 0.1
_GROWTH_OF_A_FAILURE = 1.1
_GROWTH_OF_WRONG_ELEMENTS = 2


class _Outcome(NamedTuple):
    status: str
    grade: str | None
    cause: str
    known: bool
    error: float | None  # None where there were no values to measure
    wrong: int


@dataclass
class Change:
    count: int = 0
    example: str = ""


@dataclass
class Diff:
    versions: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    changes: dict[str, dict[tuple[str, str], Change]] = field(default_factory=dict)  # by kind, backend and detail
    compared: int = 0
    fail_on_growth: bool = False

    @property
    def regressed(self) -> bool:
        if self.fail_on_growth and _GROWTH in self.changes:
            return True
        return bool(self.problems) or any(CHANGES[kind] for kind in self.changes)

    def add(self, kind: str, backend: str, detail: str, case: str) -> None:
        change = self.changes.setdefault(kind, {}).setdefault((backend, detail), Change(example=case))
        change.count += 1
        change.example = min(change.example, case, key=lambda case_id: (len(case_id), case_id))


def _outcome(row: Row) -> _Outcome:
    cause = cause_of(row) if row["status"] in FAILURES else ""
    grade = row["grade"] and sys.intern(row["grade"])
    error = None
    if "abs" in row:
        error = math.inf if row["abs"] is None else row["abs"]
    return _Outcome(sys.intern(row["status"]), grade, sys.intern(cause), bool(row["known"]), error, row.get("wrong", 0))


def _rows(runs: Sequence[Run], side: str, diff: Diff) -> Iterator[Row]:
    nights = nights_of(runs)
    if max(Counter(name for night in nights for name in night.info.backends).values()) > 1:
        raise InputError(f"{side} holds several runs of one backend; name one run, or the shards of one")
    for night in nights:
        for run in night.runs:
            yield from night.rows(run)
        diff.problems += [f"{side}: {problem}" for problem in night.standing().problems]


def _change(old: _Outcome | None, new: _Outcome, row: Row) -> tuple[str, str] | None:
    passed = old is not None and old.status == "pass"
    if new.status in FAILURES:
        if old is None or old.status not in FAILURES:
            return ("New known failures" if new.known and not passed else "New failures"), new.cause
        if old.known and not new.known:
            return "New failures", f"{new.cause}; was {old.cause}"
        if new.status in _DEATHS and old.status not in _DEATHS:
            return "Failures that became a crash or a hang", f"{old.status} to {new.status}"
        if old.status != new.status:
            return "Failures that changed", f"{old.status} to {new.status}"
    elif old is None:
        return None
    elif new.status == "unsupported":
        if old.status in FAILURES:
            return "Failures that are no longer run", old.cause
        return ("Passes that became unsupported", row.get("message", "")) if passed else None
    elif not passed:
        return ("Fixes", old.cause) if old.status in FAILURES else None
    elif _GRADE_RANK.get(new.grade or "", 0) > _GRADE_RANK.get(old.grade or "", 0):
        return "Worse grades", f"{variety_of(row['case'])}, {old.grade} to {new.grade}"
    return None


def _growth(old: _Outcome, new: _Outcome, row: Row) -> str | None:
    """How a case that passed and passes, or failed and fails, has become less accurate."""
    if old.error is None or new.status == "unsupported" or (old.status == "pass") != (new.status == "pass"):
        return None
    if new.status == "pass":
        share = row.get("share")
        beyond_noise = share is None or share >= _SHARE_OF_NOISE
        return "more than doubled" if (new.error or 0) > _GROWTH_OF_A_PASS * old.error and beyond_noise else None
    if new.error is None:
        return "a failure has no values to measure any more"
    if math.isinf(new.error) and not math.isinf(old.error):
        return "a failure's error is no longer finite"
    if new.error > _GROWTH_OF_A_PASS * old.error:
        return "a failure's error more than doubled"
    if new.error > _GROWTH_OF_A_FAILURE * old.error:
        return "a failure's error grew"
    if old.wrong and new.wrong > _GROWTH_OF_WRONG_ELEMENTS * old.wrong:
        return "a failure has more than twice as many wrong elements"
    return None


def _versions(runs: Sequence[Run]) -> dict[str, str]:
    found: dict[str, set[str]] = {}
    for info in (run.info for run in runs):
        devices = {f"{name}'s device": device for name, device in info.devices.items()}
        for name, value in (info.environment | info.versions | devices).items():
            found.setdefault(name, set()).add(value)
    return {name: " and ".join(sorted(values)) for name, values in found.items()}


def compare_runs(old: Sequence[Run], new: Sequence[Run], fail_on_growth: bool = False) -> Diff:
    for setting in ("strict", "against"):
        if len(values := {str(getattr(run.info, setting)) for run in (*old, *new)}) > 1:
            raise InputError(f"these runs cannot be compared: --{setting} differs ({' and '.join(sorted(values))})")
    diff = Diff(fail_on_growth=fail_on_growth)
    before, after = _versions(old), _versions(new)
    diff.versions = [
        f"{name}: {before[name]} → {after[name]}" for name in before if after.get(name, before[name]) != before[name]
    ]
    earlier: dict[str, dict[str, _Outcome]] = {}
    for row in _rows(old, "OLD", diff):
        earlier.setdefault(row["backend"], {})[sys.intern(row["case"])] = _outcome(row)
    for row in _rows(new, "NEW", diff):
        outcome = earlier.get(row["backend"], {}).pop(row["case"], None)
        diff.compared += outcome is not None
        now = _outcome(row)
        if change := _change(outcome, now, row):
            diff.add(change[0], row["backend"], change[1], row["case"])
        if outcome and not (change and CHANGES[change[0]]) and (growth := _growth(outcome, now, row)):
            diff.add(_GROWTH, row["backend"], f"{variety_of(row['case'])}, {growth}", row["case"])
    for backend, outcomes in earlier.items():
        for case_id, outcome in outcomes.items():
            if outcome.status == "pass":
                diff.add("Passes that went missing", backend, variety_of(case_id), case_id)
            elif outcome.status in FAILURES:
                diff.add("Failures that are no longer run", backend, outcome.cause, case_id)
    if not diff.compared:
        diff.problems.append("nothing was compared: no case of one backend is in both runs")
    return diff
