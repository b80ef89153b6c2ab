"""A run folder, read: run.json, results.jsonl, cases.txt and pictures.jsonl."""

import glob
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from conformance.errors import InputError
from conformance.verdicts.rows import STATUSES, Row

FORMAT = 1
INFO, RESULTS, CASES, PICTURES, REPORT = (
    "run.json",
    "results.jsonl",
    "cases.txt",
    "pictures.jsonl",
    "report.md",
)
_ROW_DEFAULTS = {"grade": None, "known": None, "kind": None}


class BackendInfo(BaseModel):
    argument: str  # what follows -b
    planned: int
    emulated: bool = False
    problem: str | None = None  # why it was given up


class RunInfo(BaseModel):
    model_config = ConfigDict(extra="allow")

    format: int = FORMAT
    command: list[str]
    started: str
    finished: bool = False
    strict: bool = False
    against: str | None = None
    shard: tuple[int, int] | None = None
    selection: str  # a digest of all the selected cases, before sharding
    cases: int
    backends: dict[str, BackendInfo]
    versions: dict[str, str] = {}
    devices: dict[str, str] = {}
    environment: dict[str, str] = {}
    known: dict[str, dict[str, str]] = {}  # the entries that excused a row
    stale: list[str] = []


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
                except ValueError:
                    if line.endswith(b"\n"):  # otherwise a kill cut it short, and the case counts as not run
                        raise InputError(f"{self.path / name}:{number}: this line is damaged") from None

    def rows(self) -> Iterator[Row]:
        for number, row in self._records(RESULTS):
            sound = isinstance(row, dict) and row.get("status") in STATUSES and isinstance(row.get("case"), str)
            if not sound or row.get("backend") not in self.info.backends:
                raise InputError(f"{self.path / RESULTS}:{number}: this is not a result row of this run")
            yield row if "kind" in row else _ROW_DEFAULTS | row

    def pictures(self) -> Iterator[dict[str, Any]]:
        return (picture for _, picture in self._records(PICTURES))

    def case_ids(self) -> list[str]:
        return (self.path / CASES).read_text("utf-8").split() if (self.path / CASES).exists() else []

    def problems(self, rows: dict[str, int]) -> list[str]:
        """Why the run is incomplete, given the number of rows that each backend has."""
        found = []
        for name, backend in self.info.backends.items():
            missing = f"{backend.planned - rows.get(name, 0):,} of its {backend.planned:,} cases have no result"
            if backend.problem:
                found.append(f"{name} was given up, and {missing}: {backend.problem}")
            elif rows.get(name, 0) < backend.planned:
                found.append(f"the run {self.path.name} is unfinished for {name}: {missing}")
        return found or ([] if self.info.finished else [f"the run {self.path.name} is unfinished"])


def open_run(path: Path) -> Run:
    try:
        record = json.loads((path / INFO).read_bytes())
        if isinstance(record, dict) and isinstance(record.get("format"), int) and record["format"] > FORMAT:
            raise InputError(f"{path} has format {record['format']}; upgrade kernel-conformance to read it")
        return Run(path, RunInfo.model_validate(record))
    except OSError as error:
        raise InputError(f"{path} is not a run folder: {INFO}: {error.strerror}") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{path / INFO} is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except (json.JSONDecodeError, UnicodeError) as error:
        raise InputError(f"{path / INFO} is damaged: {error}") from None


def find_runs(arguments: Sequence[str | Path]) -> list[Run]:
    """Each argument is a run folder, a folder of them, or a pattern. The oldest run comes first."""
    folders: dict[Path, Path] = {}
    for argument in arguments:
        paths = [Path(argument)] if Path(argument).exists() else sorted(map(Path, glob.glob(str(argument))))  # noqa: PTH207
        found = [info.parent for path in paths for info in _infos(path)]
        if not found:
            raise InputError(f"{argument} is not a run folder, and holds none")
        folders.update({folder.resolve(): folder for folder in found})
    return sorted(map(open_run, folders.values()), key=lambda run: run.info.started)


def _infos(path: Path) -> list[Path]:
    if (path / INFO).exists():
        return [path / INFO]
    return sorted([*path.glob(f"*/{INFO}"), *path.glob(f"*/*/{INFO}")]) if path.is_dir() else []


def group_shards(runs: Sequence[Run]) -> list[list[Run]]:
    """The shards of each run together. A shard that comes again begins the next run."""
    groups: list[list[Run]] = []
    for run in runs:
        last = next((group for group in reversed(groups) if _siblings(group[0].info, run.info)), None)
        if last and all(other.info.shard != run.info.shard for other in last):
            last.append(run)
        else:
            groups.append([run])
    return groups


def _siblings(a: RunInfo, b: RunInfo) -> bool:
    if not (a.shard and b.shard and a.shard[1] == b.shard[1]):
        return False
    return (a.selection, a.strict, a.against, set(a.backends)) == (
        b.selection,
        b.strict,
        b.against,
        set(b.backends),
    )


def missing_shards(group: Sequence[Run]) -> list[str]:
    if not (shard := group[0].info.shard):
        return []
    absent = sorted(set(range(1, shard[1] + 1)) - {run.info.shard[0] for run in group if run.info.shard})
    return [f"missing shard {', '.join(f'{i}/{shard[1]}' for i in absent[:20])} beside {group[0].path.name}"] * bool(
        absent
    )
