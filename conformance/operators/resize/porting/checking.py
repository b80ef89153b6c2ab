"""Runs the source and each target in a process of its own, and gathers the answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from conformance.backends.registry import find_backend, how_to_install, installed
from conformance.backends.starting import start_isolated
from conformance.cases.ids import spell
from conformance.cases.model import Case, input_of
from conformance.errors import InputError
from conformance.hosts.answers import CannotStart, NoResult
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.operators.resize.porting.answers import (
    Agreement,
    Answer,
    Output,
    Outputs,
    answer,
    crashed_or_hung,
    first_line,
    for_target,
    outputs,
    sizes_of,
)
from conformance.operators.resize.porting.gaps import Gaps, Yardstick, measure_gaps
from conformance.operators.resize.porting.own_call import OwnCall
from conformance.operators.resize.porting.question import Question
from conformance.operators.resize.porting.sample import Sample
from conformance.operators.resize.porting.source import RunningSource, departure, rebuilt_at, running_source

_EXTENT_NAMES = ("output depth", "output height", "output width")
_NONE_TRIED = "a call of another meaning may give the same values at particular sizes, and none was tried"


class Limits(NamedTuple):
    """In seconds. None is the default."""

    call: float | None
    start: float | None


class Source(NamedTuple):
    framework: str
    code: str  # the user's call, as it was rebuilt
    outputs: Outputs | None = None  # None where the framework is not installed
    failures: Sequence[str] = ()  # the sizes, other than the user's, at which the framework itself fails
    departures: Sequence[tuple[Case, str]] = ()  # where its output is not that of the meaning, and how
    yardstick: Yardstick | None = None  # None also where it fails on the sample


class SourceDied(Exception):
    """The source crashed or hung at the user's call, which need not be the user's mistake."""


def _unless_the_first_dies(run: Callable[[Case], Output], cases: Sequence[Case]) -> list[Output]:
    first = run(cases[0])
    if crashed_or_hung(first):  # each further case could cost a wait and a new process
        return [first] * len(cases)
    return [first, *map(run, cases[1:])]


def _yardstick(source: RunningSource, sample: Sample) -> Yardstick | None:
    in_float32 = source.output(sample.case, sample.pixels.astype(np.float32))
    if isinstance(in_float32, NoResult):
        return None
    try:
        return Yardstick(sample, in_float32.seen, source.result(sample.case, sample.pixels))
    except NoResult as failure:
        return Yardstick(sample, in_float32.seen, first_line(failure))


def run_source(own: OwnCall, question: Question, sample: Sample, limits: Limits) -> Source:
    """Raises where the framework has no output for the user's own call."""
    framework, cases = own.library.framework, question.cases
    if not installed(framework):
        return Source(framework, rebuilt_at(own, question, cases[0]).code)

    with running_source(own, question, *limits) as source:
        results = _unless_the_first_dies(lambda case: source.output(case, input_of(case)), cases)
        trials = [result for result in results if isinstance(result, ResizeTrial)]
        own_case = next((trial.case for trial in trials if question.given.fits(trial.case, cases[0])), None)
        if own_case is None:
            failure = results[0]
            assert isinstance(failure, NoResult)
            message = f"{framework} does not run this call at {sizes_of(cases[0])}: {first_line(failure)}"
            raise SourceDied(message) if failure.fatal else InputError(message)
        yardstick = _yardstick(source, sample)

    failures = [
        sizes_of(case)
        for case, result in zip(cases, results, strict=True)
        if isinstance(result, NoResult) and not result.fatal
    ]
    departures = [(trial.case, how) for trial in trials if (how := departure(question.meaning, trial))]
    return Source(framework, rebuilt_at(own, question, own_case).code, results, failures, departures, yardstick)


def with_remarks(code: str, case: Case, question: Question) -> str:
    """A size that the user did not give is named in the code itself, so that the warning is copied with it."""
    given, rule = question.given, question.meaning.size_rule
    examples = []
    if given.written_axes:
        names = _EXTENT_NAMES[-len(case.size) :]
        examples += [f"the {names[axis]} {m}" for axis, m in enumerate(case.size) if axis not in given.written_axes]
    elif not given.size:
        examples.append(f"the size {spell(case.size)}")
    if not given.shape:
        examples.append(f"an input of {spell(case.shape)}")

    lines = [code]
    if rule and not case.sizing_scale:
        lines.append(f"# this size is for an input of {spell(case.shape[2:])}; in your call, {rule.words}")
    elif question.meaning.scale and not case.sizing_scale:
        lines.append(f"# this size is for an input of {spell(case.shape[2:])}; your call has a scale")
    if examples:
        lines.append(f"# example values, not from your call: {' and '.join(examples)}")
    return "\n".join(lines)


def _unrun(from_tables: Answer, why: str) -> Answer:
    if from_tables.answer == Agreement.UNCHECKED:
        return replace(from_tables, reason=why)
    return replace(from_tables, reason=f"{from_tables.reason}; {_NONE_TRIED}")


def _in_view_of_the_sample(result: Answer, gaps: Gaps, yardstick: Yardstick) -> Answer:
    """The sample may have another size, or other data, than those on which the two sides agreed."""
    if not result.code or result.at_this_size or not gaps.of_the_meaning or gaps.of_the_meaning.same:
        return result
    sample = yardstick.sample
    sizes = sizes_of(sample.case, yardstick.in_float32.shape[2:])
    what = f"the values differ on {'your image' if sample.name else 'the noise for the gaps'}"
    result = replace(result, answer=Agreement.SAME_EXCEPT, exceptions={**result.exceptions, what: [sizes]})
    return replace(result, reason=f"{sizes}: {what}", at_this_size=True) if sample.name else result


def _checked_if_possible(framework: str, question: Question, source: Source, limits: Limits) -> tuple[Answer, Gaps]:
    cases = [for_target(case) for case in question.cases]
    result = answer(framework, cases, source=None, target=None, given=question.given)
    if source.outputs is None or not installed(framework):
        missing = source.framework if source.outputs is None else framework
        why = f"{missing} is not installed, so this rests on the tables alone; {how_to_install(missing)}"
        return _unrun(result, why), Gaps()
    try:
        with start_isolated(find_backend(framework), *limits) as host:
            if result.code:
                target = _unless_the_first_dies(lambda case: outputs([case], host)[0], cases)
                result = answer(framework, cases, source.outputs, target, question.given)
            if source.yardstick is None or result.answer == Agreement.UNCHECKED:
                return result, Gaps()
            gaps = measure_gaps(framework, host, source.yardstick)
            return _in_view_of_the_sample(result, gaps, source.yardstick), gaps
    except CannotStart as failure:
        return replace(_unrun(result, first_line(failure)), finished=False), Gaps()
    except NoResult as death:
        reason = "; ".join(filter(None, (result.reason, f"no gap was measured: {first_line(death)}")))
        return replace(result, reason=reason, finished=False), Gaps()


def ask(framework: str, question: Question, source: Source, limits: Limits) -> tuple[Answer, Gaps]:
    result, gaps = _checked_if_possible(framework, question, source, limits)
    if result.code:
        result = replace(result, code=with_remarks(result.code, Case.parse(result.case), question))
    return result, gaps
