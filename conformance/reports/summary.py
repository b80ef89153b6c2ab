"""What a run prints when it ends: one screen."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from conformance.reports.build import Report
from conformance.reports.text import printable, terminal_table
from conformance.reports.wording import STALE, cause_label, disjoint_counts, split_causes
from conformance.verdicts.standing import Standing

_CAUSES_SHOWN, _DIFFERENCES_SHOWN = 8, 3
_HEADINGS = {
    "tight": "tight",
    "tie": "tie",
    "loose": "loose",
    "documented": "documented",
    "failed": "unexpected",
    "known": "known",
    "unsupported": "unsupported",
    "not_run": "not run",
}


def summary(report: Report) -> Iterator[str]:
    backends = report["backends"]
    failures, differences = split_causes(report["causes"])
    keys = [key for key in _HEADINGS if differences or key != "documented"]
    yield terminal_table(
        ("backend", "version", *map(_HEADINGS.__getitem__, keys)),
        (
            (backend["label"], backend["version"], *map(disjoint_counts(backend).__getitem__, keys))
            for backend in backends
        ),
    )
    yield from _causes(report, "Failures by cause", failures, _CAUSES_SHOWN)
    yield from _causes(report, "Documented differences", differences, _DIFFERENCES_SHOWN)
    if report["stale"]:
        yield printable(f"{STALE}: {', '.join(report['stale'])}")


def _causes(report: Report, heading: str, causes: list[dict[str, Any]], most: int) -> Iterator[str]:
    # Unexpected causes first, and of the known ones each backend's largest before any backend's second.
    turns: Counter[int] = Counter()

    def rank(cause: dict[str, Any]) -> tuple[bool, int, int]:
        turns[cause["backend"]] += 1
        return cause["known"], turns[cause["backend"]], -cause["count"]

    ranked = sorted(causes, key=rank)
    if ranked:
        yield f"\n{heading}:"
    for cause in ranked[:most]:
        backend = report["backends"][cause["backend"]]["label"]
        label = cause_label(cause) if cause["known"] else "UNEXPECTED"
        yield printable(f"  {backend}: {cause['title']} [{label}, {cause['count']:,}]")
        if cause["probe_death"]:
            yield printable(
                f"    It died in a further call made for the diagnosis: {cause['probe_death'].splitlines()[0]}"
            )
        yield printable(f"    {cause['command']}")
    if hidden := ranked[most:]:
        unexpected = sum(not cause["known"] for cause in hidden)
        yield f"  and {len(hidden)} more in the report, {unexpected} of them unexpected"


def conclusion(standing: Standing) -> list[str]:
    """Each problem, and last the verdict."""
    if standing.unexpected:
        verdict = f"Unexpected failures: {standing.unexpected:,}."
    else:
        verdict = "Nothing unexpected." if standing.green else "Not a pass."
    return [*(f"Problem: {problem}" for problem in standing.problems), verdict]
