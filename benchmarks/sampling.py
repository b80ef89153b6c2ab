"""How many faults a sample of smoke catches, beside samples of the same size by a hash of the id."""

import math
import statistics
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from conformance.backends.plugin import Plugin
from conformance.backends.registry import name_backend
from conformance.backends.spec import Source, Spec
from conformance.cases.model import Case
from conformance.cases.selector import Selector
from conformance.cases.suites import select_cases
from conformance.hosts.answers import Status
from conformance.reports.text import markdown_table
from conformance.runs.plan import make_plan
from conformance.runs.sampling import choose, hash_of
from conformance.runs.traits import profile_of
from conformance.verdicts.judge import judge
from tests.kernels.honest import Kernel
from tests.kernels.planted import FAULTS
from tests.kernels.unforeseen import UNFORESEEN

_BUDGETS = (30, 60, 120, 300, 600, 1200)
# One hash is one draw. The first is that by which release 0.1 sampled, and the others show how lucky it was.
_HASHES = (b"sample", *(f"draw {number}".encode() for number in range(9)))
_USERS_KERNEL = Spec("kernel", Source.FILE, "kernel.py")
_NARROW_KERNELS = (
    "op=resize mode=nearest,linear rank=4 dtype=float32 direction=forward layout=NCHW",
    "op=resize mode=nearest,linear rank=4 dtype=uint8,int8 layout=NHWC",
)


def _catching(kernel: Any) -> Callable[[Case], bool]:
    backend = Plugin("kernel", kernel)
    return cache(lambda case: judge(case, backend).row["status"] == Status.FAIL)


class _Faults:
    """A case is judged once for each fault, whatever samples it is in."""

    def __init__(self, faults: Mapping[str, Any]) -> None:
        self._faults = [(fault, _catching(fault.kernel)) for fault in faults.values()]
        self._fails_honestly = _catching(Kernel())

    def caught_by(self, sample: Collection[Case]) -> int:
        small_first = sorted(sample, key=lambda case: (_elements(case), case.id))
        return sum(
            any(
                case.op == fault.op and fault.when(case) and fails(case) and not self._fails_honestly(case)
                for case in small_first
            )
            for fault, fails in self._faults
        )


def _elements(case: Case) -> int:
    return math.prod(case.shape) + math.prod(case.output_shape)


def _samples(smoke: Sequence[tuple[Case, str]], budget: int) -> tuple[list[Case], list[Case], list[list[Case]]]:
    """That of a built-in backend which declines nothing, that of a user's kernel, and one by each hash."""
    cases = {case.id: case for case, _ in smoke}
    built_in = choose((profile_of(case, group) for case, group in smoke), budget)
    users = make_plan(smoke, [_USERS_KERNEL], budget=budget).work[_USERS_KERNEL.name]
    by_hash = [sorted(cases.values(), key=lambda case: hash_of(case.id, purpose))[:budget] for purpose in _HASHES]
    return [cases[case_id] for case_id in built_in], [cases[item.case] for item in users], by_hash


def samples(_: Path) -> None:
    np.seterr(all="ignore")
    smoke = list(select_cases(["smoke"], "op=resize,reshape"))  # the operators of the faults
    drawn = {budget: _samples(smoke, budget) for budget in _BUDGETS}
    measures: dict[str, Callable[[list[Case]], int]] = {
        f"Caught, of the {len(FAULTS)} planted faults": _Faults(FAULTS).caught_by,
        f"Caught, of the {len(UNFORESEEN)} unforeseen faults": _Faults(UNFORESEEN).caught_by,
        "Thousands of elements": lambda sample: sum(map(_elements, sample)) // 1000,
    }
    for text in _NARROW_KERNELS:
        measures[f"Cases with {text}"] = _counting(Selector(text))
    for title, measure in measures.items():
        lines = []
        for budget, (built_in, users, by_hash) in drawn.items():
            figures = [measure(sample) for sample in by_hash]
            spread = f"{statistics.mean(figures):.1f} ({min(figures)} to {max(figures)})"
            lines.append([*map(str, (budget, measure(built_in), measure(users), figures[0])), spread])
        heads = ["Budget", "Built-in backend", "User's kernel", "Hash of 0.1", f"Mean of {len(_HASHES)} hashes"]
        print(title, markdown_table(heads, lines), sep="\n", flush=True)


def _counting(selector: Selector) -> Callable[[list[Case]], int]:
    return lambda sample: sum(map(selector.matches, sample))


def planning(_: Path) -> None:
    """The CPU time that a budget adds to the start of a run."""
    lines = []
    for suite in ("smoke", "full"):
        cases = list(select_cases([suite]))
        for spec, budget in ((name_backend("jax"), 600), (name_backend("openvino"), 3000), (_USERS_KERNEL, 600)):
            start = time.process_time()
            make_plan(cases, [spec], budget=budget)
            lines.append([suite, spec.name, str(budget), f"{time.process_time() - start:.2f}"])
    print(markdown_table(["Suite", "Backend", "Budget", "Seconds"], lines))
