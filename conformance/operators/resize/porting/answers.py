"""Whether another framework computes the same as a call, from the outputs of both."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from conformance.backends.frameworks.printing import inlined
from conformance.backends.frameworks.recipe import Step
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cases.ids import spell
from conformance.cases.model import Case, changed
from conformance.hosts.answers import NoResult, Status
from conformance.hosts.base import Host
from conformance.operators.resize.oracle.against import compare_with
from conformance.operators.resize.oracle.separable import SeparableTaps
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.operators.resize.porting.examples import Given

Output = ResizeTrial | NoResult
Outputs = Sequence[Output]

_NOTHING_GIVEN = Given()
_SMALL_DIFFERENCE = 0.01
_LONGEST_REASON = 300  # characters


class Agreement(StrEnum):
    SAME = "the same"
    SAME_EXCEPT = "the same except at these sizes"
    NOT_EXPRESSIBLE = "not expressible"
    UNCHECKED = "not checked"


@dataclass
class Answer:
    framework: str
    answer: Agreement
    code: str = ""
    reason: str = ""
    exceptions: dict[str, list[str]] = field(default_factory=dict)  # the sizes, by what happens there
    checked: int = 0  # the sizes at which the source gave an output and this framework was asked for one
    compared: int = 0  # those at which both gave one
    case: str = ""  # the case that `code` is for
    at_this_size: bool = False  # `reason` is about the user's own shape and size, and others may fare better
    finished: bool = True  # False after a crash, a hang or a failure to start


class _Pair(NamedTuple):
    """A case for which the source gave an output, and what the target gave."""

    case: Case
    source: ResizeTrial
    target: Output

    @property
    def sizes(self) -> str:
        return sizes_of(self.case, self.source.size)

    @property
    def has_equal_sizes(self) -> bool:
        return isinstance(self.target, ResizeTrial) and self.target.size == self.source.size


def crashed_or_hung(output: Output) -> bool:
    return isinstance(output, NoResult) and output.fatal


def outputs(cases: Sequence[Case], backend: Host) -> list[Output]:
    results: list[Output] = []
    for case in cases:
        try:
            results.append(backend.run(SeparableTaps().forward_call(case)))
        except NoResult as failure:
            results.append(failure)
    return results


def for_target(case: Case) -> Case:
    """Adaptive pooling depends on the size alone, and Paddle's takes no scale."""
    return changed(case, scale=None, size=case.size) if case.mode == "adaptive" else case


def _call_for(framework: str, case: Case) -> Step:
    return FRAMEWORKS[framework]().recipe(case, backward=False).call


def code_for(framework: str, case: Case) -> str:
    """The call alone. Raises `NotImplementedError` where the framework has none."""
    return inlined(_call_for(framework, case))


def why_no_call(framework: str, case: Case) -> str | None:
    try:
        _call_for(framework, case)
    except NotImplementedError as refusal:
        return str(refusal)
    return None


def sizes_of(case: Case, size: tuple[int, ...] | None = None) -> str:
    return f"{spell(case.shape[2:])}→{spell(size or case.size)}"


def first_line(failure: Exception) -> str:
    return str(failure).strip().partition("\n")[0][:_LONGEST_REASON]


def _difference(pair: _Pair) -> str | None:
    source, target = pair.source, pair.target
    if isinstance(target, NoResult):
        if target.fatal:
            return "it crashed or ran out of time"
        return "it has no such call" if target.status == Status.UNSUPPORTED else "it fails"
    if target.seen.shape != source.seen.shape:
        return "the size differs"
    if compare_with(target, source.seen, strict=False).grade:
        return None
    if target.copies:
        return "it picks other pixels"
    if abs(target.seen - source.seen).max() < _SMALL_DIFFERENCE:
        return "the values differ by less than 1% of the input's range"
    return "the values differ"


def _from_tables(framework: str, cases: Sequence[Case], given: Given) -> Answer:
    """The answer before anything is run."""
    first = cases[0]
    with_call = [case for case in cases if why_no_call(framework, case) is None]
    for case in with_call:
        if given.fits(case, first):
            reason = "a framework is not installed, so this rests on the tables alone"
            return Answer(framework, Agreement.UNCHECKED, code_for(framework, case), reason, case=case.id)

    reason = why_no_call(framework, first) or ""
    if with_call:
        return Answer(framework, Agreement.NOT_EXPRESSIBLE, reason=f"{sizes_of(first)}: {reason}", at_this_size=True)
    return Answer(framework, Agreement.NOT_EXPRESSIBLE, reason=reason)


def _compare(result: Answer, cases: Sequence[Case], source: Outputs, target: Outputs) -> list[Case]:
    """Counts into `result`, and gives the cases at which the two agree."""
    agreeing = []
    for case, from_source, from_target in zip(cases, source, target, strict=True):
        if isinstance(from_source, NoResult):
            # Where the source fails there is nothing to port.
            if from_source.fatal:
                what = f"not compared, as the source was not run ({first_line(from_source)})"
                where = spell(case.shape[2:]) if case.sizing_scale else sizes_of(case)
                result.exceptions.setdefault(what, []).append(where)
            continue

        result.checked += 1
        if isinstance(from_target, ResizeTrial):
            result.compared += 1
        pair = _Pair(case, from_source, from_target)
        if difference := _difference(pair):
            result.exceptions.setdefault(difference, []).append(pair.sizes)
        else:
            agreeing.append(case)
    result.finished = not any(map(crashed_or_hung, (*source, *target)))
    return agreeing


def _not_expressible(result: Answer, reason: str, at_this_size: bool) -> Answer:
    without_code = replace(result, code="", case="", exceptions={})
    return replace(without_code, answer=Agreement.NOT_EXPRESSIBLE, reason=reason, at_this_size=at_this_size)


def _without_own_output(result: Answer, pair: _Pair) -> Answer:
    """The answer where the target gave nothing of the right size for the user's call."""
    target = pair.target
    why = first_line(target) if isinstance(target, NoResult) else f"its size is {spell(target.size)}"
    reason = f"{pair.sizes}: {why}"
    if crashed_or_hung(target):
        return replace(result, answer=Agreement.UNCHECKED, reason=reason, exceptions={})
    return _not_expressible(result, reason, at_this_size=True)


def answer(
    framework: str, cases: Sequence[Case], source: Outputs | None, target: Outputs | None, given: Given = _NOTHING_GIVEN
) -> Answer:
    """`source` and `target` are the outputs for `cases`, or None where a framework is not installed.

    The code is always for a case that has all that the user gave.
    """
    result = _from_tables(framework, cases, given)
    if not result.code or source is None or target is None:
        return result
    agreeing = _compare(result, cases, source, target)
    own_pairs = [
        _Pair(case, from_source, from_target)
        for case, from_source, from_target in zip(cases, source, target, strict=True)
        if isinstance(from_source, ResizeTrial) and given.fits(case, cases[0])
    ]
    if not own_pairs:
        return replace(result, reason="the source did not run this call", exceptions={})
    own = next((pair for pair in own_pairs if pair.has_equal_sizes), None)
    if own is None:
        return _without_own_output(result, own_pairs[0])

    result = replace(result, code=code_for(framework, own.case), case=own.case.id, reason="")
    # Every resize agrees where it has nothing to do, which shows nothing unless that is the user's own call.
    agrees_at_own = given.everything and own.case in agreeing
    agrees_at_a_new_size = any(case.size != case.shape[2:] for case in agreeing)
    if not agrees_at_own and not agrees_at_a_new_size:
        return _not_expressible(result, "its call differs at every size tried", at_this_size=False)
    if given.everything and not agrees_at_own:
        result = replace(result, reason=f"{own.sizes}: {_difference(own)}", at_this_size=True)
    return replace(result, answer=Agreement.SAME_EXCEPT if result.exceptions else Agreement.SAME)
