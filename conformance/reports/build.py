"""From runs to the report's data, which every format presents. It is also the JSON format."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import ROUND_CEILING, Context, Decimal
from typing import Any, TypeVar

import numpy as np

from conformance.reports.features import SECTIONS, SIZE_RANGES, Feature, Profile
from conformance.reports.tally import OUTCOMES, Cases, Column, Extremes
from conformance.runs.folder import Run, group_shards, missing_shards
from conformance.verdicts.rows import FAILURES
from reference.names import FLOATS

FORMAT = 1
Report = dict[str, Any]
Key = TypeVar("Key", bound=Hashable)
STATES = {
    "conforms": "✓",
    "conforms with ties or loosely": "≈",
    "fails in part": "◐",
    "fails": "✗",
    "unsupported": "∅",
    "not run": "·",
}
_PASSES, _FAILS = ("tight", "tie", "loose"), ("failed", "known")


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

    problems, statuses = [], {}
    for run, own in reversed(list(zip(runs, of_run, strict=True))):
        seen: Counter[tuple[str, str]] = Counter()
        for row in run.rows():
            own[row["backend"]].add(row, run)
            seen[row["backend"], row["status"]] += 1
        for picture in run.pictures():
            own[picture["backend"]].add_picture(picture)
        statuses[run.path] = seen
        problems += run.problems({name: sum(n for (b, _), n in seen.items() if b == name) for name in own})
    for run, own in zip(runs, of_run, strict=True):
        for name, column in own.items():
            if sum(n for (b, _), n in statuses[run.path].items() if b == name) < run.info.cases:
                column.add_not_run(run.case_ids())
    nights = group_shards(runs)
    problems += [problem for night in nights for problem in missing_shards(night)] if whole_runs else []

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
        "problems": problems,
        "stale": _stale(runs),
        "backends": list(map(_backend, listed)),
        "compatibility": _compatibility(listed, cases, causes),
        "causes": causes,
        "tolerance": [row for number, column in enumerate(listed) for row in _tolerance(number, column, cases)],
        "suggested": [row for number, column in enumerate(listed) for row in _suggested(number, column, cases)],
        "growth": [row for number, column in enumerate(listed) for row in _growth(number, column, cases)],
        "agreement": _agreement(listed, len(cases)),
        "trend": _trend(nights, statuses),
    }


def _stale(runs: Sequence[Run]) -> list[str]:
    return sorted({name for run in runs for name in run.info.stale} - {name for run in runs for name in run.info.known})


def _backend(column: Column) -> dict[str, Any]:
    notes = ["emulated"] * column.emulated + ["strict"] * column.strict
    notes += [f"against {column.against}"] * bool(column.against)
    totals = column.totals()
    return {
        "name": column.name,
        "label": column.name + (f" ({', '.join(notes)})" if notes else ""),
        "version": column.version,
        "device": column.device,
        "emulated": column.emulated,
        **{outcome: totals[outcome] for outcome in OUTCOMES},
    }


def state_of(counts: dict[str, int]) -> str:
    passed, failed = sum(counts[outcome] for outcome in _PASSES), sum(counts[outcome] for outcome in _FAILS)
    if failed:
        return "fails in part" if passed else "fails"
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
            "explanation": cause.explanation,
            "detail": cause.detail,
            "count": cause.count,
            "groups": sorted(filter(None, cause.groups))[:8],
            "case": cause.smallest[1],
            "command": column.command(cause.smallest[1]),
            "picture": picture,
        }


def _compatibility(columns: list[Column], cases: Cases, causes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    cells: dict[Feature, list[Counter[str]]] = defaultdict(lambda: [Counter() for _ in columns])
    for number, column in enumerate(columns):
        for (profile, outcome), count in column.counts.items():
            for feature in cases.profiles[profile].features:
                cells[feature][number][outcome] += count
    numbered = {(cause["backend"], cause["title"]): index for index, cause in enumerate(causes)}

    def cell(feature: Feature, number: int) -> dict[str, Any]:
        column, counts = columns[number], {outcome: cells[feature][number][outcome] for outcome in OUTCOMES}
        shares = [
            (title, cause.by_feature[feature]) for title, cause in column.causes.items() if feature in cause.by_feature
        ]
        return {
            "state": state_of(counts),
            **counts,
            "causes": [
                {"cause": numbered[number, title], "count": count, "command": column.command(smallest[1])}
                for title, (count, smallest) in sorted(shares, key=lambda share: -share[1][0])
            ],
        }

    return [
        {
            "section": SECTIONS[feature.section],
            "feature": feature.name,
            "cells": [cell(feature, n) for n in range(len(columns))],
        }
        for feature in sorted(cells)
    ]


def _grouped(column: Column, cases: Cases, key: Callable[[Profile, str], Key | None]) -> dict[Key, Extremes]:
    groups: dict[Key, Extremes] = defaultdict(Extremes)
    for (profile, outcome), part in column.extremes.items():
        if (name := key(cases.profiles[profile], outcome)) is not None:
            groups[name].merge(part.count, part.largest, part.worst)
    return dict(sorted(groups.items(), key=lambda item: item[0]))  # type: ignore[arg-type, return-value]


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _tolerance(number: int, column: Column, cases: Cases) -> Iterator[dict[str, Any]]:
    def key(profile: Profile, outcome: str) -> tuple[str, str, str, bool]:
        return profile.mode, profile.dtype, profile.direction, outcome in _FAILS

    comparable = _grouped(column, cases, lambda profile, outcome: key(profile, outcome) if profile.within_one else None)
    for (mode, dtype, direction, failing), extremes in _grouped(column, cases, key).items():
        yield {
            "backend": number,
            "mode": mode,
            "dtype": dtype,
            "direction": direction,
            "result": "fail" if failing else "pass",
            "cases": extremes.count,
            "abs": _finite(comparable.get((mode, dtype, direction, failing), extremes)["abs"]),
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
        plotted = profile.plain and profile.direction == "forward" and profile.mode in ("linear", "cubic")
        return (
            (profile.mode, profile.dtype, profile.length_step, outcome in _FAILS)
            if plotted and profile.dtype in FLOATS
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


def _trend(nights: list[list[Run]], statuses: dict[Any, Counter[tuple[str, str]]]) -> list[dict[str, Any]]:
    series: dict[tuple[object, ...], list[dict[str, Any]]] = defaultdict(list)
    for night in nights:
        info, seen = night[0].info, sum((statuses[run.path] for run in night), Counter())
        for name, backend in info.backends.items():
            point = {
                "started": info.started,
                "version": info.versions.get(name, ""),
                "passed": seen[name, "pass"],
                "failed": sum(seen[name, status] for status in FAILURES),
                "complete": all(run.info.finished for run in night) and not missing_shards(night),
            }
            series[name + " (emulated)" * backend.emulated, info.devices.get(name), info.strict, info.against].append(
                point
            )
    return [{"backend": key[0], "nights": points} for key, points in series.items() if len(points) > 1]
