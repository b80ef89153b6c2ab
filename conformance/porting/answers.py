"""Whether another framework computes the same as a call, checked by running both."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any

from conformance.backends.base import Backend
from conformance.backends.registry import FRAMEWORKS
from conformance.cases.ids import spell
from conformance.cases.model import Case, changed, input_of
from conformance.errors import InputError
from conformance.verdicts.against import compare_with
from conformance.verdicts.trial import NoResult, Trial, run_forward

SAME, SAME_EXCEPT, NOT_EXPRESSIBLE, UNCHECKED = (
    "the same",
    "the same except at these sizes",
    "not expressible",
    "not checked",
)
_LENGTHS = (2, 3, 4, 7, 12)
# Beside a grid: extent 1, ties, common image sizes, and one axis that grows while the other shrinks.
_SQUARES = (
    *((n, m) for n in _LENGTHS for m in _LENGTHS),
    (5, 1),
    (1, 5),
    (14, 2),
    (2, 82),
    (82, 41),
    (40, 12),
    (26, 22),
    (10, 4),
    (6, 9),
    (224, 299),
    (224, 112),
)
_GEOMETRIES = (*(((n, n), (m, m)) for n, m in _SQUARES), ((5, 9), (8, 4)), ((9, 5), (4, 8)))
_SCALED_LENGTHS = (*range(1, 17), 25, 40, 90, 224)


@dataclass
class Answer:
    framework: str
    answer: str
    code: str = ""
    reason: str = ""
    exceptions: dict[str, list[str]] = field(default_factory=dict)  # the sizes, by what happens there
    checked: int = 0


def sweep(case: Case) -> Iterator[Case]:
    """The call itself, then the same call at other extents."""
    yield case
    lead, rank = (1,) * (len(case.shape) - 2), min(len(case.shape) - 2, 2)
    changes: list[dict[str, Any]]
    if case.sizing_scale:
        changes = [{"shape": (1, 2, *(*(n for _ in lead), n)[1:])} for n in _SCALED_LENGTHS if n ** len(lead) < 2**16]
    else:
        changes = [
            {"shape": (1, 2, *lead[rank:], *extents[-rank:]), "size": (*lead[rank:], *size[-rank:])}
            for extents, size in _GEOMETRIES
        ]
    for change in changes:
        with contextlib.suppress(InputError):
            if (other := changed(case, **change)) != case:
                yield other


def outputs(cases: Sequence[Case], backend: Backend) -> list[Trial | NoResult]:
    results: list[Trial | NoResult] = []
    for case in cases:
        try:
            results.append(run_forward(case, backend, input_of(case)))
        except NoResult as failure:
            results.append(failure)
    return results


def code_for(framework: str, case: Case) -> str:
    """The call alone. Raises `NotImplementedError` where the framework has none."""
    return dedent(FRAMEWORKS[framework]().recipe(case, backward=False).spelled_call())


def _difference(source: Trial, target: Trial | NoResult) -> str | None:
    if isinstance(target, NoResult):
        return "it has no such call" if target.status == "unsupported" else "it fails"
    if target.seen.shape != source.seen.shape:
        return "the size differs"
    if compare_with(target, source.seen, strict=False).grade:
        return None
    if target.copies:
        return "it picks other pixels"
    small = abs(target.seen - source.seen).max() < 0.01
    return "the values differ by less than 1% of the input's range" if small else "the values differ"


def answer(
    framework: str,
    cases: Sequence[Case],
    source: Sequence[Trial | NoResult] | None,
    target: Sequence[Trial | NoResult] | None,
) -> Answer:
    """`source` and `target` are the outputs for `cases`, or None where a framework is not installed."""
    result = Answer(framework, NOT_EXPRESSIBLE)
    for case in cases:
        try:
            result.code = code_for(framework, case)
            break
        except NotImplementedError as refusal:
            result.reason = result.reason or str(refusal)
    else:
        return result
    if source is None or target is None:
        return Answer(
            framework,
            UNCHECKED,
            result.code,
            "a framework is not installed, so this rests on the tables alone",
        )

    agreeing = 0
    for case, ours, theirs in zip(cases, source, target, strict=True):
        if isinstance(ours, Trial):
            result.checked += 1
            if difference := _difference(ours, theirs):
                result.exceptions.setdefault(difference, []).append(f"{spell(case.shape[2:])}→{spell(ours.size)}")
            agreeing += difference is None and ours.size != case.shape[2:]
    if not agreeing:
        return Answer(framework, NOT_EXPRESSIBLE, reason=result.reason or "its call differs at every size tried")
    result.answer = SAME_EXCEPT if result.exceptions else SAME
    return result
