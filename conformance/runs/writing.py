"""A run folder, written so that a kill or a full disk damages no file."""

import fcntl
import io
import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic_core import PydanticSerializationError, to_json

from conformance.errors import InputError
from conformance.runs.folder import (
    CASES,
    INFO,
    PICTURES,
    PLAN,
    RECORDS,
    REPORT,
    RESULTS,
    SUPERSEDED,
    PlanInfo,
    Run,
    RunInfo,
)
from conformance.runs.plan import Plan
from conformance.verdicts.rows import Row

_encode = json.JSONEncoder(separators=(",", ":")).encode


def new_folder() -> Path:
    return Path("reports", "runs", f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{os.urandom(2).hex()}")


def never_began(path: Path) -> bool:
    """What a full disk or a kill leaves at the very start: an empty results.jsonl, and no run.json."""
    return (path / RESULTS).is_file() and not (path / RESULTS).stat().st_size and not (path / INFO).exists()


def refuse_to_overwrite(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file; --out takes a folder")
    for name in (*RECORDS, REPORT):
        if name == RESULTS and never_began(path):
            continue
        if (path / name).exists():
            raise InputError(f"{path} already holds {name}; choose another --out, or finish that run with --resume")


def _as_line(record: Mapping[str, object]) -> str:
    return _encode(record) + "\n"


def _as_lines(rows: Sequence[Row]) -> bytes:
    """pydantic's encoder is four times as quick, but cannot escape what is not ASCII, as a file's name may be."""
    with suppress(PydanticSerializationError):
        lines = b"\n".join([*map(to_json, rows), b""])
        if lines.isascii():
            return lines
    return "".join(map(_as_line, rows)).encode()


class FolderWriter:
    """From `lock` to `close` it holds a lock on results.jsonl, which keeps other runs out of the folder."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._open_files = ExitStack()

    def lock(self) -> None:
        self._results = self._open_locked(self._path / RESULTS)

    def close(self) -> None:
        self._open_files.close()

    def begin(self, info: RunInfo, plan: Plan) -> None:
        refuse_to_overwrite(self._path)
        self._path.mkdir(parents=True, exist_ok=True)
        self.lock()
        try:
            self.save_info(info)
            self.save_plan(plan)
        except BaseException:
            self._remove(PLAN, CASES, INFO)
            raise

    def save_info(self, info: RunInfo) -> None:
        self._write_whole(INFO, [json.dumps(info.model_dump(), indent=1) + "\n"])

    def save_plan(self, plan: Plan) -> None:
        case_ids = plan.items.cases
        self._write_whole(CASES, (f"{case_id}\n" for case_id in case_ids))
        saved = PlanInfo(required=list(plan.required))
        for name, items in plan.work.items():
            if len(items) < len(case_ids):
                saved.left_out[name] = sorted(set(case_ids) - set(items.cases))
        if plan.require or saved.left_out:
            self._write_whole(PLAN, [saved.model_dump_json(), "\n"])
        else:
            self._remove(PLAN)

    def append_rows(self, rows: Sequence[Row]) -> None:
        unwritten = memoryview(_as_lines(rows))
        while unwritten:  # an unbuffered file may take only a part
            written = self._results.write(unwritten)
            unwritten = unwritten[written:]

    def append_picture(self, picture: Mapping[str, object]) -> None:
        with (self._path / PICTURES).open("a", encoding="utf-8") as file:
            file.write(_as_line(picture))

    def replace_rows(self, run: Run, rows: Iterable[Row]) -> None:
        """Each takes the place of the run's row for the same backend and case."""
        newer = {(row["backend"], row["case"]): row for row in rows}
        with self._rows_written_afresh() as file:
            file.writelines(_as_line(newer.get((row["backend"], row["case"]), row)) for row in run.rows())

    def sync_rows(self) -> None:
        os.fsync(self._results.fileno())

    def reopen(self, run: Run, superseded: Collection[str]) -> None:
        """Makes the run an unfinished one, without the results of the `superseded` backends."""
        # These are read first, so that a damaged one stops it before anything is written.
        pictures = [_as_line(picture) for picture in run.pictures() if picture["backend"] not in superseded]
        self.save_info(run.info.model_copy(update={"finished": False}))
        self._remove(REPORT)
        self._drop_line_cut_short()
        if superseded:
            self._move_rows_aside(run, superseded)
        if (self._path / PICTURES).exists():
            self._write_whole(PICTURES, pictures)

    def discard(self) -> None:
        """Removes a run that has no rows, so that its folder can be used again."""
        if not (self._path / RESULTS).stat().st_size:
            self._remove(INFO, RESULTS, CASES, PLAN)

    def _drop_line_cut_short(self) -> None:
        with (self._path / RESULTS).open("r+b") as file:
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))

    def _move_rows_aside(self, run: Run, backends: Collection[str]) -> None:
        with self._rows_written_afresh() as kept, (self._path / SUPERSEDED).open("a", encoding="utf-8") as aside:
            for row in run.rows():
                file = aside if row["backend"] in backends else kept
                file.write(_as_line(row))

    @contextmanager
    def _rows_written_afresh(self) -> Iterator[io.TextIOWrapper]:
        """The new file is locked before it takes the old one's place."""
        draft = self._path / f"{RESULTS}.new"
        self._results = self._open_locked(draft)
        with draft.open("w", encoding="utf-8") as file:
            yield file
        self.sync_rows()
        draft.replace(self._path / RESULTS)

    def _open_locked(self, path: Path) -> io.FileIO:
        file = self._open_files.enter_context(path.open("ab", buffering=0))
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{self._path} is being written by another run") from None
        return file

    def _write_whole(self, name: str, lines: Iterable[str]) -> None:
        draft = self._path / f"{name}.new"
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(lines)
            draft.replace(self._path / name)
        finally:
            draft.unlink(missing_ok=True)

    def _remove(self, *names: str) -> None:
        for name in names:
            (self._path / name).unlink(missing_ok=True)
