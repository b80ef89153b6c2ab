"""`conformance port`."""

import json
from dataclasses import asdict
from textwrap import indent
from typing import Annotated

import typer

from conformance.backends.frameworks.recipe import describe_method
from conformance.backends.registry import FRAMEWORKS, find_backend, installed
from conformance.cases.fields import word
from conformance.cases.model import Case
from conformance.cli.console import AsJson, say
from conformance.errors import InputError
from conformance.porting.answers import Answer, answer, code_for, outputs, sweep
from conformance.porting.reading import SourceCall, read_call
from conformance.runs.isolated import Isolated
from conformance.verdicts.trial import NoResult, Trial

_SIZES_SHOWN = 12
_INPUTS = {
    **dict.fromkeys(("torch", "paddle", "jax", "openvino", "onnxruntime"), "the input is channels first"),
    **dict.fromkeys(("tensorflow", "litert"), "the input is channels last"),
    "opencv": "each image is height × width × channels",
    "pillow": "each image is one plane",
}


def _case(source: SourceCall, shape: str | None) -> Case:
    spelled = next((value for value in (source.size, source.scale) if isinstance(value, tuple | list)), (0, 0))
    extents = Case(op="reshape", shape=shape, target=-1).shape if shape else (1, 3, *(6, 24, 40)[-len(spelled) :])
    size = source.size or (None if source.scale else (9, 36, 25)[2 - len(extents) :])
    return Case(shape=extents, size=size, scale=source.scale, **source.method._asdict())


def _outputs(name: str, cases: list[Case]) -> list[Trial | NoResult] | None:
    """None where the framework is missing, or has no call to run."""
    for case in cases if installed(name) else ():
        try:
            code_for(name, case)
        except NotImplementedError:
            continue
        with Isolated(find_backend(name)) as backend:
            return outputs(cases, backend)
    return None


def _lines(result: Answer) -> list[str]:
    lines = ["", f"{result.framework}: {result.answer}" + f" ({result.reason})" * (not result.checked)]
    for what, sizes in result.exceptions.items():
        more = f" and {len(sizes) - _SIZES_SHOWN} more" * (len(sizes) > _SIZES_SHOWN)
        lines.append(f"  {what}: {', '.join(sizes[:_SIZES_SHOWN])}{more}")
    return lines + [indent(f"# {_INPUTS[result.framework]}\n{result.code}", "    ")] * bool(result.code)


def port(
    call: Annotated[str, typer.Argument(help="Python, such as \"F.interpolate(x, size=(64, 64), mode='bilinear')\".")],
    source: Annotated[
        str | None, typer.Option("--from", help="The call's framework, where its name does not show it.")
    ] = None,
    targets: Annotated[list[str] | None, typer.Option("--to", help="Only this framework. Repeat it for more.")] = None,
    shape: Annotated[str | None, typer.Option(help="The input's N, C and extents, such as 1x3x224x224.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the call that computes the same in each other framework."""
    framework = word("framework", FRAMEWORKS)
    read = read_call(call, source and framework(source))
    names = [framework(name) for name in targets or []] or [name for name in FRAMEWORKS if name != read.framework]
    cases = list(sweep(_case(read, shape)))
    ours = _outputs(read.framework, cases)
    if ours and not any(isinstance(output, Trial) for output in ours):
        raise InputError(f"{read.framework} does not run this call: {ours[0]}")
    answers = [answer(name, cases, ours, ours and _outputs(name, cases)) for name in names]
    meaning = describe_method(cases[0].method)
    if as_json:
        print(
            json.dumps(
                {
                    "framework": read.framework,
                    "meaning": meaning,
                    "case": cases[0].id,
                    "answers": list(map(asdict, answers)),
                }
            )
        )
        return
    say(f"In {read.framework} this call means: {meaning}.")
    say(*[f"Both sides were run in float32 at {len(cases)} sizes, the first being {cases[0].id}."] * bool(ours))
    say(*(line for result in answers for line in _lines(result)))
