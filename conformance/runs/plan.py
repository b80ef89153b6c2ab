"""Which cases each backend gets: the selection, the shard, and the sample within a budget."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from conformance.backends.frameworks.base import Framework
from conformance.backends.spec import Spec
from conformance.cases.model import Case
from conformance.cases.selector import Selector
from conformance.errors import InputError
from conformance.runs.folder import Shard
from conformance.runs.job import Item


@dataclass(frozen=True)
class Plan:
    digest: str  # of the whole selection, so that shards know each other
    items: list[Item]
    work: dict[str, Sequence[Item]]  # by backend
    require: tuple[str, ...] = ()  # the selectors of --require
    required: tuple[str, ...] = ()  # the ids among `items` that one of them matches


def read_shard(text: str | None) -> Shard | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise InputError(f"--shard {text}: write I/N, with I from 1 to N")
    return Shard(int(found[1]), int(found[2]))


def _hash(case_id: str, purpose: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(case_id.encode(), digest_size=8, person=purpose).digest())


def _expressible(framework: Framework, case: Case) -> bool:
    try:
        framework.recipe(case, case.backward)
    except NotImplementedError:
        return False
    return True


def _budgeted_frameworks(specs: Sequence[Spec], budget: int | None) -> dict[str, Framework]:
    """By backend, the frameworks that get only a sample of the cases."""
    if budget == 0:
        return {}
    frameworks = {spec.name: spec.framework for spec in specs}
    return {name: framework for name, framework in frameworks.items() if framework and framework.budget}


def _beyond_budget(case_ids: list[str], budget: int | None) -> set[str]:
    """The sample goes by a hash, so that every run and every shard draws the same one."""
    shuffled = sorted(case_ids, key=lambda case_id: _hash(case_id, b"sample"))
    return set(shuffled[budget:])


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
    """`budget` replaces the default of each backend that compiles every shape; 0 lifts it."""
    budgeted = _budgeted_frameworks(specs, budget)
    to_compile: dict[str, list[str]] = {name: [] for name in budgeted}  # an unsupported case costs nothing
    selectors = [_requirement(text) for text in require]
    matched: set[str] = set()
    items, required, digest = [], [], 0
    for case, group in cases:
        case_hash = _hash(case.id, b"shard")
        digest ^= case_hash
        requiring = [selector.text for selector in selectors if selector.matches(case, group)]
        matched.update(requiring)
        if shard is None or case_hash % shard.total == shard.number - 1:
            items.append(Item(case.id, group))
            if requiring:
                required.append(case.id)
        for name, framework in budgeted.items():
            if _expressible(framework, case):
                to_compile[name].append(case.id)

    for selector in selectors:
        if selector.text not in matched:
            raise InputError(f"--require {selector.text!r} matches none of the selected cases")

    work: dict[str, Sequence[Item]] = {spec.name: items for spec in specs}
    for name, case_ids in to_compile.items():
        left_out = _beyond_budget(case_ids, budget or budgeted[name].budget)
        work[name] = [item for item in items if item.case not in left_out]
    return Plan(f"{digest:016x}", items, work, tuple(sorted(matched)), tuple(required))
