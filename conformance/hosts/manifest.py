"""The list of an export's cases."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from conformance.cases.model import Case
from conformance.errors import InputError, first_fault
from conformance.hosts.base import Purpose

FORMAT = 1
MANIFEST = "manifest.json"
FOLDER_SUFFIXES = {Purpose.ORDINARY: "", Purpose.PROBE: "-probe", Purpose.CONTROL: "-control"}


class Entry(BaseModel):
    case: str
    group: str
    folder: Annotated[str, Field(pattern=r"^(\w[\w=.-]*)?$")]
    unsupported: str | None = None  # why the export's form cannot express the case
    control: str | None = None  # the id of an illegal call's control; exports of release 0.1 have none


class _Manifest(BaseModel):
    format: Annotated[int, Field(le=FORMAT)]
    cases: Annotated[list[Entry], Field(min_length=1)]


def write_manifest(folder: Path, entries: Sequence[Entry]) -> None:
    content = {"format": FORMAT, "cases": [entry.model_dump(exclude_none=True) for entry in entries]}
    (folder / MANIFEST).write_text(json.dumps(content, indent=1) + "\n", "utf-8")


def read_manifest(folder: Path) -> list[Entry]:
    path = folder / MANIFEST
    try:
        entries = _Manifest.model_validate_json(path.read_bytes()).cases
    except OSError as error:
        raise InputError(f"{folder} is not a finished export: {MANIFEST}: {error.strerror}") from None
    except ValidationError as error:
        raise InputError(f"{path} cannot be read: {first_fault(error)}") from None

    for entry in entries:
        entry.case = Case.parse(entry.case).id
        if not entry.folder and entry.unsupported is None:
            raise InputError(f"{path} gives no folder for {entry.case}")
    for what, names in (("case", [one.case for one in entries]), ("folder", [one.folder for one in entries])):
        if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
            raise InputError(f"{path} lists the {what} {repeated[0]} more than once")
    return entries


def unlisted_folders(folder: Path, entries: Sequence[Entry]) -> list[str]:
    """Folders that hold a call of which the manifest does not know."""
    listed = {entry.folder + suffix for entry in entries for suffix in FOLDER_SUFFIXES.values()}
    others = (path for path in folder.iterdir() if path.name not in listed)
    return sorted(path.name for path in others if (path / "case.json").is_file() or (path / "model.onnx").is_file())
