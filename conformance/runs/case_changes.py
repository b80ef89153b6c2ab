"""How the result of one case on one backend changed from one run to another."""

import math
import sys
from enum import Enum, auto
from typing import NamedTuple

from conformance.hosts.answers import Status
from conformance.verdicts.rows import FAILURES, Grade, Row, cause_of, variety_of


class ChangeKind(Enum):
    """In the order in which a diff lists them."""

    NEW_FAILURE = auto()
    PASS_UNSUPPORTED = auto()
    PASS_MISSING = auto()
    WORSE_GRADE = auto()
    FAILURE_NOW_FATAL = auto()
    ERROR_GROWTH = auto()
    FAILURE_CHANGED = auto()
    NEW_KNOWN_FAILURE = auto()
    FAILURE_NOT_RUN = auto()
    FIX = auto()


REGRESSIONS = (
    ChangeKind.NEW_FAILURE,
    ChangeKind.PASS_UNSUPPORTED,
    ChangeKind.PASS_MISSING,
    ChangeKind.WORSE_GRADE,
    ChangeKind.FAILURE_NOW_FATAL,
)
_LESSER_GRADES = (Grade.TIE, Grade.LOOSE)  # neither is worse than the other
_FATAL = (Status.CRASH, Status.TIMEOUT)
_DOUBLED = 2
_GROWTH_OF_A_FAILURE = 1.1
# In a pass, less than a doubling, or growth below this share of the bound, is noise from another order of operations.
_SHARE_OF_NOISE = 0.1


class Change(NamedTuple):
    kind: ChangeKind
    detail: str


class Snapshot(NamedTuple):
    """What a diff keeps of a row."""

    status: str
    grade: str | None
    cause: str
    known: bool
    error: float | None  # None where there were no values to measure
    wrong: int


def snapshot_of(row: Row) -> Snapshot:
    """Its texts are interned, since a diff holds all the old run's snapshots at once."""
    status = sys.intern(row["status"])
    grade = sys.intern(row["grade"]) if row["grade"] else None
    cause = sys.intern(cause_of(row)) if status in FAILURES else ""
    error = None
    if "abs" in row:
        error = math.inf if row["abs"] is None else row["abs"]
    return Snapshot(status, grade, cause, bool(row["known"]), error, row.get("wrong", 0))


def changes_of(old: Snapshot | None, row: Row) -> list[Change]:
    """`old` is None for a case that only the new run has."""
    new = snapshot_of(row)
    if old is None:
        return [_first_failure(new)] if new.status in FAILURES else []
    if old.status == Status.PASS:
        change = _change_of_a_pass(old, new, row)
        return [change] if change else []
    if old.status in FAILURES:
        return _changes_of_a_failure(old, new, row)
    if new.status in FAILURES:
        return [_first_failure(new)]
    return []


def change_of_missing(old: Snapshot, case_id: str) -> Change | None:
    """For a case that only the old run has."""
    if old.status == Status.PASS:
        return Change(ChangeKind.PASS_MISSING, variety_of(case_id))
    if old.status in FAILURES:
        return Change(ChangeKind.FAILURE_NOT_RUN, old.cause)
    return None


def _first_failure(new: Snapshot) -> Change:
    """Of a case that did not run before."""
    return Change(ChangeKind.NEW_KNOWN_FAILURE if new.known else ChangeKind.NEW_FAILURE, new.cause)


def _change_of_a_pass(old: Snapshot, new: Snapshot, row: Row) -> Change | None:
    if new.status in FAILURES:  # a regression even if an entry excuses it
        return Change(ChangeKind.NEW_FAILURE, new.cause)
    if new.status == Status.UNSUPPORTED:
        return Change(ChangeKind.PASS_UNSUPPORTED, row.get("message", ""))
    if new.grade in _LESSER_GRADES and old.grade not in _LESSER_GRADES:
        return Change(ChangeKind.WORSE_GRADE, f"{variety_of(row['case'])}, {old.grade} to {new.grade}")
    if old.error is not None and new.error is not None and new.error > _DOUBLED * old.error:
        share = row.get("share")
        if share is None or share >= _SHARE_OF_NOISE:
            return _error_growth(row, "more than doubled")
    return None


def _changes_of_a_failure(old: Snapshot, new: Snapshot, row: Row) -> list[Change]:
    if new.status not in FAILURES:
        kind = ChangeKind.FIX if new.status == Status.PASS else ChangeKind.FAILURE_NOT_RUN
        return [Change(kind, old.cause)]
    if old.known and not new.known:
        return [Change(ChangeKind.NEW_FAILURE, f"{new.cause}; was {old.cause}")]
    if new.status in _FATAL and old.status not in _FATAL:
        return [Change(ChangeKind.FAILURE_NOW_FATAL, f"{old.status} to {new.status}")]
    changes = []
    if old.status != new.status:
        changes.append(Change(ChangeKind.FAILURE_CHANGED, f"{old.status} to {new.status}"))
    if growth := _growth_of_a_failure(old, new):
        changes.append(_error_growth(row, growth))
    return changes


def _growth_of_a_failure(old: Snapshot, new: Snapshot) -> str | None:
    if old.error is None:
        return None
    if new.error is None:
        return "a failure has no values to measure any more"
    if math.isinf(new.error) and not math.isinf(old.error):
        return "a failure's error is no longer finite"
    if new.error > _DOUBLED * old.error:
        return "a failure's error more than doubled"
    if new.error > _GROWTH_OF_A_FAILURE * old.error:
        return "a failure's error grew"
    if old.wrong and new.wrong > _DOUBLED * old.wrong:
        return "a failure has more than twice as many wrong elements"
    return None


def _error_growth(row: Row, how: str) -> Change:
    return Change(ChangeKind.ERROR_GROWTH, f"{variety_of(row['case'])}, {how}")
