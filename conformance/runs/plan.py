"""Which cases each backend gets: the selection, the shard, and the sample within a budget."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

from conformance.backends.emulated.registry import EMULATORS
from conformance.backends.spec import Source, Spec
from conformance.cases.fields import DTYPE
from conformance.cases.model import Case
from conformance.cases.selector import Selector
from conformance.cases.sequences import is_sequence
from conformance.errors import InputError
from conformance.known.entries import Known
from conformance.known.reading import load_known
from conformance.runs.folder import Shard
from conformance.runs.items import Items
from conformance.runs.sampling import choose, hash_of
from conformance.runs.traits import Profile, profile_of

_SHARE_OF_EXAMPLES = 1 / 4  # of a budget, at most
_SHARE_OF_PLAIN_CASES = 1 / 2  # of the budget of a user's kernel, at least


@dataclass(frozen=True)
class Plan:
    digest: str  # of the whole selection, so that shards know each other
    items: Items
    work: dict[str, Items]  # by backend
    require: tuple[str, ...] = ()  # the selectors of --require
    required: tuple[str, ...] = ()  # the ids among `items` that one of them matches
    sampled: dict[str, int] = field(default_factory=dict)  # for a backend with a sample, its part of it in this shard
    budgets: dict[str, int] = field(default_factory=dict)  # of those same backends

    def cases_given(self, backend: str) -> int:
        """Beside a sample, its work holds all that it is known to decline, which does not count here."""
        return self.sampled.get(backend, len(self.items))


def read_shard(text: str | None) -> Shard | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard {text}: write I/N, with I from 1 to N")
    return Shard(int(found[1]), int(found[2]))


def _screen_of(spec: Spec) -> Callable[[Case], object] | None:
    """None for a user's kernel, whose code runs only in a worker."""
    if framework := spec.framework:
        return lambda case: framework.recipe(case, case.backward)
    return EMULATORS[spec.target]().screen if spec.source is Source.EMULATOR else None


def _is_plain(case: Case) -> bool:
    """Whether it is of the kind that a kernel supports first."""
    return case.dtype == DTYPE.default and not (case.backward or case.invalid or case.operator.features_needed(case))


@cache
def _shipped_entries() -> list[Known]:
    return load_known()


class Candidates:
    """The cases that count against one backend's budget. One that it is known to decline costs nothing."""

    def __init__(self, spec: Spec) -> None:
        self.profiles: dict[str, Profile] = {}
        self._spec, self._screen = spec, _screen_of(spec)
        self._plain: set[str] = set()

    def admits(self, case: Case) -> bool:
        try:
            if self._screen:
                self._screen(case)
        except Exception as error:  # any other error is a result, which the run will show
            return not isinstance(error, NotImplementedError)
        return True

    def add(self, case: Case, profile: Profile) -> None:
        self.profiles[case.id] = profile
        if not self._screen and _is_plain(case):
            self._plain.add(case.id)

    def sample(self, budget: int, required: Collection[str]) -> set[str]:
        if len(self.profiles) <= budget:
            return set(self.profiles)
        chosen = self.profiles.keys() & required
        for favoured, places in (
            # A shipped entry is found stale only by a run of its example.
            (self._examples(), int(budget * _SHARE_OF_EXAMPLES)),
            # An even spread over types and directions would leave a narrow kernel little that it can run.
            (self._plain, round(budget * _SHARE_OF_PLAIN_CASES)),
        ):
            given = chosen & favoured
            room = budget - len(chosen - given)
            chosen |= choose((self.profiles[case_id] for case_id in favoured), min(places, room), given)
        return choose(self.profiles.values(), budget, chosen)

    def _examples(self) -> set[str]:
        entries = _shipped_entries() if self._spec.built_in else []
        return self.profiles.keys() & {entry.case for entry in entries if entry.is_written_for(self._spec)}


def _is_in(shard: Shard, its_hash: int) -> bool:
    return its_hash % shard.total == shard.number - 1


def _requirement(text: str) -> Selector:
    if not text.strip():
        raise InputError("--require is empty; write a selector, such as 'mode=linear' or, for all cases, 'rank>=0'")
    return Selector(text)


def make_plan(
    cases: Iterable[tuple[Case, str]],
    specs: Sequence[Spec],
    shard: Shard | None = None,
    budget: int | None = None,
    require: Sequence[str] = (),
) -> Plan:
    """`budget` binds every backend, in place of its default; 0 lifts it. The sample is drawn before the shard."""
    budgets = {spec.name: (spec.budget or 0) if budget is None else budget for spec in specs}
    candidates = {spec.name: Candidates(spec) for spec in specs if budgets[spec.name]}
    selectors = [_requirement(text) for text in require]
    matched: set[str] = set()
    required: set[str] = set()  # in all shards
    items, digest = Items(), 0
    for case, group in cases:
        case_hash = hash_of(case.id, b"shard")
        digest ^= case_hash
        if selectors and (requiring := [selector.text for selector in selectors if selector.matches(case, group)]):
            matched.update(requiring)
            required.add(case.id)
        if shard is None or _is_in(shard, hash_of(group, b"shard") if is_sequence(group) else case_hash):
            items.add(case.id, group)
        if candidates and (admitting := [own for own in candidates.values() if own.admits(case)]):
            profile = profile_of(case, group)
            for own in admitting:
                own.add(case, profile)

    for selector in selectors:
        if selector.text not in matched:
            raise InputError(f"--require {selector.text!r} matches none of the selected cases")

    work = {spec.name: items for spec in specs}
    sampled = {}
    for name, own in candidates.items():
        sample = own.sample(budgets[name], required)
        if left_out := own.profiles.keys() - sample:
            work[name] = Items(item for item in items if item.case not in left_out)
            sampled[name] = len(sample.intersection(items.cases))
    required_here = tuple(case_id for case_id in items.cases if case_id in required)
    binding_budgets = {name: budgets[name] for name in sampled}
    return Plan(f"{digest:016x}", items, work, tuple(sorted(matched)), required_here, sampled, binding_budgets)
