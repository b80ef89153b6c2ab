"""The standing of a pytest session that writes no run folder."""

from collections.abc import Iterable, Sequence

from conformance.hosts.answers import Status
from conformance.runs.events import Event, Started
from conformance.runs.job import About, Item, Result
from conformance.runs.plan import Plan
from conformance.runs.provenance import worker_changes
from conformance.verdicts.rows import Row, new_row
from conformance.verdicts.standing import Ledger, MustRun, Planned, Standing, standing_of


class Checklist:
    """Its plan is the batches that pytest ran, since `-k` and `--deselect` may leave out others."""

    def __init__(self) -> None:
        self._planned: dict[str, list[str]] = {}
        self._rows: list[Row] = []
        self.abouts: dict[str, About] = {}
        self._given_up: dict[str, str] = {}

    def add(self, backend: str, items: Sequence[Item], events: Iterable[Event]) -> None:
        self._planned.setdefault(backend, []).extend(item.case for item in items)
        for event in events:
            if isinstance(event, Result):
                # A standing needs no more of a row than this, and a session may have very many.
                row = new_row(event.row["case"], backend, Status(event.row["status"]))
                row["known"] = event.row["known"]
                self._rows.append(row)
            elif isinstance(event, Started):
                first = self.abouts.setdefault(backend, event.about)
                if changes := worker_changes(first, event.about):
                    self._given_up.setdefault(backend, f"its workers differ: {changes}")
            else:
                self._given_up.setdefault(backend, event.reason)

    @property
    def backends_that_ran(self) -> set[str]:
        return {row["backend"] for row in self._rows if row["status"] != Status.UNSUPPORTED}

    def standing(self, plan: Plan, must_run: MustRun) -> Standing:
        backends = plan.work if plan.required else self._planned
        ledger = Ledger({name: Planned(self._planned.get(name, ())) for name in backends}, plan.required)
        for row in self._rows:
            ledger.add(row)
        for backend, reason in self._given_up.items():
            ledger.give_up(backend, reason)
        return standing_of([ledger], must_run)
