"""The outcome of a row, and counts of outcomes."""

from collections import Counter

from conformance.hosts.answers import Status
from conformance.known.entries import FaultClass
from conformance.reports.schema import Counts, Outcome
from conformance.runs.folder import Run
from conformance.verdicts.rows import FAILURES, Grade, Row

PASSING = (Outcome.TIGHT, Outcome.TIE, Outcome.LOOSE)
FAILING = (Outcome.FAILED, Outcome.KNOWN)
_PASS = Status.PASS  # looking a member up for each row is slow before Python 3.12
_OUTCOME_OF_GRADE: dict[str | None, Outcome] = {
    Grade.TIGHT: Outcome.TIGHT,
    Grade.TIE: Outcome.TIE,
    Grade.LOOSE: Outcome.LOOSE,
    None: Outcome.LOOSE,
}


def outcome_of(row: Row, run: Run) -> Outcome:
    status = row["status"]
    if status == _PASS:
        return _OUTCOME_OF_GRADE[row["grade"]]
    if status not in FAILURES:
        return Outcome.UNSUPPORTED
    if not row["known"]:
        return Outcome.FAILED
    entry = run.info.known.get(row["known"], {})
    return Outcome.DOCUMENTED if entry.get("class") == FaultClass.DOCUMENTED else Outcome.KNOWN


def published_counts(outcomes: Counter[Outcome]) -> Counts:
    return Counts(
        tight=outcomes[Outcome.TIGHT],
        tie=outcomes[Outcome.TIE],
        loose=outcomes[Outcome.LOOSE],
        failed=outcomes[Outcome.FAILED],
        known=outcomes[Outcome.KNOWN] + outcomes[Outcome.DOCUMENTED],
        unsupported=outcomes[Outcome.UNSUPPORTED],
        not_run=outcomes[Outcome.NOT_RUN],
        documented=outcomes[Outcome.DOCUMENTED],
    )


def disjoint_counts(counts: Counts) -> dict[Outcome, int]:
    """The counts of a backend or a cell, with each case in exactly one."""
    outcomes = {outcome: counts[outcome.value] for outcome in Outcome}
    outcomes[Outcome.KNOWN] -= counts["documented"]
    return outcomes
