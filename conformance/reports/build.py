"""From runs to the report's data, which every format presents. It is also the JSON format."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import ROUND_CEILING, Context, Decimal
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from conformance.reports.features import SIZE_RANGES, Feature, Profile, place_in_table
from conformance.reports.tally import Cases, Column, Extremes, outcome_of, published_counts
from conformance.runs.folder import Run
from conformance.runs.nights import Night, nights_of
from conformance.runs.staleness import stale_entries
from conformance.verdicts.standing import Standing
from reference.names import FLOATS

FORMAT = 1
Report = dict[str, Any]
Key = TypeVar("Key", bound=Hashable)
STATES = {
    "conforms": "✓",
    "conforms with ties or loosely": "≈",
    "differs as documented": "≠",
    "fails in part": "◐",
    "fails": "✗",
    "unsupported": "∅",
    "not run": "·",
}
_PASSES, _FAILS = ("tight", "tie", "loose"), ("failed", "known")
_RESULTS = ("pass", "documented", "fail")


def build_report(runs: Sequence[Run], cases: Cases | None = None, whole_runs: bool = True) -> Report:
    """Where several runs hold a case for one backend, version and device, the newest counts.

    `whole_runs` is false for the report of a single shard, whose fellows are not missing but elsewhere.
    """
    cases = Cases() if cases is None else cases
    columns: dict[tuple[object, ...], Column] = {}
    of_run: list[dict[str, Column]] = []
    for run in runs:
        info = run.info
        keys = {
            name: (name, info.versions.get(name), info.devices.get(name), info.strict, info.against)
            for name in info.backends
        }
        of_run.append({name: columns.setdefault(key, Column(run, name, cases)) for name, key in keys.items()})

    nights = nights_of(runs)
    night_of = {run.path: night for night in nights for run in night.runs}
    outcomes: dict[Path, Counter[tuple[str, str]]] = {}
    for run, own in reversed(list(zip(runs, of_run, strict=True))):
        seen: Counter[tuple[str, str]] = Counter()
        for row in night_of[run.path].rows(run):
            own[row["backend"]].add(row, run)
            seen[row["backend"], outcome_of(row, run)] += 1
        for picture in run.pictures():
            own[picture["backend"]].add_picture(picture)
        outcomes[run.path] = seen
    for run, own in zip(runs, of_run, strict=True):
        case_ids = run.case_ids() or []
        for name, column in own.items():
            if night_of[run.path].answered(run, name) < run.info.cases:
                column.add_not_run(case_ids, run)
    standing = sum((night.standing(alone=not whole_runs) for night in nights), Standing())

    listed = list(columns.values())
    causes = [cause for number, column in enumerate(listed) for cause in _causes(number, column)]
    return {
        "format": FORMAT,
        "runs": [
            {
                "name": run.path.name,
                "started": run.info.started,
                "cases": run.info.cases,
                "environment": run.info.environment,
            }
            for run in runs
        ],
        "cases": len(cases),
        "problems": list(standing.problems),
        "unexpected": standing.unexpected,
        "stale": stale_entries([run.info for run in runs], whole=all(night.finished for night in nights)),
        "backends": list(map(_backend, listed)),
        "compatibility": _compatibility(listed, cases, causes),
        "causes": causes,
        "tolerance": [row for number, column in enumerate(listed) for row in _tolerance(number, column, cases)],
        "suggested": [row for number, column in enumerate(listed) for row in _suggested(number, column, cases)],
        "growth": [row for number, column in enumerate(listed) for row in _growth(number, column, cases)],
        "agreement": _agreement(listed, len(cases)),
        "trend": _trend(nights, outcomes),
    }


def standing_in(report: Report) -> Standing:
    return Standing(report["unexpected"], tuple(report["problems"]))


def _backend(column: Column) -> dict[str, Any]:
    applying = {"emulated": column.emulated, "strict": column.strict, f"against {column.against}": column.against}
    notes = [note for note, applies in applying.items() if applies]
    return {
        "name": column.name,
        "label": column.name + (f" ({', '.join(notes)})" if notes else ""),
        "version": column.version,
        "device": column.device,
        "emulated": column.emulated,
        **published_counts(column.totals()),
    }


def state_of(counts: Counter[str]) -> str:
    passed, failed = sum(counts[outcome] for outcome in _PASSES), sum(counts[outcome] for outcome in _FAILS)
    if failed:
        return "fails in part" if passed or counts["documented"] else "fails"
    if counts["documented"]:
        return "differs as documented"
    if passed:
        return "conforms" if passed == counts["tight"] else "conforms with ties or loosely"
    return "unsupported" if counts["unsupported"] and not counts["not_run"] else "not run"


def _causes(number: int, column: Column) -> Iterator[dict[str, Any]]:
    for title, cause in sorted(column.causes.items(), key=lambda item: (item[1].known, -item[1].count, item[0])):
        picture = cause.picture and {key: cause.picture[key] for key in ("case", "expected", "seen", "error")}
        yield {
            "backend": number,
            "title": title,
            "known": cause.known,
            "explanation": cause.entry.get("cause", ""),
            "detail": cause.detail,
            "count": cause.count,
            "groups": sorted(filter(None, cause.groups))[:8],
            "case": cause.smallest[1],
            "command": column.command(cause.smallest[1]),
            "picture": picture,
            **{key: cause.entry.get(key, "") for key in ("class", "source", "seen_in", "hardware")},
            "probe_death": cause.probe_death,
        }


def _compatibility(columns: list[Column], cases: Cases, causes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    cells: dict[Feature, list[Counter[str]]] = defaultdict(lambda: [Counter() for _ in columns])
    for number, column in enumerate(columns):
        for (profile, outcome), count in column.counts.items():
            for feature in cases.profiles[profile].features:
                cells[feature][number][outcome] += count
    numbered = {(cause["backend"], cause["title"]): index for index, cause in enumerate(causes)}

    def cell(feature: Feature, number: int) -> dict[str, Any]:
        column, counts = columns[number], cells[feature][number]
        shares = [
            (title, cause.by_feature[feature]) for title, cause in column.causes.items() if feature in cause.by_feature
        ]
        return {
            "state": state_of(counts),
            **published_counts(counts),
            "causes": [
                {"cause": numbered[number, title], "count": count, "command": column.command(smallest[1])}
                for title, (count, smallest) in sorted(shares, key=lambda share: -share[1][0])
            ],
        }

    return [
        {
            "section": feature.section,
            "feature": feature.name,
            "cells": [cell(feature, n) for n in range(len(columns))],
        }
        for feature in sorted(cells, key=place_in_table)
    ]


def _grouped(column: Column, cases: Cases, key: Callable[[Profile, str], Key | None]) -> dict[Key, Extremes]:
    groups: dict[Key, Extremes] = defaultdict(Extremes)
    for (profile, outcome), part in column.extremes.items():
        if (name := key(cases.profiles[profile], outcome)) is not None:
            groups[name].merge(part.count, part.largest, part.worst)
    return dict(sorted(groups.items(), key=lambda item: item[0]))  # type: ignore[arg-type, return-value]


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _result(outcome: str) -> str:
    if outcome in _FAILS:
        return "fail"
    return "documented" if outcome == "documented" else "pass"


def _tolerance(number: int, column: Column, cases: Cases) -> Iterator[dict[str, Any]]:
    def key(profile: Profile, outcome: str) -> tuple[str, str, str, int]:
        return profile.mode, profile.dtype, profile.direction, _RESULTS.index(_result(outcome))

    comparable = _grouped(column, cases, lambda profile, outcome: key(profile, outcome) if profile.within_one else None)
    for (mode, dtype, direction, result), extremes in _grouped(column, cases, key).items():
        yield {
            "backend": number,
            "mode": mode,
            "dtype": dtype,
            "direction": direction,
            "result": _RESULTS[result],
            "cases": extremes.count,
            "abs": _finite(comparable.get((mode, dtype, direction, result), extremes)["abs"]),
            # A ratio beyond this is one to a value, or a bound, of zero.
            **{name: extremes[name] if extremes[name] < 1e20 else None for name in ("rel", "ulp", "share")},
            "worst_case": extremes.worst[2],
        }


def _rounded_up(value: float) -> float | None:
    """To two digits, and past the four to which a row's figure was rounded."""
    return _finite(float(Context(prec=2, rounding=ROUND_CEILING).create_decimal(Decimal(value * 1.0005))))


def _suggested(number: int, column: Column, cases: Cases) -> Iterator[dict[str, Any]]:
    def key(profile: Profile, outcome: str) -> tuple[str, str, int] | None:
        return (
            (profile.dtype, profile.direction, profile.size_range)
            if profile.plain and outcome in ("tight", "loose")
            else None
        )

    for (dtype, direction, size_range), extremes in _grouped(column, cases, key).items():
        is_float = dtype in FLOATS
        yield {
            "backend": number,
            "dtype": dtype,
            "direction": direction,
            "longest_axis": SIZE_RANGES[size_range][1],
            "cases": extremes.count,
            "atol": _rounded_up(extremes["atol"]) if is_float else extremes["atol"],
            "rtol": _rounded_up(2 * FLOATS[dtype].roundoff) if is_float else 0.0,
            "atol_alone": _rounded_up(extremes["abs"]) if is_float else extremes["atol"],
            "rtol_alone": _rounded_up(extremes["rel"]) if is_float else None,
        }


def _growth(number: int, column: Column, cases: Cases) -> Iterator[dict[str, Any]]:
    def key(profile: Profile, outcome: str) -> tuple[str, str, int, bool] | None:
        return (
            (profile.mode, profile.dtype, profile.length_step, outcome in _FAILS)
            if profile.plotted and profile.dtype in FLOATS and outcome != "documented"
            else None
        )

    for (mode, dtype, step, failing), extremes in _grouped(column, cases, key).items():
        yield {
            "backend": number,
            "mode": mode,
            "dtype": dtype,
            "length": round(2 ** (step / 2)),
            "failing": failing,
            "error": _finite(extremes["abs"]),
            "bound": _finite(extremes["bound"]),
        }


def _agreement(columns: list[Column], count: int) -> list[dict[str, int]]:
    """On the cases for which both gave an output: both pass with no tie, or they depart in the same way."""
    conduct = [np.pad(np.asarray(column.conduct, np.int64), (0, count - len(column.conduct))) for column in columns]
    pairs = []
    for a, b in itertools.combinations(range(len(columns)), 2):
        both = (conduct[a] & ~1 != 0) & (conduct[b] & ~1 != 0)
        pairs.append(
            {
                "a": a,
                "b": b,
                "shared": int(both.sum()),
                "agree": int((both & (conduct[a] == conduct[b])).sum()),
            }
        )
    return pairs


def _trend(nights: list[Night], outcomes: dict[Path, Counter[tuple[str, str]]]) -> list[dict[str, Any]]:
    series: dict[tuple[object, ...], list[dict[str, Any]]] = defaultdict(list)
    for night in nights:
        info, seen = night.info, sum((outcomes[run.path] for run in night.runs), Counter())
        complete = night.standing().complete
        for name, backend in info.backends.items():
            point = {
                "started": info.started,
                "version": info.versions.get(name, ""),
                "passed": sum(seen[name, outcome] for outcome in _PASSES),
                "failed": sum(seen[name, outcome] for outcome in (*_FAILS, "documented")),
                "documented": seen[name, "documented"],
                "complete": complete,
            }
            label = f"{name} (emulated)" if backend.emulated else name
            series[label, info.devices.get(name), info.strict, info.against].append(point)
    return [{"backend": key[0], "nights": points} for key, points in series.items() if len(points) > 1]
