"""A run folder, written as the results come, so that a kill loses nothing that was judged."""

import fcntl
import json
import os
import platform
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import numpy as np

from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.known.entries import entries_for
from conformance.runs.folder import (
    CASES,
    INFO,
    PICTURES,
    REPORT,
    RESULTS,
    BackendInfo,
    Run,
    RunInfo,
    open_run,
)
from conformance.runs.job import Item, Job, Result
from conformance.runs.plan import Plan, Shard
from conformance.runs.supervisor import Event, GivenUp, Started
from conformance.verdicts.rows import FAILURES, Row
from conformance.version import VERSION

_encode = json.JSONEncoder(separators=(",", ":")).encode


def new_folder() -> Path:
    return Path("reports", "runs", f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{os.urandom(2).hex()}")


def refuse_to_overwrite(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file; --out takes a folder")
    for name in (INFO, RESULTS, CASES, PICTURES, REPORT):
        if (path / name).exists():
            raise InputError(f"{path} already holds {name}; choose another --out, or finish that run with --resume")


class Recorder:
    def __init__(self, path: Path, jobs: Sequence[Job], plan: Plan, shard: Shard | None, resume: bool = False) -> None:
        self.path, self._jobs = path, {job.spec.name: job for job in jobs}
        self.remaining: dict[str, Sequence[Item]] = plan.work
        self.given_up: list[GivenUp] = []
        self._rows: Counter[str] = Counter()
        self._selecting: set[str] = set()
        self._failing: set[str] = set()
        self.info = RunInfo(
            command=[Path(sys.argv[0]).name, *sys.argv[1:]],
            started=datetime.now(UTC).isoformat(timespec="milliseconds"),
            strict=jobs[0].strict,
            against=jobs[0].against.argument if jobs[0].against else None,
            shard=shard,
            selection=plan.digest,
            cases=len(plan.items),
            backends={
                name: BackendInfo(argument=job.spec.argument, planned=len(plan.work[name]))
                for name, job in self._jobs.items()
            },
            environment={
                "kernel-conformance": VERSION,
                "python": platform.python_version(),
                "numpy": np.__version__,
                "platform": f"{platform.system()} {platform.machine()}",
            },
        )
        if resume:
            self.info = _resumable(open_run(path), self.info)
        else:
            refuse_to_overwrite(path)
            path.mkdir(parents=True, exist_ok=True)
        self._results = (path / RESULTS).open("ab" if resume else "xb", buffering=0)
        try:
            fcntl.flock(self._results, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{path} is being written by another run") from None
        self._save()
        (path / CASES).write_text("".join(f"{item.case}\n" for item in plan.items), "utf-8")
        if resume:
            self._take_stock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._results.close()

    def _take_stock(self) -> None:
        for name in (RESULTS, PICTURES):
            if (self.path / name).exists():
                with (self.path / name).open("r+b") as file:  # drop a line that the kill cut short
                    file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
        left = {name: {item.case for item in items} for name, items in self.remaining.items()}
        entries = {
            name: entries_for(job.known, job.spec, self.info.versions.get(name, "")) for name, job in self._jobs.items()
        }
        for row in Run(self.path, self.info).rows():
            left[row["backend"]].discard(row["case"])
            selecting = []
            if entries[row["backend"]] and row["status"] != "unsupported":
                case = Case.parse(row["case"])
                selecting = [e.name for e in entries[row["backend"]] if e.selects(case, row.get("group", ""))]
            self._count(row, selecting)
        self.remaining = {
            name: [item for item in items if item.case in left[name]] for name, items in self.remaining.items()
        }

    def _count(self, row: Row, selected_by: list[str]) -> None:
        self._rows[row["backend"]] += 1
        self._selecting.update(selected_by)
        if row["status"] in FAILURES:
            self._failing.update(selected_by)
            if row["known"] and row["known"] not in self.info.known:
                for entry in self._jobs[row["backend"]].known:
                    if entry.name == row["known"]:
                        self.info.known.setdefault(entry.name, {"cause": entry.cause, "case": entry.case})

    def record(self, events: Iterable[Event]) -> int:
        """Returns the number of rows written."""
        lines = []
        for event in events:
            if isinstance(event, Result):
                lines.append(_encode(event.row) + "\n")
                self._count(event.row, event.selected_by)
                if event.picture:
                    with (self.path / PICTURES).open("a", encoding="utf-8") as file:
                        file.write(_encode(event.picture) + "\n")
            elif isinstance(event, Started):
                self._started(event)
            elif not self.info.backends[event.backend].problem:
                self.given_up.append(event)
                self.info.backends[event.backend].problem = event.reason
                self._save()
        unwritten = memoryview("".join(lines).encode())
        while unwritten:
            unwritten = unwritten[self._results.write(unwritten) :]
        return len(lines)

    def _started(self, event: Started) -> None:
        name, (version, device, emulated) = event
        before = self.info.versions.get(name, version)
        if version not in before.split(", then "):
            if not version.startswith("sha256:"):  # a kernel's file may be edited to get past a hang
                raise InputError(f"{self.path} has results of {name} {before}, and this is {version}")
            version = f"{before}, then {version}"
        elif name in self.info.versions:
            return
        self.info.versions[name], self.info.devices[name] = version, device
        self.info.backends[name].emulated = emulated
        self._save()

    def finish(self) -> Run:
        os.fsync(self._results.fileno())
        self.info.finished = all(self._rows[name] >= about.planned for name, about in self.info.backends.items())
        self.info.stale = sorted(self._selecting - self._failing)
        self._save()
        return Run(self.path, self.info)

    def discard(self) -> None:
        """Removes a run that has no rows, so that its folder can be used again."""
        if not self._rows:
            for name in (INFO, RESULTS, CASES):
                (self.path / name).unlink()

    def _save(self) -> None:
        draft = self.path / f"{INFO}.new"
        draft.write_text(json.dumps(self.info.model_dump(), indent=1) + "\n", "utf-8")
        draft.replace(self.path / INFO)


def _resumable(run: Run, now: RunInfo) -> RunInfo:
    before = run.info

    def planned(info: RunInfo) -> dict[str, int]:
        return {name: backend.planned for name, backend in info.backends.items()}

    for what, same in (
        ("other cases", before.selection == now.selection),
        ("another --shard", before.shard == now.shard),
        (f"other backends ({', '.join(before.backends)})", set(before.backends) == set(now.backends)),
        ("another --budget", planned(before) == planned(now)),
        ("another --strict", before.strict == now.strict),
        ("another --against", before.against == now.against),
    ):
        if not same:
            raise InputError(f"cannot resume {run.path}: it was started with {what}")
    for backend in before.backends.values():
        backend.problem = None
    return before
