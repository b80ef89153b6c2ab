"""What every format says about causes. A documented difference is never called a failure."""

from collections.abc import Iterable
from typing import Any

from conformance.operators.registry import OPERATOR_NAMES
from conformance.reports.tally import OUTCOMES

Cause = dict[str, Any]
STALE = "Stale known failures, whose cases ran and did not fail"


def split_causes(causes: Iterable[Cause]) -> tuple[list[Cause], list[Cause]]:
    """The failures, and the documented differences."""
    failures: list[Cause] = []
    differences: list[Cause] = []
    for cause in causes:
        (differences if cause["class"] == "documented" else failures).append(cause)
    return failures, differences


def cause_label(cause: Cause) -> str:
    if not cause["known"]:
        return "unexpected"
    if cause["class"] == "documented":
        return "documented"
    return f"known {cause['class']}".strip()


def disjoint_counts(record: dict[str, Any]) -> dict[str, int]:
    """The counts of a backend or a cell, with each case in exactly one."""
    return {outcome: record[outcome] for outcome in OUTCOMES} | {"known": record["known"] - record["documented"]}


def report_title() -> str:
    *others, last = OPERATOR_NAMES
    return f"{', '.join(others)} and {last} conformance".capitalize()
