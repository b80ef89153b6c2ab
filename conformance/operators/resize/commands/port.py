"""`conformance port`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from textwrap import indent
from typing import Annotated

import typer

from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cases.readers import word
from conformance.cli.console import AsJson, StartTimeout, Timeout, finish, say, warn
from conformance.operators.registry import operator_named
from conformance.operators.resize.case import describe_method
from conformance.operators.resize.porting.answers import Agreement, Answer
from conformance.operators.resize.porting.checking import Limits, Source, SourceDied, ask, run_source
from conformance.operators.resize.porting.question import Question, pose
from conformance.operators.resize.porting.reading import SourceCall, read_call

_SIZES_SHOWN = 12


def _listed(sizes: list[str]) -> str:
    shown = ", ".join(sizes[:_SIZES_SHOWN])
    return f"{shown} and {len(sizes) - _SIZES_SHOWN} more" if len(sizes) > _SIZES_SHOWN else shown


def _introduction(call: SourceCall, question: Question, source: Source) -> Iterator[str]:
    yield f"In {call.framework} this call means: {describe_method(question.cases[0].method)}."
    yield f"It was read as {call.function}, and as the case {question.cases[0].id}."
    for piece in call.not_read:
        yield f"Not read, and no part of the answer: {piece}"
    yield from question.notes
    if source.outputs is not None:
        yield "Your text was not run. This call for the same meaning was, in float32:"
        yield indent(source.code, "    ")
    if source.failures:
        yield f"{call.framework} itself fails at these sizes, which are left out: {_listed(source.failures)}"


def _headline(result: Answer) -> str:
    if not result.at_this_size:
        return f"{result.answer} ({result.reason})" if result.reason else result.answer
    if result.answer == Agreement.NOT_EXPRESSIBLE:
        return f"{result.answer} at this size ({result.reason})"
    return f"differs at this size ({result.reason}); {result.answer}"


def _lines(result: Answer) -> Iterator[str]:
    yield f"\n{result.framework}: {_headline(result)}"
    for what, sizes in result.exceptions.items():
        yield f"  {what}: {_listed(sizes)}"
    if result.code:
        calls = operator_named("resize").calls_of(result.framework)
        if about_input := getattr(calls, "PORTED_INPUT", None):
            yield indent(f"# {about_input}", "    ")
        yield indent(result.code, "    ")
    if result.compared:
        yield f"  Both sides were run at {result.compared} sizes."


def _as_json(call: SourceCall, question: Question, source: Source, answers: list[Answer]) -> dict[str, object]:
    return {
        "framework": call.framework,
        "function": call.function,
        "meaning": describe_method(question.cases[0].method),
        "case": question.cases[0].id,
        "given": {"shape": question.given.shape, "size": question.given.size},
        "not_read": call.not_read,
        "notes": question.notes,
        "source": {"code": source.code, "run": source.outputs is not None, "failures": source.failures},
        "answers": list(map(asdict, answers)),
    }


def port(
    call: Annotated[str, typer.Argument(help="Python, such as \"F.interpolate(x, size=(64, 64), mode='bilinear')\".")],
    source: Annotated[
        str | None, typer.Option("--from", help="The call's framework, where its name does not show it.")
    ] = None,
    targets: Annotated[list[str] | None, typer.Option("--to", help="Only this framework. Repeat it for more.")] = None,
    shape: Annotated[
        str | None, typer.Option(help="The input's N, C and extents, in that order, such as 1x3x224x224.")
    ] = None,
    as_json: AsJson = False,
    require_checked: Annotated[
        bool, typer.Option("--require-checked", help="Exit 1 also where a framework is not installed.")
    ] = False,
    timeout: Timeout = None,
    start_timeout: StartTimeout = None,
) -> None:
    """Print the call that computes the same in each other framework."""
    read_framework = word("framework", FRAMEWORKS)
    source_call = read_call(call, read_framework(source) if source else None)
    if targets:
        frameworks = [read_framework(name) for name in targets]
    else:
        frameworks = [name for name in FRAMEWORKS if name != source_call.framework]
    question = pose(source_call.meaning, shape)

    limits = Limits(timeout, start_timeout)
    try:
        source_run = run_source(source_call.framework, question, limits)
    except SourceDied as error:
        warn(f"error: {error}")
        raise typer.Exit(1) from None
    answers = [ask(framework, question, source_run, limits) for framework in frameworks]

    if as_json:
        print(json.dumps(_as_json(source_call, question, source_run, answers)))
    else:
        lines = [line for result in answers for line in _lines(result)]
        say(*_introduction(source_call, question, source_run), *lines)
    unfinished = any(not result.finished for result in answers)
    unchecked = any(result.answer == Agreement.UNCHECKED for result in answers)
    finish(unfinished or (require_checked and unchecked))
