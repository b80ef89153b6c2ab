"""What every format says in the same words. A documented difference is never called a failure."""

import shlex
from collections.abc import Iterable

from conformance.known.entries import FaultClass
from conformance.operators.registry import OPERATOR_NAMES
from conformance.reports.schema import Cause, State
from conformance.runs.folder import Run

STALE = "Stale known failures, whose cases ran and did not fail"
PROBE_DEATH = "It died in a further call made for the diagnosis"
SYMBOLS = {
    State.CONFORMS: "✓",
    State.CONFORMS_LOOSELY: "≈",
    State.DIFFERS: "≠",
    State.FAILS_IN_PART: "◐",
    State.FAILS: "✗",
    State.UNSUPPORTED: "∅",
    State.NOT_RUN: "·",
}


def report_title() -> str:
    *others, last = OPERATOR_NAMES
    return f"{', '.join(others)} and {last} conformance".capitalize()


def failures_among(causes: Iterable[Cause]) -> list[Cause]:
    return [cause for cause in causes if cause["class"] != FaultClass.DOCUMENTED]


def differences_among(causes: Iterable[Cause]) -> list[Cause]:
    return [cause for cause in causes if cause["class"] == FaultClass.DOCUMENTED]


def cause_label(cause: Cause) -> str:
    if not cause["known"]:
        return "unexpected"
    if cause["class"] == FaultClass.DOCUMENTED:
        return "documented"
    return f"known {cause['class']}".strip()


def repro_command(case_id: str, backend_argument: str, against: str | None, strict: bool) -> str:
    words = ["conformance", "repro", case_id, "-b", backend_argument]
    if against:
        words += ["--against", against]
    if strict:
        words.append("--strict")
    return shlex.join(words)


def repro_command_in(run: Run, backend: str, case_id: str) -> str:
    return repro_command(case_id, run.info.backends[backend].argument, run.info.against, run.info.strict)
