"""The lines of results.jsonl and pictures.jsonl, checked as they are read."""

import math
import sys
from collections.abc import Collection
from typing import Annotated, Any, cast

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from conformance.errors import InputError, first_fault
from conformance.runs.job import Picture
from conformance.verdicts.rows import STATUSES, Figures, Grade, Row

_CheckedLine = Annotated[list[FiniteFloat | None], Field(min_length=1)]
_CheckedPlane = Annotated[list[_CheckedLine], Field(min_length=1)]

_GRADES = (*Grade, None)
_LARGEST_FLOAT = sys.float_info.max
_VALUE_SHOWN = 40  # characters
_ROW_DEFAULTS = {"grade": None, "known": None, "kind": None}
_FIGURES = frozenset(Figures.__annotations__)
# Checked by hand, since a report reads a million rows.
# A key that is neither here nor a figure is left as it is.
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("case", "backend", "status", "message", "group"), (str,)),
    **dict.fromkeys(("fault", "diagnosis", "digest", "probe_death"), (str,)),
    **dict.fromkeys(("origin", "origin_reason", "written", "retry"), (str,)),
    **dict.fromkeys(_ROW_DEFAULTS, (str, type(None))),
    **dict.fromkeys(("wrong", "failed_call"), (int,)),
    "earlier": (list,),
    "diagnosis_data": (dict,),
}


class _CheckedPart(BaseModel):
    name: str
    shape: list[int]
    start: list[int]
    stop: list[int]


class _CheckedPicture(BaseModel):
    backend: str
    cause: str
    case: str
    rank: tuple[bool, int]
    expected: _CheckedPlane
    seen: _CheckedPlane
    error: _CheckedPlane
    input: _CheckedPlane | None = None
    input_part: _CheckedPart | None = None
    output_part: _CheckedPart | None = None
    worst: list[int] | None = None


def _wrong_type(key: str, value: object) -> InputError:
    return InputError(f"`{key}` cannot be {str(value)[:_VALUE_SHOWN]!r}")


def _unusual_figure(key: str, value: object) -> float | None:
    """Reads one that is not a finite float of zero or more."""
    if value is None or value == math.inf:  # rounding to four digits can overflow
        return None
    if type(value) is int and 0 <= value <= _LARGEST_FLOAT:
        return value
    if type(value) in (float, int):
        raise InputError(f"`{key}` cannot be {str(value)[:_VALUE_SHOWN]}")
    raise _wrong_type(key, value)


def read_row(record: Any, backends: Collection[str]) -> Row:
    if not isinstance(record, dict) or "case" not in record:
        raise InputError("it names no case")
    for key, value in record.items():
        if key in _FIGURES:
            if type(value) is not float or not 0 <= value <= _LARGEST_FLOAT:
                record[key] = _unusual_figure(key, value)
        elif key in _TYPES and type(value) not in _TYPES[key]:
            raise _wrong_type(key, value)
    if record.get("backend") not in backends:
        raise InputError("its backend is not one of the run's")
    if record.get("status") not in STATUSES:
        raise InputError(f"its status is not one of {', '.join(STATUSES)}")
    if "earlier" in record and not all(isinstance(case_id, str) for case_id in record["earlier"]):
        raise _wrong_type("earlier", record["earlier"])
    for key, default in _ROW_DEFAULTS.items():
        record.setdefault(key, default)
    if record["grade"] not in _GRADES:
        raise InputError(f"its grade is not one of {', '.join(Grade)}")
    row: Row = record  # type: ignore[assignment]
    return row


def read_picture(record: Any, backends: Collection[str]) -> Picture:
    try:
        picture = _CheckedPicture.model_validate(record)
    except ValidationError as error:
        raise InputError(first_fault(error)) from None
    if picture.backend not in backends:
        raise InputError("its backend is not one of the run's")
    return cast(Picture, picture.model_dump())
