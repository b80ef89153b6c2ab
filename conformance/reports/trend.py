"""Each backend's passes and failures from night to night."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from conformance.hosts.device_kinds import backend_label
from conformance.reports.outcomes import FAILING, PASSING
from conformance.reports.schema import Outcome, Trend, TrendPoint
from conformance.runs.nights import Night

RunOutcomes = Counter[tuple[str, Outcome]]  # by backend and outcome


class _Series(NamedTuple):
    """What the points of one line have in common. The version may change."""

    label: str
    device: str | None
    strict: bool
    against: str | None


def trends(nights: Sequence[Night], outcomes_by_run: Mapping[Path, RunOutcomes]) -> list[Trend]:
    points_of: dict[_Series, list[TrendPoint]] = defaultdict(list)
    for night in nights:
        info = night.info
        outcomes = sum((outcomes_by_run[run.path] for run in night.runs), RunOutcomes())
        complete = night.standing().complete
        for name, backend in info.backends.items():
            documented = outcomes[name, Outcome.DOCUMENTED]
            point = TrendPoint(
                started=info.started,
                version=info.versions.get(name, ""),
                passed=sum(outcomes[name, outcome] for outcome in PASSING),
                failed=sum(outcomes[name, outcome] for outcome in FAILING) + documented,
                documented=documented,
                complete=complete,
            )
            series = _Series(
                backend_label(name, backend.device_kind), info.devices.get(name), info.strict, info.against
            )
            points_of[series].append(point)
    return [Trend(backend=series.label, nights=points) for series, points in points_of.items() if len(points) > 1]
