"""Runs the source and each target in a process of its own, and gathers the answers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from conformance.backends.registry import find_backend, installed
from conformance.backends.starting import start_isolated
from conformance.cases.ids import spell
from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.hosts.answers import CannotStart, NoResult, Status
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.operators.resize.porting.answers import (
    Agreement,
    Answer,
    Outputs,
    answer,
    code_for,
    crashed_or_hung,
    first_line,
    outputs,
    sizes_of,
    why_no_call,
)
from conformance.operators.resize.porting.examples import Given
from conformance.operators.resize.porting.question import NOT_WHOLE, Question

_EXTENT_NAMES = ("output depth", "output height", "output width")


class Limits(NamedTuple):
    """In seconds. None is the default."""

    call: float | None
    start: float | None


class Source(NamedTuple):
    framework: str
    code: str  # the adapter's call for the meaning that was read, which is run in place of the user's text
    outputs: Outputs | None  # None where the framework is not installed
    failures: list[str]  # the sizes, other than the user's, at which the framework itself fails


class SourceDied(Exception):
    """The source crashed or hung at the user's call, which need not be the user's mistake."""


def _run(framework: str, cases: Sequence[Case], limits: Limits) -> Outputs:
    with start_isolated(find_backend(framework), limits.call, limits.start) as backend:
        [first] = outputs(cases[:1], backend)
        if crashed_or_hung(first):  # each further case could cost a wait and a new process
            return [first] * len(cases)
        return [first, *outputs(cases[1:], backend)]


def run_source(framework: str, question: Question, limits: Limits) -> Source:
    """Raises where the framework has no output for the user's own call."""
    cases = [changed(case, layout=question.layout) for case in question.cases]
    first = cases[0]
    own = [case for case in cases if question.given.fits(case, first)]
    with_call = [case for case in own if why_no_call(framework, case) is None]
    if not with_call:
        raise InputError(f"{framework}'s side cannot be run at {sizes_of(first)}: {why_no_call(framework, first)}")
    if not installed(framework):
        return Source(framework, code_for(framework, with_call[0]), outputs=None, failures=[])

    results = dict(zip(cases, _run(framework, cases, limits), strict=True))
    for case in question.unlike_the_call:
        results[changed(case, layout=question.layout)] = NoResult(Status.UNSUPPORTED, NOT_WHOLE)
    ran = [case for case in with_call if isinstance(results[case], ResizeTrial)]
    if not ran:
        failure = results[with_call[0]]
        assert isinstance(failure, NoResult)
        message = f"{framework} does not run this call at {sizes_of(with_call[0])}: {first_line(failure)}"
        raise SourceDied(message) if failure.fatal else InputError(message)
    failures = [
        sizes_of(case)
        for case, result in results.items()
        if isinstance(result, NoResult) and result.status != Status.UNSUPPORTED and not result.fatal
    ]
    return Source(framework, code_for(framework, ran[0]), list(results.values()), failures)


def _marked_as_example(result: Answer, given: Given) -> Answer:
    """A size that the user did not give is named in the code itself, so that the warning is copied with it."""
    if not result.code or given.everything:
        return result
    case = Case.parse(result.case)
    examples = []
    if given.written_axes:
        names = _EXTENT_NAMES[-len(case.size) :]
        examples += [f"the {names[axis]} {m}" for axis, m in enumerate(case.size) if axis not in given.written_axes]
    elif not given.size:
        examples.append(f"the size {spell(case.size)}")
    if not given.shape:
        examples.append(f"an input of {spell(case.shape)}")
    return replace(result, code=f"{result.code}\n# example values, not from your call: {' and '.join(examples)}")


def _for_target(case: Case) -> Case:
    """Adaptive pooling depends on the size alone, and Paddle's takes no scale."""
    return changed(case, scale=None, size=case.size) if case.mode == "adaptive" else case


def _checked_if_possible(framework: str, question: Question, source: Source, limits: Limits) -> Answer:
    cases = [_for_target(case) for case in question.cases]
    from_tables = answer(framework, cases, source=None, target=None, given=question.given)
    if from_tables.answer != Agreement.UNCHECKED:
        return from_tables
    if source.outputs is None or not installed(framework):
        missing = source.framework if source.outputs is None else framework
        return replace(from_tables, reason=f"{missing} is not installed, so this rests on the tables alone")
    try:
        target = _run(framework, cases, limits)
    except CannotStart as failure:
        return replace(from_tables, reason=first_line(failure), finished=False)
    return answer(framework, cases, source.outputs, target, question.given)


def ask(framework: str, question: Question, source: Source, limits: Limits) -> Answer:
    result = _checked_if_possible(framework, question, source, limits)
    return _marked_as_example(result, question.given)
