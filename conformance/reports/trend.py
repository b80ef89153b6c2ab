"""Each backend's results from night to night, and what `diff` says of each night."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from conformance.hosts.device_kinds import backend_label
from conformance.reports.changes import HEADINGS
from conformance.reports.outcomes import FAILING, PASSING
from conformance.reports.schema import ChangedGroup, NightChanges, Outcome, Trend, TrendPoint
from conformance.runs.case_changes import REGRESSIONS, ChangeKind
from conformance.runs.diff import Diff, compare_runs
from conformance.runs.nights import Night

RunOutcomes = Counter[tuple[str, Outcome]]  # by backend and outcome

_NEWLY_FAILING = (ChangeKind.NEW_FAILURE, ChangeKind.NEW_KNOWN_FAILURE)
_LOST = (ChangeKind.PASS_UNSUPPORTED, ChangeKind.PASS_MISSING, ChangeKind.FAILURE_NOT_RUN)


class _Series(NamedTuple):
    """What the points of one line have in common. The version may change."""

    label: str
    device: str | None
    strict: bool
    against: str | None


def trends(nights: Sequence[Night], outcomes_by_run: Mapping[Path, RunOutcomes]) -> list[Trend]:
    points_of: dict[_Series, list[TrendPoint]] = defaultdict(list)
    nights_of: dict[_Series, list[Night]] = defaultdict(list)
    diff_of = cache(lambda old, new: compare_runs(old.runs, new.runs))  # one serves all the backends of two nights
    for night in nights:
        info = night.info
        outcomes = sum((outcomes_by_run[run.path] for run in night.runs), RunOutcomes())
        complete = night.standing().complete
        for name, backend in info.backends.items():
            series = _Series(
                backend_label(name, backend.device_kind), info.devices.get(name), info.strict, info.against
            )
            before = _night_to_compare(night, nights_of[series])
            documented = outcomes[name, Outcome.DOCUMENTED]
            point = TrendPoint(
                started=info.started,
                version=info.versions.get(name, ""),
                passed=sum(outcomes[name, outcome] for outcome in PASSING),
                failed=sum(outcomes[name, outcome] for outcome in FAILING) + documented,
                documented=documented,
                complete=complete,
                changes=_changes(name, before, night, diff_of(before, night)) if before else None,
            )
            nights_of[series].append(night)
            points_of[series].append(point)
    return [Trend(backend=series.label, nights=points) for series, points in points_of.items() if len(points) > 1]


def _night_to_compare(night: Night, earlier: Sequence[Night]) -> Night | None:
    """The last with the same cases, since a folder may hold the runs of several suites. Otherwise the last."""
    alike = [other for other in earlier if other.info.selection == night.info.selection]
    return (alike or earlier)[-1] if earlier else None


def _changes(backend: str, before: Night, night: Night, diff: Diff) -> NightChanges:
    groups = []
    totals: Counter[ChangeKind] = Counter()
    for kind in ChangeKind:
        for group, cases in sorted(diff.changes.get(kind, {}).items(), key=lambda item: (-item[1].count, item[0])):
            if group.backend == backend:
                totals[kind] += cases.count
                groups.append(
                    ChangedGroup(kind=HEADINGS[kind], cause=group.detail, count=cases.count, case=cases.example)
                )
    incomplete = [name for name, side in (("The earlier", before), ("This", night)) if not side.standing().complete]
    warnings = [f"{name} night is incomplete." for name in incomplete]
    if diff.only_old[backend] or diff.only_new[backend]:
        warnings.append(
            f"The cases differ: {diff.only_old[backend]:,} have a result only on the earlier night, "
            f"and {diff.only_new[backend]:,} only on this one."
        )
    return NightChanges(
        since=before.info.started,
        newly_failing=sum(totals[kind] for kind in _NEWLY_FAILING),
        fixed=totals[ChangeKind.FIX],
        lost=sum(totals[kind] for kind in _LOST),
        regressed=bool(incomplete) or any(totals[kind] for kind in REGRESSIONS),
        warnings=warnings,
        groups=groups,
    )
