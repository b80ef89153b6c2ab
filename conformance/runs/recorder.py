"""Puts results into a run folder as they come, so that a kill loses nothing that was judged."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Self

from conformance.errors import InputError
from conformance.runs.events import Event, GivenUp, Started
from conformance.runs.folder import Run, Shard, open_run, title_of
from conformance.runs.job import Job, Result
from conformance.runs.plan import Plan
from conformance.runs.resuming import outdated, refuse_other_terms, regrouped
from conformance.runs.state import RunState
from conformance.runs.writing import FolderWriter, never_began
from conformance.verdicts.rows import Row
from conformance.verdicts.standing import Ledger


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
        self.path = path
        self.remaining = plan.work
        self.superseded: dict[str, str] = {}  # the backends whose earlier rows no longer count, and why
        self._state = RunState(jobs, plan, shard, named, title_of(path))
        self._writer = FolderWriter(path)
        try:
            if resume_by and not never_began(path):
                self._resume(open_run(path), plan, resume_by)
            else:
                self._writer.begin(self._state.info, plan)
        except BaseException:
            self._writer.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.close()

    @property
    def given_up(self) -> list[GivenUp]:
        return self._state.given_up

    @property
    def run(self) -> Run:
        """Its info goes on changing with each event."""
        return Run(self.path, self._state.info)

    @property
    def ledger(self) -> Ledger:
        return self._state.ledger

    def record(self, events: Iterable[Event]) -> list[Row]:
        """Returns the rows that it wrote."""
        info = self._state.info
        rows, backends_changed, entries_before = [], False, len(info.known)
        for event in events:
            if isinstance(event, Result):
                rows.append(event.row)
                self._state.add_row(event.row, event.selected_by)
                if event.picture:
                    self._writer.append_picture(event.picture)
            elif isinstance(event, Started):
                self._state.add_start(event)
                backends_changed = True
            else:
                self._state.give_up(event)
                backends_changed = True
        # run.json goes first, so that no row names a backend or an entry that it does not describe.
        if backends_changed or len(info.known) > entries_before:
            self._writer.save_info(info)
        self._writer.append_rows(rows)
        return rows

    def finish(self) -> Run:
        self._writer.sync_rows()
        self._state.conclude()
        self._writer.save_info(self._state.info)
        return self.run

    def amend(self, rows: Sequence[Row]) -> None:
        """Writes rows again that a retry has added to."""
        if rows:
            self._writer.replace_rows(self.run, rows)

    def discard(self) -> None:
        """Removes a run that has no rows, so that its folder can be used again."""
        self._writer.discard()

    def _resume(self, run: Run, plan: Plan, start_backends: Callable[[], list[Event]]) -> None:
        """Nothing is written before it is certain that the run can go on."""
        info = self._state.info
        refuse_other_terms(run, info)
        self._writer.lock()
        with_rows = list(dict.fromkeys(row["backend"] for row in run.rows()))
        for event in start_backends():
            if isinstance(event, Started):
                self._state.add_start(event)
            elif isinstance(event, GivenUp):
                # The rows of a backend that cannot start cannot be vouched for, and must not be lost for that.
                if event.backend in with_rows:
                    raise InputError(f"cannot resume {self.path}, which has results of {event.backend}: {event.reason}")
                self._state.give_up(event)
        self.superseded = regrouped(run, plan) | outdated(run, info, with_rows)

        # The old rows go before run.json names the new build, so that a kill in between mixes nothing.
        self._writer.reopen(run, self.superseded)
        info.command, info.started = run.info.command, run.info.started
        self._state.add_earlier_rows(Run(self.path, info).rows())
        self.remaining = self._state.remaining_work()
        self._writer.save_info(info)
        self._writer.save_plan(plan)
