"""A run folder, written as the results come, so that a kill loses nothing that was judged."""

import fcntl
import io
import json
import os
import platform
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import numpy as np

from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.hosts.builds import declared_version
from conformance.known.entries import Known, entries_for
from conformance.runs.folder import (
    CASES,
    INFO,
    PICTURES,
    PLAN,
    RECORDS,
    REPORT,
    RESULTS,
    SUPERSEDED,
    BackendInfo,
    PlanInfo,
    Run,
    RunInfo,
    open_run,
)
from conformance.runs.job import About, Item, Job, Result
from conformance.runs.plan import Plan, Shard
from conformance.runs.provenance import Provenance, describe, differences, known_digest, rules_digest
from conformance.runs.resuming import outdated, refuse_other_terms
from conformance.runs.staleness import note_use, proofs, stale_entries
from conformance.runs.supervisor import Event, GivenUp, Started
from conformance.verdicts.rows import Row
from conformance.verdicts.standing import Ledger, Planned
from conformance.version import VERSION

_encode = json.JSONEncoder(separators=(",", ":")).encode
_SEVERAL_BUILDS = "several"  # equals no digest, so that --resume keeps none of the backend's rows


def new_folder() -> Path:
    return Path("reports", "runs", f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{os.urandom(2).hex()}")


def _never_began(path: Path) -> bool:
    """What a full disk or a kill leaves at the very start: an empty results.jsonl, and no run.json."""
    return (path / RESULTS).is_file() and not (path / RESULTS).stat().st_size and not (path / INFO).exists()


def refuse_to_overwrite(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file; --out takes a folder")
    for name in (*RECORDS, REPORT):
        if (path / name).exists() and not (name == RESULTS and _never_began(path)):
            raise InputError(f"{path} already holds {name}; choose another --out, or finish that run with --resume")


def _write_whole(path: Path, lines: Iterable[str]) -> None:
    draft = path.with_name(f"{path.name}.new")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(lines)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _new_info(jobs: Sequence[Job], plan: Plan, shard: Shard | None, named: bool) -> RunInfo:
    return RunInfo(
        command=[Path(sys.argv[0]).name, *sys.argv[1:]],
        started=datetime.now(UTC).isoformat(timespec="milliseconds"),
        strict=jobs[0].strict,
        against=jobs[0].against.argument if jobs[0].against else None,
        shard=shard,
        selection=plan.digest,
        cases=len(plan.items),
        backends={
            job.spec.name: BackendInfo(
                argument=job.spec.argument, planned=len(plan.work[job.spec.name]), known_digest=known_digest(job)
            )
            for job in jobs
        },
        environment={
            "kernel-conformance": VERSION,
            "python": platform.python_version(),
            "numpy": np.__version__,
            "platform": f"{platform.system()} {platform.machine()}",
        },
        require=list(plan.require),
        named=named,
        rules=rules_digest(),
    )


class Recorder:
    """Given `resume_by`, a function that starts the backends, it takes up the run in the folder."""

    def __init__(
        self,
        path: Path,
        jobs: Sequence[Job],
        plan: Plan,
        shard: Shard | None,
        resume_by: Callable[[], list[Event]] | None = None,
        named: bool = True,
    ) -> None:
        self.path, self._plan = path, plan
        self.info = _new_info(jobs, plan, shard, named)
        self.remaining: dict[str, Sequence[Item]] = plan.work
        self.given_up: list[GivenUp] = []
        self.superseded: dict[str, str] = {}  # the backends whose earlier rows no longer count, and why
        self._jobs = {job.spec.name: job for job in jobs}
        self._abouts: dict[str, About] = {}
        self._proofs: dict[str, dict[str, list[str]]] = {}
        # A pass on this machine says nothing of a fault that needs other hardware.
        self._never_stale = {entry.name for job in self._jobs.values() for entry in job.known if entry.hardware}
        self._ledger = Ledger({name: Planned([item.case for item in items]) for name, items in plan.work.items()})
        with ExitStack() as self._files:
            if resume_by and not _never_began(path):
                self._take_up(open_run(path), resume_by)
            else:
                self._begin()
            self._files = self._files.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def _lock(self, path: Path) -> io.FileIO:
        file = self._files.enter_context(path.open("ab", buffering=0))
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{self.path} is being written by another run") from None
        return file

    def _begin(self) -> None:
        refuse_to_overwrite(self.path)
        self.path.mkdir(parents=True, exist_ok=True)
        self._results = self._lock(self.path / RESULTS)
        try:
            self._save()
            self._save_plan()
        except BaseException:
            for name in (PLAN, CASES, INFO):
                (self.path / name).unlink(missing_ok=True)
            raise

    def _take_up(self, run: Run, start: Callable[[], list[Event]]) -> None:
        """Nothing is written before it is certain that the run can go on."""
        refuse_other_terms(run, self.info)
        self._results = self._lock(self.path / RESULTS)
        rows = Counter(row["backend"] for row in run.rows())
        for event in start():
            if isinstance(event, Started):
                self._started(event)
            elif isinstance(event, GivenUp):
                # The rows of a backend that cannot start cannot be vouched for, and must not be lost for that.
                if rows[event.backend]:
                    raise InputError(f"cannot resume {self.path}, which has results of {event.backend}: {event.reason}")
                self._give_up(event)
        self.superseded = self._regrouped(run) | outdated(run, self.info, rows)
        pictures = [_encode(picture) + "\n" for picture in run.pictures() if picture["backend"] not in self.superseded]

        # The old rows go before run.json names the new build, so that a kill in between mixes nothing.
        run.info.finished = False
        _write_whole(self.path / INFO, [_as_json(run.info)])
        (self.path / REPORT).unlink(missing_ok=True)
        self._keep_rows(run, set(self.superseded))
        if (self.path / PICTURES).exists():
            _write_whole(self.path / PICTURES, pictures)
        self.info.command, self.info.started = run.info.command, run.info.started
        self._take_stock()
        self._save()
        self._save_plan()

    def _regrouped(self, run: Run) -> dict[str, str]:
        """A known failure may go by a case's group."""
        groups = {item.case: item.group for item in self._plan.items}
        moved = (row for row in run.rows() if row.get("group", "") != groups.get(row["case"]))
        return {row["backend"]: "some cases are in another group" for row in moved}

    def _keep_rows(self, run: Run, dropped: Collection[str]) -> None:
        """Moves the rows of those backends to superseded.jsonl, and drops a line that a kill cut short."""
        results = self.path / RESULTS
        with results.open("r+b") as file:
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
        if not dropped:
            return
        draft = self.path / f"{RESULTS}.new"
        self._results = self._lock(draft)
        with draft.open("w", encoding="utf-8") as kept, (self.path / SUPERSEDED).open("a", encoding="utf-8") as old:
            for row in run.rows():
                (old if row["backend"] in dropped else kept).write(_encode(row) + "\n")
        draft.replace(results)

    def _take_stock(self) -> None:
        entries = {name: self._entries(name) for name in self._jobs}
        for row in Run(self.path, self.info).rows():
            selecting = []
            if entries[row["backend"]] and row["status"] != "unsupported":
                case, group = Case.parse(row["case"]), row.get("group", "")
                selecting = [entry.name for entry in entries[row["backend"]] if entry.selects(case, group)]
            self._count(row, selecting)
        waiting = {name: self._ledger.waiting(name) for name in self.remaining}
        self.remaining = {
            name: [item for item in items if item.case in waiting[name]] for name, items in self.remaining.items()
        }

    def _entries(self, backend: str) -> list[Known]:
        job = self._jobs[backend]
        return entries_for(job.known, job.spec, declared_version(self.info.versions.get(backend, "")))

    def _count(self, row: Row, selected_by: list[str]) -> None:
        self._ledger.add(row)
        for name in selected_by:
            if name not in self._never_stale:
                note_use(self.info.uses, name, self._proofs[row["backend"]].get(name, []), row)
        if row["known"] and row["known"] not in self.info.known:
            namesakes = [entry for job in self._jobs.values() for entry in job.known if entry.name == row["known"]]
            if namesakes:
                record = self.info.known[row["known"]] = namesakes[0].record()
                if len({entry.fault_class for entry in namesakes}) > 1:  # a row does not say which of them it was
                    record["class"] = ""

    def record(self, events: Iterable[Event]) -> int:
        """Returns the number of rows written."""
        lines, news, entries_used = [], False, len(self.info.known)
        for event in events:
            if isinstance(event, Result):
                lines.append(_encode(event.row) + "\n")
                self._count(event.row, event.selected_by)
                if event.picture:
                    with (self.path / PICTURES).open("a", encoding="utf-8") as file:
                        file.write(_encode(event.picture) + "\n")
                continue
            news = True
            if isinstance(event, Started):
                self._started(event)
            else:
                self._give_up(event)
        if news or len(self.info.known) > entries_used:
            self._save()
        unwritten = memoryview("".join(lines).encode())
        while unwritten:
            unwritten = unwritten[self._results.write(unwritten) :]
        return len(lines)

    def _give_up(self, event: GivenUp) -> None:
        if not self.info.backends[event.backend].problem:
            self.given_up.append(event)
            self.info.backends[event.backend].problem = event.reason

    def _started(self, event: Started) -> None:
        name, about = event
        backend = self.info.backends[name]
        if name not in self._abouts:
            self._abouts[name] = about
            self.info.versions[name], self.info.devices[name] = about.version, about.device
            for key, value in about._asdict().items():
                if key in BackendInfo.model_fields:
                    setattr(backend, key, value)
            self._proofs[name] = proofs(self._entries(name))
        elif changes := describe(differences(Provenance.of(self._abouts[name]), Provenance.of(about))):
            # Only under xdist, where each process has a supervisor of its own.
            backend.build = _SEVERAL_BUILDS
            self._give_up(GivenUp(name, f"its workers differ: {changes}"))

    def finish(self) -> Run:
        os.fsync(self._results.fileno())
        self.info.finished = self._ledger.finished
        has_fellows = self.info.shard is not None and self.info.shard[1] > 1
        self.info.stale = stale_entries([self.info], whole=self.info.finished and not has_fellows)
        self._save()
        return Run(self.path, self.info)

    def discard(self) -> None:
        """Removes a run that has no rows, so that its folder can be used again."""
        if not (self.path / RESULTS).stat().st_size:
            for name in (INFO, RESULTS, CASES, PLAN):
                (self.path / name).unlink(missing_ok=True)

    def _save(self) -> None:
        _write_whole(self.path / INFO, [_as_json(self.info)])

    def _save_plan(self) -> None:
        ids = [item.case for item in self._plan.items]
        _write_whole(self.path / CASES, (f"{case_id}\n" for case_id in ids))
        plan = PlanInfo(required=list(self._plan.required))
        for name, items in self._plan.work.items():
            if len(items) < len(ids):
                plan.left_out[name] = sorted(set(ids) - {item.case for item in items})
        if self._plan.require or plan.left_out:
            _write_whole(self.path / PLAN, [plan.model_dump_json(), "\n"])
        else:
            (self.path / PLAN).unlink(missing_ok=True)


def _as_json(info: RunInfo) -> str:
    return json.dumps(info.model_dump(), indent=1) + "\n"
