"""The lines of results.jsonl and pictures.jsonl, checked as they are read."""

import sys
from collections.abc import Collection
from typing import Annotated, Any

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from conformance.errors import InputError
from conformance.verdicts.rows import STATUSES, Figures, Row

Picture = dict[str, Any]
_Plane = Annotated[list[Annotated[list[FiniteFloat | None], Field(min_length=1)]], Field(min_length=1)]

_GRADES = ("tight", "tie", "loose")
_ROW_DEFAULTS = {"grade": None, "known": None, "kind": None}
_FIGURES = frozenset(Figures.__annotations__)
# Checked by hand, since a report reads a million rows. A key that is not listed here is left as it is.
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("case", "backend", "status", "message", "group"), (str,)),
    **dict.fromkeys(("fault", "diagnosis", "digest", "probe_death"), (str,)),
    **dict.fromkeys(_ROW_DEFAULTS, (str, type(None))),
    **dict.fromkeys(_FIGURES, (float, int, type(None))),
    "wrong": (int,),
    "diagnosis_data": (dict,),
}


class _Picture(BaseModel):
    backend: str
    cause: str
    case: str
    rank: tuple[bool, int]
    expected: _Plane
    seen: _Plane
    error: _Plane


def first_fault(error: ValidationError) -> str:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return f"{place}: {first['msg']}" if place else first["msg"]


def read_row(record: Any, backends: Collection[str]) -> Row:
    if not isinstance(record, dict) or "case" not in record:
        raise InputError("it names no case")
    for key, value in record.items():
        if key in _TYPES and type(value) not in _TYPES[key]:
            raise InputError(f"`{key}` cannot be {str(value)[:40]!r}")
        if value and key in _FIGURES and not 0 < value <= sys.float_info.max:
            if value != float("inf"):
                raise InputError(f"`{key}` cannot be {str(value)[:40]}")
            record[key] = None  # rounding to four digits can overflow
    if record.get("backend") not in backends:
        raise InputError("its backend is not one of the run's")
    if record.get("status") not in STATUSES:
        raise InputError(f"its status is not one of {', '.join(STATUSES)}")
    for key, default in _ROW_DEFAULTS.items():
        record.setdefault(key, default)
    if record["grade"] not in (*_GRADES, None):
        raise InputError(f"its grade is not one of {', '.join(_GRADES)}")
    row: Row = record  # type: ignore[assignment]
    return row


def read_picture(record: Any, backends: Collection[str]) -> Picture:
    try:
        picture = _Picture.model_validate(record)
    except ValidationError as error:
        raise InputError(first_fault(error)) from None
    if picture.backend not in backends:
        raise InputError("its backend is not one of the run's")
    return picture.model_dump()
