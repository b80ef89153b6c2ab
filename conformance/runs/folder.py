"""A run folder, read. docs/runs.md describes its files."""

import glob
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, GetPydanticSchema, ValidationError, model_validator

from conformance.errors import InputError, first_fault
from conformance.hosts.device_kinds import DeviceKind
from conformance.runs.job import Picture
from conformance.runs.records import read_picture, read_row
from conformance.verdicts.rows import Row

FORMAT = 1
INFO = "run.json"
RESULTS = "results.jsonl"
CASES = "cases.txt"
PLAN = "plan.json"
PICTURES = "pictures.jsonl"
SUPERSEDED = "superseded.jsonl"
REPORT = "report.md"
RECORDS = (INFO, RESULTS, CASES, PLAN, PICTURES, SUPERSEDED)  # what cannot be made again from the other files


class Shard(NamedTuple):
    number: int  # from 1
    total: int

    def __str__(self) -> str:
        return f"{self.number}/{self.total}"


# run.json holds a shard as a pair of numbers.
_StoredShard = Annotated[
    Shard, GetPydanticSchema(lambda _, handler: handler(tuple[int, int])), AfterValidator(Shard._make)
]


class BackendInfo(BaseModel):
    argument: str  # what follows -b
    planned: int
    emulated: bool = False
    device_kind: DeviceKind = DeviceKind.NOT_STATED
    problem: str | None = None  # why it was given up
    # These say what its rows depend on, beside its version and device. Early run folders have none of them.
    build: str = ""
    interpreter: str = ""  # the versions of Python and NumPy in its environment, where it has one
    against_interpreter: str = ""
    against_version: str = ""
    against_device: str = ""
    against_build: str = ""
    against_device_kind: DeviceKind = DeviceKind.NOT_STATED
    known_digest: str = ""
    budget: int | None = None  # where it left cases out, and otherwise 0

    @model_validator(mode="after")
    def _kind_in_an_early_folder(self) -> Self:
        if self.device_kind is DeviceKind.NOT_STATED:
            self.device_kind = DeviceKind.declared(self.emulated)
        return self


class EntryUse(BaseModel):
    """What the cases that a known entry selects have shown about it."""

    needed: bool = False
    proof: list[str] = []  # the cases that must pass before it is called stale
    passed: list[str] = []  # those of them that did


class PlanInfo(BaseModel):
    required: list[str] = []
    left_out: dict[str, list[str]] = {}  # by backend: the cases beyond its budget


class RunInfo(BaseModel):
    model_config = ConfigDict(extra="allow")

    format: int = FORMAT
    command: list[str]
    started: str
    finished: bool = False
    strict: bool = False
    against: str | None = None
    repeat: int = 1
    shard: _StoredShard | None = None
    selection: str  # a digest of all the selected cases, before sharding
    cases: int
    backends: dict[str, BackendInfo]
    versions: dict[str, str] = {}
    devices: dict[str, str] = {}
    environment: dict[str, str] = {}
    known: dict[str, dict[str, str]] = {}  # the entries that excused a row
    stale: list[str] = []
    uses: dict[str, EntryUse] = {}  # the entries of which a case ran
    require: list[str] = []
    named: bool | None = None  # whether the user chose the backends
    rules: str = ""  # a digest of the code that made and judged the calls


@dataclass(frozen=True)
class Run:
    path: Path
    info: RunInfo

    def _records(self, name: str) -> Iterator[tuple[int, Any]]:
        if not (self.path / name).exists():
            return
        with (self.path / name).open("rb") as file:
            for number, line in enumerate(file, 1):
                try:
                    if line.strip():
                        yield number, json.loads(line)
                except (ValueError, RecursionError):
                    if line.endswith(b"\n"):  # otherwise a kill cut it short, and the case counts as not run
                        raise InputError(f"{self.path / name}:{number}: this line is damaged") from None

    def rows(self) -> Iterator[Row]:
        for number, record in self._records(RESULTS):
            try:
                yield read_row(record, self.info.backends)
            except InputError as error:
                raise InputError(
                    f"{self.path / RESULTS}:{number}: this is not a result row of this run: {error}"
                ) from None

    def pictures(self) -> Iterator[Picture]:
        for number, record in self._records(PICTURES):
            try:
                yield read_picture(record, self.info.backends)
            except InputError as error:
                raise InputError(
                    f"{self.path / PICTURES}:{number}: this is not a picture of this run: {error}. "
                    "Without the line, the report lacks only that picture"
                ) from None

    def case_ids(self) -> list[str] | None:
        """None where the folder has lost its list."""
        path = self.path / CASES
        try:
            with path.open(encoding="utf-8") as file:
                # Interned, so that a report holds each id once, however many lists and rows have it.
                ids = [sys.intern(case_id) for line in file for case_id in line.split()]
        except FileNotFoundError:
            return None
        except UnicodeError:
            raise InputError(f"{path} is damaged: it is not UTF-8 text") from None
        # A kill at the very start may have cut the list short, and then no case has a row.
        if not self.info.versions and len(ids) < self.info.cases:
            return None
        listed = len(set(ids))
        if listed != self.info.cases:
            raise InputError(f"{path} is damaged: it lists {listed:,} cases, and the run has {self.info.cases:,}")
        return ids

    def plan(self) -> PlanInfo:
        """Only a run with a budget or --require has the file, and early run folders never do."""
        path = self.path / PLAN
        try:
            return PlanInfo.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            if self.info.require and self.info.versions:
                raise InputError(f"{path} is missing, and with it the cases of --require") from None
            return PlanInfo()
        except ValidationError as error:
            raise InputError(f"{path} is damaged: {first_fault(error)}") from None


def title_of(path: Path) -> str:
    """What messages call the run in this folder."""
    return f"the run {path.name}"


def open_run(path: Path) -> Run:
    try:
        record = json.loads((path / INFO).read_bytes())
        its_format = record.get("format") if isinstance(record, dict) else None
        if isinstance(its_format, int) and its_format > FORMAT:
            raise InputError(f"{path} has format {its_format}; upgrade kernel-conformance to read it")
        return Run(path, RunInfo.model_validate(record))
    except OSError as error:
        raise InputError(f"{path} is not a run folder: {INFO}: {error.strerror}") from None
    except ValidationError as error:
        raise InputError(f"{path / INFO} is damaged: {first_fault(error)}") from None
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"{path / INFO} is damaged: {error}") from None


def find_runs(arguments: Sequence[str | Path]) -> list[Run]:
    """Each argument is a run folder, a folder of them, or a pattern. The oldest run comes first."""
    folders: dict[Path, Path] = {}
    for argument in arguments:
        found = [info.parent for path in _paths_named(argument) for info in _info_files(path)]
        if not found:
            raise InputError(f"{argument} is not a run folder, and holds none")
        folders.update({folder.resolve(): folder for folder in found})
    return sorted(map(open_run, folders.values()), key=lambda run: run.info.started)


def _paths_named(argument: str | Path) -> list[Path]:
    if Path(argument).exists():
        return [Path(argument)]
    return sorted(map(Path, glob.glob(str(argument))))  # noqa: PTH207


def _info_files(path: Path) -> list[Path]:
    if (path / INFO).exists():
        return [path / INFO]
    if not path.is_dir():
        return []
    return sorted([*path.glob(f"*/{INFO}"), *path.glob(f"*/*/{INFO}")])
