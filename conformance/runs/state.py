"""What a run has shown so far, which is what its run.json says."""

import platform
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from conformance.cases.model import Case
from conformance.hosts.answers import Status
from conformance.hosts.builds import declared_version
from conformance.known.entries import Known, entries_for
from conformance.runs.events import GivenUp, Started
from conformance.runs.folder import BackendInfo, RunInfo, Shard
from conformance.runs.items import Items
from conformance.runs.job import About, Job
from conformance.runs.plan import Plan
from conformance.runs.provenance import known_digest, rules_digest, worker_changes
from conformance.runs.staleness import note_use, proofs, stale_entries
from conformance.verdicts.rows import Row
from conformance.verdicts.standing import Ledger, Planned
from conformance.version import VERSION

_SEVERAL_BUILDS = "several"  # equals no digest, so that --resume keeps none of the backend's rows


def _new_info(jobs: Sequence[Job], plan: Plan, shard: Shard | None, named: bool) -> RunInfo:
    return RunInfo(
        command=[Path(sys.argv[0]).name, *sys.argv[1:]],
        started=datetime.now(UTC).isoformat(timespec="milliseconds"),
        strict=jobs[0].strict,
        against=jobs[0].against.argument if jobs[0].against else None,
        repeat=jobs[0].repeat,
        shard=shard,
        selection=plan.digest,
        cases=len(plan.items),
        backends={
            job.spec.name: BackendInfo(
                argument=job.spec.argument,
                planned=len(plan.work[job.spec.name]),
                known_digest=known_digest(job),
                budget=plan.budgets.get(job.spec.name, 0),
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


class RunState:
    def __init__(self, jobs: Sequence[Job], plan: Plan, shard: Shard | None, named: bool, title: str) -> None:
        self.info = _new_info(jobs, plan, shard, named)
        self.given_up: list[GivenUp] = []
        self._plan = plan
        self._jobs = {job.spec.name: job for job in jobs}
        self._abouts: dict[str, About] = {}
        self._proofs: dict[str, dict[str, list[str]]] = {}  # by backend, for each entry that it can show to be stale
        # A pass says nothing of a fault that needs other hardware, or other calls before it.
        self._never_stale = {entry.name for job in jobs for entry in job.known if entry.hardware or entry.after}
        planned = {name: Planned(items.cases) for name, items in plan.work.items()}
        self.ledger = Ledger(planned, plan.required, title)

    def add_start(self, event: Started) -> None:
        name, about = event
        backend = self.info.backends[name]
        if name not in self._abouts:
            self._abouts[name] = about
            self.info.versions[name], self.info.devices[name] = about.version, about.device
            for key, value in about._asdict().items():
                if key in BackendInfo.model_fields:
                    setattr(backend, key, value)
            backend.emulated = about.device_kind.emulated
            self._proofs[name] = proofs(self._entries(name), self._jobs[name].spec)
        elif changes := worker_changes(self._abouts[name], about):
            # Only under xdist, where each process has a supervisor of its own.
            backend.build = _SEVERAL_BUILDS
            self.give_up(GivenUp(name, f"its workers differ: {changes}"))

    def give_up(self, event: GivenUp) -> None:
        backend = self.info.backends[event.backend]
        if not backend.problem:
            self.given_up.append(event)
            backend.problem = event.reason
            self.ledger.give_up(event.backend, event.reason)

    def add_row(self, row: Row, selected_by: list[str]) -> None:
        """`selected_by` names the known entries that select its case."""
        self.ledger.add(row)
        for name in selected_by:
            proof = self._proofs[row["backend"]].get(name)
            if proof is not None and name not in self._never_stale:
                note_use(self.info.uses, name, proof, row)
        if row["known"] and row["known"] not in self.info.known:
            self._keep_entry(row["known"])

    def add_earlier_rows(self, rows: Iterable[Row]) -> None:
        """Those of a run that is resumed, which do not say what selects them."""
        entries_of = {name: self._entries(name) for name in self._jobs}
        for row in rows:
            entries = entries_of[row["backend"]]
            selected_by = []
            if entries and row["status"] != Status.UNSUPPORTED:
                case, group = Case.parse(row["case"]), row.get("group", "")
                selected_by = [entry.name for entry in entries if entry.selects(case, group)]
            self.add_row(row, selected_by)

    def remaining_work(self) -> dict[str, Items]:
        remaining = {}
        for name, items in self._plan.work.items():
            waiting = self.ledger.waiting(name)
            remaining[name] = Items(item for item in items if item.case in waiting)
        return remaining

    def conclude(self) -> None:
        self.info.finished = self.ledger.finished
        has_other_shards = self.info.shard is not None and self.info.shard.total > 1
        whole = self.info.finished and not has_other_shards and not self._plan.sampled
        self.info.stale = stale_entries([self.info], whole)

    def _entries(self, backend: str) -> list[Known]:
        job = self._jobs[backend]
        return entries_for(job.known, job.spec, declared_version(self.info.versions.get(backend, "")))

    def _keep_entry(self, name: str) -> None:
        namesakes = [entry for job in self._jobs.values() for entry in job.known if entry.name == name]
        if not namesakes:
            return
        record = namesakes[0].record()
        if len({entry.fault_class for entry in namesakes}) > 1:  # a row does not say which of them it was
            record["class"] = ""
        self.info.known[name] = record
