"""What changed from one run to another."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from conformance.errors import InputError
from conformance.runs.case_changes import (
    REGRESSIONS,
    Change,
    ChangeKind,
    Snapshot,
    change_of_missing,
    changes_of,
    snapshot_of,
)
from conformance.runs.folder import Run
from conformance.runs.nights import nights_of
from conformance.verdicts.rows import Row
from conformance.verdicts.standing import shortest_id


class Group(NamedTuple):
    """What the cases in one line of a diff have in common."""

    backend: str
    detail: str


@dataclass
class ChangedCases:
    example: str
    count: int = 0


@dataclass
class Diff:
    versions: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    changes: dict[ChangeKind, dict[Group, ChangedCases]] = field(default_factory=dict)
    compared: int = 0
    # By backend, the cases that have a row on one side alone.
    only_old: Counter[str] = field(default_factory=Counter)
    only_new: Counter[str] = field(default_factory=Counter)
    fail_on_growth: bool = False

    @property
    def regressed(self) -> bool:
        if self.fail_on_growth and ChangeKind.ERROR_GROWTH in self.changes:
            return True
        return bool(self.problems) or any(kind in REGRESSIONS for kind in self.changes)

    def add(self, change: Change, backend: str, case_id: str) -> None:
        groups = self.changes.setdefault(change.kind, {})
        cases = groups.setdefault(Group(backend, change.detail), ChangedCases(case_id))
        cases.count += 1
        cases.example = shortest_id((cases.example, case_id))


def compare_runs(old: Sequence[Run], new: Sequence[Run], fail_on_growth: bool = False) -> Diff:
    _refuse_other_settings([*old, *new])
    diff = Diff(versions=_changed_versions(old, new), fail_on_growth=fail_on_growth)

    unmatched: dict[str, dict[str, Snapshot]] = defaultdict(dict)  # the old results, by backend and case
    for row in _rows(old, "OLD", diff.problems):
        unmatched[row["backend"]][sys.intern(row["case"])] = snapshot_of(row)

    for row in _rows(new, "NEW", diff.problems):
        backend, case_id = row["backend"], row["case"]
        before = unmatched[backend].pop(case_id, None)
        if before is None:
            diff.only_new[backend] += 1
        else:
            diff.compared += 1
        for change in changes_of(before, row):
            diff.add(change, backend, case_id)

    for backend, snapshots in unmatched.items():
        diff.only_old[backend] = len(snapshots)
        for case_id, before in snapshots.items():
            if missing := change_of_missing(before, case_id):
                diff.add(missing, backend, case_id)
    if not diff.compared:
        diff.problems.append(f"nothing was compared: no case of one backend is in both runs{_other_names(old, new)}")
    return diff


def _other_names(old: Sequence[Run], new: Sequence[Run]) -> str:
    before, after = (dict.fromkeys(name for run in runs for name in run.info.backends) for runs in (old, new))
    if before.keys() & after.keys():
        return ""
    return f". OLD has {', '.join(before)}, and NEW has {', '.join(after)}; to compare two backends, use run --against"


def _refuse_other_settings(runs: Sequence[Run]) -> None:
    settings = {
        "--strict": {str(run.info.strict) for run in runs},
        "--against": {str(run.info.against) for run in runs},
    }
    for option, values in settings.items():
        if len(values) > 1:
            raise InputError(f"these runs cannot be compared: {option} differs ({' and '.join(sorted(values))})")


def _rows(runs: Sequence[Run], side: str, problems: list[str]) -> Iterator[Row]:
    """Once they are read, whatever is incomplete about them is in `problems`."""
    nights = nights_of(runs)
    nights_by_backend = Counter(name for night in nights for name in night.info.backends)
    if max(nights_by_backend.values()) > 1:
        raise InputError(f"{side} holds several runs of one backend; name one run, or the shards of one")
    for night in nights:
        for run in night.runs:
            yield from night.rows(run)
        problems.extend(f"{side}: {problem}" for problem in night.standing().problems)


def _versions(runs: Sequence[Run]) -> dict[str, str]:
    found: dict[str, set[str]] = defaultdict(set)
    for run in runs:
        devices = {f"{name}'s device": device for name, device in run.info.devices.items()}
        interpreters = {f"{name}'s interpreter": backend.interpreter for name, backend in run.info.backends.items()}
        for name, value in (run.info.environment | run.info.versions | devices | interpreters).items():
            found[name].add(value)
    return {name: " and ".join(sorted(values)) for name, values in found.items()}


def _changed_versions(old: Sequence[Run], new: Sequence[Run]) -> list[str]:
    before, after = _versions(old), _versions(new)
    changed = [name for name in before if name in after and after[name] != before[name]]
    return [f"{name}: {before[name]} → {after[name]}" for name in changed]
