"""`conformance port`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cases.ids import spell
from conformance.cases.readers import word
from conformance.cli.console import AsJson, StartTimeout, Timeout, finish, say, warn, write_file
from conformance.errors import InputError
from conformance.operators.resize.porting import telling
from conformance.operators.resize.porting.answers import Agreement
from conformance.operators.resize.porting.checking import Limits, SourceDied, ask, run_source
from conformance.operators.resize.porting.input_kinds import InputKind
from conformance.operators.resize.porting.picture import picture_of
from conformance.operators.resize.porting.question import Question, pose
from conformance.operators.resize.porting.reading import read_call
from conformance.operators.resize.porting.sample import read_image, require_pillow, sample_for


def _check_picture(path: Path, image: Path | None, question: Question) -> None:
    """Before the frameworks are waited for."""
    require_pillow("--picture")
    if path.suffix.lower() != ".png":
        raise InputError(f"--picture {path}: name a .png file")
    if image and path.resolve() == image.resolve():
        raise InputError(f"--picture {path}: that is the --image; write to another file")
    if len(question.cases[0].size) != 2:
        raise InputError("--picture: only a resize of two axes can be drawn")


def _write_picture(path: Path, porting: telling.Porting) -> bool:
    """Says whether there was anything to draw."""
    calls = {result.framework: gaps.worth_drawing for result, gaps in porting.answers}
    if porting.source.yardstick is None or not any(calls.values()):
        warn(f"{path} was not written: no gap was measured.")
        return False
    write_file(path, picture_of(calls, porting.source.yardstick))
    warn(f"Picture: {path}")
    return True


def port(
    call: Annotated[str, typer.Argument(help="Python, such as \"F.interpolate(x, size=(64, 64), mode='bilinear')\".")],
    source: Annotated[
        str | None, typer.Option("--from", help="The call's framework, where its name does not show it.")
    ] = None,
    targets: Annotated[list[str] | None, typer.Option("--to", help="Only this framework. Repeat it for more.")] = None,
    shape: Annotated[
        str | None, typer.Option(help="The input's N, C and extents, in that order, such as 1x3x224x224.")
    ] = None,
    image: Annotated[Path | None, typer.Option(help="Measure gaps on this image, which also gives the shape.")] = None,
    picture: Annotated[Path | None, typer.Option(help="Draw the differences into this .png file.")] = None,
    input_kind: Annotated[
        InputKind | None, typer.Option("--input", case_sensitive=False, help="What a torchvision call is given.")
    ] = None,
    as_json: AsJson = False,
    require_checked: Annotated[
        bool, typer.Option("--require-checked", help="Exit 1 also where a framework is not installed.")
    ] = False,
    timeout: Timeout = None,
    start_timeout: StartTimeout = None,
) -> None:
    """Print the call that computes the same in each other framework, or the closest one and its gap."""
    read_framework = word("framework", FRAMEWORKS)
    source_call = read_call(call, read_framework(source) if source else None, input_kind)
    if targets:
        frameworks = [read_framework(name) for name in targets]
    else:
        frameworks = [name for name in FRAMEWORKS if name != source_call.framework]
    if image and shape:
        raise InputError("--image gives the shape, so leave --shape out")
    pixels = read_image(image, source_call.meaning) if image else None
    question = pose(source_call.meaning, shape if pixels is None else spell(pixels.shape))
    if picture:
        _check_picture(picture, image, question)

    limits = Limits(timeout, start_timeout)
    try:
        source_run = run_source(source_call.own, question, sample_for(question, pixels, str(image or "")), limits)
    except SourceDied as error:
        warn(f"error: {error}")
        raise typer.Exit(1) from None
    answers = [ask(framework, question, source_run, limits) for framework in frameworks]

    porting = telling.Porting(source_call, question, source_run, answers)
    if as_json:
        print(json.dumps(telling.as_json(porting)))
    else:
        say(*telling.as_lines(porting))
    not_drawn = picture is not None and not _write_picture(picture, porting)
    unfinished = any(not result.finished for result, _ in answers)
    unchecked = any(result.answer == Agreement.UNCHECKED for result, _ in answers)
    finish(unfinished or not_drawn or (require_checked and unchecked))
