"""What changed from one run to another."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conformance.cases.ids import mode_of
from conformance.errors import InputError
from conformance.runs.folder import Run, group_shards, missing_shards
from conformance.verdicts.rows import FAILURES, Row, cause_of

# Each kind of change, and whether it is a regression.
CHANGES = {
    "New failures": True,
    "Passes that became unsupported": True,
    "Passes that went missing": True,
    "Worse grades": True,
    "Error growth": False,
    "Failures that changed": False,
    "New known failures": False,
    "Failures that are no longer run": False,
    "Fixes": False,
}
_GRADE_RANK = {"tight": 0, "tie": 1, "loose": 1}


class _Outcome(NamedTuple):
    status: str
    grade: str | None
    cause: str
    known: bool
    error: float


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

    @property
    def regressed(self) -> bool:
        return bool(self.problems) or any(CHANGES[kind] for kind in self.changes)

    def add(self, kind: str, backend: str, detail: str, case: str) -> None:
        change = self.changes.setdefault(kind, {}).setdefault((backend, detail), Change(example=case))
        change.count += 1
        change.example = min(change.example, case, key=lambda case_id: (len(case_id), case_id))


def _outcome(row: Row) -> _Outcome:
    cause = cause_of(row) if row["status"] in FAILURES else ""
    grade = row["grade"] and sys.intern(row["grade"])
    return _Outcome(sys.intern(row["status"]), grade, sys.intern(cause), bool(row["known"]), row.get("abs") or 0.0)


def _rows(runs: Sequence[Run], side: str, diff: Diff) -> Iterator[Row]:
    if max(Counter(name for group in group_shards(runs) for name in group[0].info.backends).values()) > 1:
        raise InputError(f"{side} holds several runs of one backend; name one run, or the shards of one")
    for run in runs:
        counts: Counter[str] = Counter()
        for row in run.rows():
            counts[row["backend"]] += 1
            yield row
        diff.problems += [f"{side}: {problem}" for problem in run.problems(counts)]
    diff.problems += [f"{side}: {problem}" for group in group_shards(runs) for problem in missing_shards(group)]


def _change(old: _Outcome | None, new: _Outcome, row: Row) -> tuple[str, str] | None:
    passed = old is not None and old.status == "pass"
    if new.status in FAILURES:
        if old is None or old.status not in FAILURES:
            return ("New known failures" if new.known and not passed else "New failures"), new.cause
        if old.known and not new.known:
            return "New failures", f"{new.cause}; was {old.cause}"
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
        return "Worse grades", f"{mode_of(row['case'])}, {old.grade} to {new.grade}"
    # Growth at the very bottom of the bound is the noise of a changed order of operations.
    if new.error > 2 * old.error and (row.get("share") or 0) >= 0.1:
        return "Error growth", f"{mode_of(row['case'])}, more than doubled"
    return None


def _versions(runs: Sequence[Run]) -> dict[str, str]:
    found: dict[str, set[str]] = {}
    for info in (run.info for run in runs):
        devices = {f"{name}'s device": device for name, device in info.devices.items()}
        for name, value in (info.environment | info.versions | devices).items():
            found.setdefault(name, set()).add(value)
    return {name: " and ".join(sorted(values)) for name, values in found.items()}


def compare_runs(old: Sequence[Run], new: Sequence[Run]) -> Diff:
    for setting in ("strict", "against"):
        if len(values := {str(getattr(run.info, setting)) for run in (*old, *new)}) > 1:
            raise InputError(f"these runs cannot be compared: --{setting} differs ({' and '.join(sorted(values))})")
    diff = Diff()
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
        if change := _change(outcome, _outcome(row), row):
            diff.add(change[0], row["backend"], change[1], row["case"])
    for backend, outcomes in earlier.items():
        for case_id, outcome in outcomes.items():
            if outcome.status == "pass":
                diff.add("Passes that went missing", backend, mode_of(case_id), case_id)
            elif outcome.status in FAILURES:
                diff.add("Failures that are no longer run", backend, outcome.cause, case_id)
    return diff
