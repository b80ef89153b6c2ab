"""Whether another framework computes the same as a call, from the outputs of both."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from conformance.backends.frameworks.printing import inlined
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cases.ids import spell
from conformance.cases.model import Case
from conformance.hosts.answers import NoResult
from conformance.hosts.base import Host
from conformance.operators.resize.oracle.against import compare_with
from conformance.operators.resize.oracle.separable import SeparableTaps
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.operators.resize.porting.question import Given

Outputs = Sequence[ResizeTrial | NoResult]

SAME, SAME_EXCEPT, NOT_EXPRESSIBLE, UNCHECKED = (
    "the same",
    "the same except at these sizes",
    "not expressible",
    "not checked",
)
_NOTHING_GIVEN = Given()
_MAY_COINCIDE = "a call of another meaning may give the same values at particular sizes, and none was tried"
_SMALL_DIFFERENCE = 0.01
_LONGEST_REASON = 300


@dataclass
class Answer:
    framework: str
    answer: str
    code: str = ""
    reason: str = ""
    exceptions: dict[str, list[str]] = field(default_factory=dict)  # the sizes, by what happens there
    checked: int = 0  # the sizes at which the source gave an output and this framework was asked for one
    compared: int = 0  # those at which both gave one
    case: str = ""  # the case that `code` is for
    at_this_size: bool = False  # `reason` is about the user's own shape and size, and others may fare better
    finished: bool = True  # False after a crash, a hang or a failure to start


def outputs(cases: Sequence[Case], backend: Host) -> list[ResizeTrial | NoResult]:
    results: list[ResizeTrial | NoResult] = []
    for case in cases:
        try:
            results.append(backend.run(SeparableTaps().forward_call(case)))
        except NoResult as failure:
            results.append(failure)
    return results


def code_for(framework: str, case: Case) -> str:
    """The call alone. Raises `NotImplementedError` where the framework has none."""
    return inlined(FRAMEWORKS[framework]().recipe(case, backward=False).call)


def why_no_call(framework: str, case: Case) -> str | None:
    try:
        code_for(framework, case)
    except NotImplementedError as refusal:
        return str(refusal)
    return None


def sizes_of(case: Case, size: tuple[int, ...] | None = None) -> str:
    return f"{spell(case.shape[2:])}→{spell(size or case.size)}"


def first_line(failure: Exception) -> str:
    return str(failure).strip().partition("\n")[0][:_LONGEST_REASON]


def _difference(source: ResizeTrial, target: ResizeTrial | NoResult) -> str | None:
    if isinstance(target, NoResult):
        if target.fatal:
            return "it crashed or ran out of time"
        return "it has no such call" if target.status == "unsupported" else "it fails"
    if target.seen.shape != source.seen.shape:
        return "the size differs"
    if compare_with(target, source.seen, strict=False).grade:
        return None
    if target.copies:
        return "it picks other pixels"
    small = abs(target.seen - source.seen).max() < _SMALL_DIFFERENCE
    return "the values differ by less than 1% of the input's range" if small else "the values differ"


def _from_tables(framework: str, cases: Sequence[Case], given: Given) -> Answer:
    """The answer before anything is run."""
    first = cases[0]
    with_call = [case for case in cases if why_no_call(framework, case) is None]
    if own := next((case for case in with_call if given.fits(case, first)), None):
        reason = "a framework is not installed, so this rests on the tables alone"
        return Answer(framework, UNCHECKED, code_for(framework, own), reason, case=own.id)
    reason = f"{why_no_call(framework, first)}; {_MAY_COINCIDE}"
    if with_call:
        return Answer(framework, NOT_EXPRESSIBLE, reason=f"{sizes_of(first)}: {reason}", at_this_size=True)
    return Answer(framework, NOT_EXPRESSIBLE, reason=reason)


def _compare(result: Answer, cases: Sequence[Case], source: Outputs, target: Outputs) -> list[Case]:
    """Counts into `result`, and gives the cases at which the two agree."""
    agreeing = []
    for case, ours, theirs in zip(cases, source, target, strict=True):
        if isinstance(ours, NoResult):
            # Where the source fails there is nothing to port. Where only its adapter declines, the call may differ.
            if ours.status == "unsupported" or ours.fatal:
                what = f"not compared, as the source was not run ({first_line(ours)})"
                where = spell(case.shape[2:]) if case.sizing_scale else sizes_of(case)
                result.exceptions.setdefault(what, []).append(where)
            continue
        result.checked += 1
        result.compared += isinstance(theirs, ResizeTrial)
        if difference := _difference(ours, theirs):
            result.exceptions.setdefault(difference, []).append(sizes_of(case, ours.size))
        else:
            agreeing.append(case)
    result.finished = not any(isinstance(output, NoResult) and output.fatal for output in (*source, *target))
    return agreeing


def _without_own_output(result: Answer, sizes: str, failure: ResizeTrial | NoResult) -> Answer:
    """The answer where the target gave nothing of the right size for the user's call."""
    why = first_line(failure) if isinstance(failure, NoResult) else f"its size is {spell(failure.size)}"
    if isinstance(failure, NoResult) and failure.fatal:
        return replace(result, answer=UNCHECKED, reason=f"{sizes}: {why}", exceptions={})
    return replace(
        result, answer=NOT_EXPRESSIBLE, code="", case="", reason=f"{sizes}: {why}", exceptions={}, at_this_size=True
    )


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
    own = [
        (case, ours, theirs)
        for case, ours, theirs in zip(cases, source, target, strict=True)
        if isinstance(ours, ResizeTrial) and given.fits(case, cases[0])
    ]
    if not own:
        return replace(result, reason="the source did not run this call", exceptions={})
    ran = [
        (case, ours, theirs)
        for case, ours, theirs in own
        if isinstance(theirs, ResizeTrial) and theirs.size == ours.size
    ]
    if not ran:
        case, ours, theirs = own[0]
        return _without_own_output(result, sizes_of(case, ours.size), theirs)

    case, ours, theirs = ran[0]
    result = replace(result, code=code_for(framework, case), case=case.id, reason="")
    # Every resize agrees where it has nothing to do, which shows nothing unless that is the user's own call.
    agrees_at_own = given.everything and case in agreeing
    if not agrees_at_own and all(other.size == other.shape[2:] for other in agreeing):
        reason = "its call differs at every size tried"
        return replace(result, answer=NOT_EXPRESSIBLE, code="", case="", reason=reason, exceptions={})
    if given.everything and not agrees_at_own:
        result = replace(result, reason=f"{sizes_of(case, ours.size)}: {_difference(ours, theirs)}", at_this_size=True)
    return replace(result, answer=SAME_EXCEPT if result.exceptions else SAME)
