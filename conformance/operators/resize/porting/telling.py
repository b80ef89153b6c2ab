"""What `port` prints."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from textwrap import indent
from typing import NamedTuple

from conformance.cases.model import Case
from conformance.operators.registry import operator_named
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.operators.resize.porting.answers import Agreement, Answer, sizes_of
from conformance.operators.resize.porting.checking import Source, with_remarks
from conformance.operators.resize.porting.gaps import Gap, Gaps, Measured
from conformance.operators.resize.porting.question import Question
from conformance.operators.resize.porting.reading import SourceCall

_SIZES_SHOWN = 12
_NOTHING = 0.005  # levels, below which a gap is printed as 0


class Porting(NamedTuple):
    call: SourceCall
    question: Question
    source: Source
    answers: Sequence[tuple[Answer, Gaps]]


def _listed(sizes: Sequence[str]) -> str:
    shown = ", ".join(sizes[:_SIZES_SHOWN])
    return f"{shown} and {len(sizes) - _SIZES_SHOWN} more" if len(sizes) > _SIZES_SHOWN else shown


def _real_sizes(case: Case, source: Source) -> str:
    trials = (output for output in source.outputs or () if isinstance(output, ResizeTrial))
    return sizes_of(case, next(trial.size for trial in trials if trial.case == case))


def _departures(source: Source) -> dict[str, list[str]]:
    sizes: dict[str, list[str]] = {}
    for case, how in source.departures:
        sizes.setdefault(how, []).append(_real_sizes(case, source))
    return sizes


def _about_the_source(question: Question, source: Source) -> Iterator[str]:
    run = sum(isinstance(output, ResizeTrial) for output in source.outputs or ())
    yield "Your call was rebuilt from its name and its arguments, and run in float32:"
    yield indent(source.code, "    ")
    yield f"Its output is that of the meaning at {run - len(source.departures)} of {run} sizes."
    if question.given.everything and any(case == question.cases[0] for case, _ in source.departures):
        yield "At your own size it is not. The answers below rest on its real output."
    for how, sizes in _departures(source).items():
        yield f"  It departs from the meaning ({how}) at: {_listed(sizes)}"
    if source.failures:
        yield f"{source.framework} itself fails at these sizes, which are left out: {_listed(source.failures)}"
    if source.yardstick is None:
        yield "No gap was measured: your call fails on the image for that."
        return
    sample = source.yardstick.sample
    where = sizes_of(sample.case, source.yardstick.in_float32.shape[2:])
    data = sample.name or "noise, which as a rule shows more than a photograph does (--image takes yours)"
    yield f"Gaps are in levels of 255, at {where}, on {data}."
    yield "For the gap in uint8, a result in floats is first rounded and clipped to uint8, as your code would have to."
    if question.meaning.to_unit_range:
        yield "Your call's result from uint8 is multiplied by 255 for that. No call below divides by 255."


def _introduction(call: SourceCall, question: Question, source: Source) -> Iterator[str]:
    yield f"In {call.framework} this call means: {describe_method(question.cases[0].method)}."
    yield f"It was read as {call.function}, and as the case {question.cases[0].id}."
    for piece in call.not_read:
        yield f"Not read, and no part of the answer: {piece}"
    if call.not_read and question.given.shape:
        yield "The shape is taken for the input of the resize itself, after any step before it."
    yield from (f"Trap: {trap}" for trap in question.traps)
    yield from question.notes
    if source.outputs is not None:
        yield from _about_the_source(question, source)


def _headline(result: Answer) -> str:
    if not result.at_this_size:
        return f"{result.answer} ({result.reason})" if result.reason else result.answer
    if result.answer == Agreement.NOT_EXPRESSIBLE:
        return f"{result.answer} at this size ({result.reason})"
    return f"differs at this size ({result.reason}); {result.answer}"


def _levels(value: float) -> str:
    if value < _NOTHING:
        return "0"
    return f"{value:.2f}" if value < 1 else f"{value:.1f}".removesuffix(".0")


def _gap_line(measured: Measured) -> str:
    def spelled(gap: Gap | str) -> str:
        return gap if isinstance(gap, str) else f"mean {_levels(gap.mean)}, at most {_levels(gap.largest)}"

    return f"  Gap in float32: {spelled(measured.float32)}. In uint8: {spelled(measured.uint8)}."


def _code(framework: str, code: str) -> str:
    about_input = getattr(operator_named("resize").calls_of(framework), "PORTED_INPUT", None)
    return indent(f"# {about_input}\n{code}" if about_input else code, "    ")


def _lines(result: Answer, gaps: Gaps, question: Question, on_users_image: bool) -> Iterator[str]:
    yield f"\n{result.framework}: {_headline(result)}"
    for what, sizes in result.exceptions.items():
        yield f"  {what}: {_listed(sizes)}"
    if result.code:
        yield _code(result.framework, result.code)
    if result.compared:
        yield f"  Both sides were run at {result.compared} sizes."
    if result.code and gaps.of_the_meaning:
        yield _gap_line(gaps.of_the_meaning)

    is_the_closest = gaps.closest is gaps.of_the_meaning
    others = {
        "Its call of this meaning": None if result.code or is_the_closest else gaps.of_the_meaning,
        "The closest call": None if result.code and is_the_closest else gaps.closest,
        "The closest call in uint8": gaps.closest_in_uint8,
        "Its call of the same name": gaps.namesake,
    }
    where = "on your image" if on_users_image else "at this size"
    for title, measured in others.items():
        if measured:
            coincides = f", which gives the same in float32 {where}" if measured.same else ""
            yield f"  {title}{coincides}: {describe_method(measured.case.method)}"
            yield _code(result.framework, with_remarks(measured.code, measured.case, question))
            yield _gap_line(measured)


def as_lines(porting: Porting) -> Iterator[str]:
    yield from _introduction(porting.call, porting.question, porting.source)
    yardstick = porting.source.yardstick
    for result, gaps in porting.answers:
        yield from _lines(result, gaps, porting.question, on_users_image=bool(yardstick and yardstick.sample.name))


def _answer_as_json(result: Answer, gaps: Gaps) -> dict[str, object]:
    calls = gaps._asdict()
    calls["gap"] = calls.pop("of_the_meaning")
    return asdict(result) | {key: measured and measured.as_json() for key, measured in calls.items()}


def as_json(porting: Porting) -> dict[str, object]:
    call, question, source, answers = porting
    rule, sample = question.meaning.size_rule, source.yardstick and source.yardstick.sample
    return {
        "framework": call.framework,
        "function": call.function,
        "meaning": describe_method(question.cases[0].method),
        "case": question.cases[0].id,
        "size_rule": rule and rule.words,
        "given": {"shape": question.given.shape, "size": question.given.size},
        "not_read": call.not_read,
        "notes": question.notes,
        "traps": question.traps,
        "source": {
            "code": source.code,
            "run": source.outputs is not None,
            "failures": source.failures,
            "departures": _departures(source),
        },
        "sample": sample and {"image": sample.name or None, "shape": sample.case.shape},
        "answers": [_answer_as_json(result, gaps) for result, gaps in answers],
    }
