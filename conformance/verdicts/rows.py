"""A result row. docs/runs.md describes each key."""

import contextlib
import re
from typing import Required, TypedDict

from conformance.cases.ids import mode_of
from conformance.verdicts.diagnoses import Diagnosis, DiagnosisRecord

STATUSES = ("pass", "fail", "unsupported", "error", "crash", "timeout")
FAILURES = ("fail", "error", "crash", "timeout")
KINDS = ("values", "shape", "type", "unwritten", "input changed", "accepted")
# The kinds of fault that a diagnosis can name. docs/reproducing.md describes them.
FAULTS = (
    *("copy", "scale", "antialias", "coordinates", "rounding", "coefficient", "edge", "mode", "convention"),
    *("narrow-coordinates", "narrow-arithmetic", "quantised", "layout", "range", "gain", "accumulation"),
    *("unwritten", "spread", "location", "transpose", "size", "type", "input", "truncation", "tie", "difference"),
)
# Faults whose diagnosis fixes the whole output, so that two backends with the same one agree.
FIX_THE_OUTPUT = ("copy", "scale", "antialias", "coordinates", "rounding", "coefficient", "edge", "mode")
MESSAGE_LIMIT = 2400


class Figures(TypedDict, total=False):
    """The largest errors of one case. None stands for an error that is not finite."""

    abs: float | None
    rel: float | None
    ulp: float | None
    share: float | None
    atol: float | None
    bound: float | None


class Row(Figures, total=False):
    case: Required[str]
    backend: Required[str]
    status: Required[str]
    grade: Required[str | None]
    known: Required[str | None]
    kind: Required[str | None]
    message: str
    group: str
    fault: str
    diagnosis: str
    diagnosis_data: DiagnosisRecord
    digest: str
    wrong: int
    probe_death: str  # how the backend died during a further call that a diagnosis made


def new_row(case: str, backend: str, status: str, kind: str | None = None, message: str = "") -> Row:
    row = Row(case=case, backend=backend, status=status, grade=None, known=None, kind=kind)
    if message:
        row["message"] = message[:MESSAGE_LIMIT].encode(errors="replace").decode()
    return row


def unexpected(row: Row) -> bool:
    return row["status"] in FAILURES and not row["known"]


def _diagnosis_title(row: Row) -> str:
    """Made from the row's data, so that a change of wording between versions does not split a group."""
    with contextlib.suppress(KeyError, ValueError, TypeError):
        return Diagnosis.from_record(row["diagnosis_data"]).title
    # The first release stored only a text, with its details in parentheses. A later one may know other changes.
    return row["diagnosis"].partition(" (")[0]


def departure_of(row: Row) -> str | None:
    """What is equal for two backends that depart from the reference in the same way on one case."""
    if row.get("fault") in FIX_THE_OUTPUT and "sides" not in row.get("diagnosis_data", {}):
        return _diagnosis_title(row)
    return row.get("digest")


def cause_of(row: Row) -> str:
    """What the failures of one group have in common."""
    if row["known"]:
        return row["known"]
    if "diagnosis" in row:
        return _diagnosis_title(row)
    if row["status"] != "fail":
        return f"{row['status']}: " + re.sub(r"\b\d+\b", "#", row.get("message", "").partition("\n")[0][:160])
    if row["kind"] == "accepted":
        return "an illegal call is accepted"
    direction = "backward" if "-backward" in row["case"] else "forward"
    return f"{row['kind']} ({mode_of(row['case'])}, {direction}), not diagnosed"
