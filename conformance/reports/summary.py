"""What a run prints when it ends: one screen."""

from collections.abc import Iterator
from typing import Any

from conformance.reports.build import Report
from conformance.reports.text import printable, terminal_table

_CAUSES_SHOWN = 8


def summary(report: Report) -> Iterator[str]:
    backends = report["backends"]
    yield terminal_table(
        ("backend", "version", "pass", "tie", "loose", "unexpected", "known", "unsupported", "not run"),
        (
            (
                b["label"],
                b["version"],
                b["tight"] + b["tie"] + b["loose"],
                b["tie"],
                b["loose"],
                b["failed"],
                b["known"],
                b["unsupported"],
                b["not_run"],
            )
            for b in backends
        ),
    )
    # Unexpected causes first, and of the known ones each backend's largest before any backend's second.
    turn: dict[int, int] = {}
    ranked: list[tuple[tuple[bool, int, int], int, dict[str, Any]]] = []
    for cause in report["causes"]:
        turn[cause["backend"]] = turn.get(cause["backend"], 0) + 1
        ranked.append(((cause["known"], turn[cause["backend"]], -cause["count"]), len(ranked), cause))
    if ranked:
        yield "\nFailures by cause:"
    for *_, cause in sorted(ranked)[:_CAUSES_SHOWN]:
        standing = "known" if cause["known"] else "UNEXPECTED"
        yield printable(f"  {backends[cause['backend']]['label']}: {cause['title']} [{standing}, {cause['count']:,}]")
        yield printable(f"    {cause['command']}")
    if hidden := [cause for *_, cause in sorted(ranked)[_CAUSES_SHOWN:]]:
        unexpected = sum(not cause["known"] for cause in hidden)
        yield f"  and {len(hidden)} more in the report, {unexpected} of them unexpected"
    if report["stale"]:
        yield printable(f"Stale known failures, whose cases ran and did not fail: {', '.join(report['stale'])}")
