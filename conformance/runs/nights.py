"""A night is one run, or the shards of one. This finds the nights among run folders, and the standing of each."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.backends.registry import name_backend
from conformance.cases.model import Case
from conformance.errors import InputError
from conformance.runs.folder import Run, RunInfo, Shard, title_of
from conformance.runs.plan import Candidates
from conformance.runs.provenance import Provenance, describe, differences
from conformance.verdicts.rows import Row
from conformance.verdicts.standing import Ledger, MustRun, Planned, Standing, standing_of

_SMALL_SHARD = 100  # with fewer cases, a shard may hold none that a backend supports by chance
_SHARDS_NAMED = 20
_NAMING_BACKENDS = ("-b", "--backend", "--conformance-backend")


def must_run(named: bool, shard: Shard | None, cases: int) -> MustRun:
    """`shard` is given where one shard is judged without its fellows."""
    if shard and shard.total > 1 and cases < _SMALL_SHARD:
        return MustRun.NONE
    return MustRun.EACH if named else MustRun.ANY


class Night:
    """Its rows are read once, through `rows`, and then it has a standing."""

    def __init__(self, first: Run) -> None:
        self.runs = [first]
        self._ledgers: dict[Path, Ledger] = {}

    @property
    def info(self) -> RunInfo:
        return self.runs[0].info

    @property
    def missing_shards(self) -> list[Shard]:
        if self.info.shard is None:
            return []
        total = self.info.shard.total
        present = {run.info.shard.number for run in self.runs if run.info.shard}
        return [Shard(number, total) for number in range(1, total + 1) if number not in present]

    @property
    def finished(self) -> bool:
        return not self.missing_shards and all(run.info.finished for run in self.runs)

    @property
    def whole(self) -> bool:
        """Whether every selected case has a row of every backend, with none left out by a budget."""
        sampled = any(_is_sampled(run, name) for run in self.runs for name in run.info.backends)
        return self.finished and not sampled

    def rows(self, run: Run) -> Iterator[Row]:
        ledger = ledger_of(run)
        for row in run.rows():
            ledger.add(row)
            yield row
        self.take_ledger(run, ledger)

    def take_ledger(self, run: Run, ledger: Ledger) -> None:
        """In place of `rows`, for a run whose rows were checked off as they came."""
        self._ledgers[run.path] = ledger

    def answered(self, run: Run, backend: str) -> int:
        return self._ledgers[run.path].answered(backend)

    def standing(self, alone: bool = False) -> Standing:
        """`alone` is for a shard that has just run: its fellows are not missing, but elsewhere."""
        ledgers = [self._ledgers[run.path] for run in self.runs]
        problems = list(self._mismatches())
        if all(ledger.finished for ledger in ledgers):
            problems += [f"the run {run.path.name} is unfinished" for run in self.runs if not run.info.finished]
        missing = self.missing_shards
        if missing and not alone:
            shards = ", ".join(map(str, missing[:_SHARDS_NAMED]))
            problems.append(f"missing shard {shards} beside {self.runs[0].path.name}")
        named = any(_named(run.info) for run in self.runs)
        lone_shard = self.info.shard if missing else None
        cases = self._chances_of_the_idle() if lone_shard else 0
        return standing_of(ledgers, must_run(named, lone_shard, cases), problems)

    def _chances_of_the_idle(self) -> int:
        """The most cases that a backend was given, of those backends that ran none."""
        idle = [name for name in self.info.backends if not any(ledger.ran(name) for ledger in self._ledgers.values())]
        return max((sum(_cases_given(run, name) for run in self.runs) for name in idle), default=0)

    def _mismatches(self) -> Iterator[str]:
        """Where the rows were not all made by the same thing, under the same terms."""
        for run in self.runs[1:]:
            if run.info.require != self.info.require:
                yield f"the shards {self.runs[0].path.name} and {run.path.name} differ in --require"
            if run.info.repeat != self.info.repeat:
                yield f"the shards {self.runs[0].path.name} and {run.path.name} differ in --repeat"
        for name in self.info.backends:
            if len({run.info.backends[name].budget for run in self.runs} - {None}) > 1:
                yield f"the shards beside {self.runs[0].path.name} differ in the --budget of {name}"
            started = [run for run in self.runs if name in run.info.versions]
            for run in started:
                version = run.info.versions[name]
                if version.startswith("sha256:") and ", then " in version:  # as early releases resumed a run
                    yield f"the run {run.path.name} has results of several builds of {name}: {version}"
                first, this = Provenance.recorded(started[0].info, name), Provenance.recorded(run.info, name)
                if changes := describe(differences(first, this)):
                    yield f"the shards {started[0].path.name} and {run.path.name} are not one run of {name}: {changes}"


def _is_sampled(run: Run, backend: str) -> bool:
    return run.info.backends[backend].planned < run.info.cases


def _cases_given(run: Run, backend: str) -> int:
    """Beside its sample, a backend's plan holds all that it is known to decline, which gave it no chance to run."""
    if not _is_sampled(run, backend):
        return run.info.cases
    info = run.info.backends[backend]
    planned = set(run.case_ids() or ()).difference(run.plan().left_out.get(backend, ()))
    try:
        candidates = Candidates(name_backend(info.argument))
        return sum(candidates.admits(Case.parse(case_id)) for case_id in planned)
    except InputError:  # a user's kernel that is not here
        return info.planned


def _named(info: RunInfo) -> bool:
    if info.named is not None:
        return info.named
    return any(word.startswith(_NAMING_BACKENDS) for word in info.command)  # all that early run folders kept


def ledger_of(run: Run) -> Ledger:
    """What the run was to do, with no row entered yet."""
    case_ids, plan = run.case_ids(), run.plan()
    if case_ids is None:
        case_ids = [row["case"] for row in run.rows()]
    selected = frozenset(case_ids)
    planned = {}
    for name, backend in run.info.backends.items():
        cases = selected.difference(plan.left_out[name]) if name in plan.left_out else selected
        # Early run folders kept the size of a budget's sample, and not its cases.
        sample = None if len(cases) == backend.planned else backend.planned
        planned[name] = Planned(cases, sample)
    ledger = Ledger(planned, plan.required, title_of(run.path))
    for name, backend in run.info.backends.items():
        if backend.problem:
            ledger.give_up(name, backend.problem)
    return ledger


def nights_of(runs: Sequence[Run]) -> list[Night]:
    """A shard that comes again begins the next night."""
    nights: list[Night] = []
    for run in runs:
        last = next((night for night in reversed(nights) if _shards_of_one_plan(night.info, run.info)), None)
        if last and all(other.info.shard != run.info.shard for other in last.runs):
            last.runs.append(run)
        else:
            nights.append(Night(run))
    return nights


def _shards_of_one_plan(one: RunInfo, other: RunInfo) -> bool:
    return (
        one.shard is not None
        and other.shard is not None
        and one.shard.total == other.shard.total
        and one.selection == other.selection
        and one.strict == other.strict
        and one.against == other.against
        and set(one.backends) == set(other.backends)
    )
