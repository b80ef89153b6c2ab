"""`conformance tolerance`."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer

from conformance.cases.model import Case
from conformance.cli.console import AsJson, finish, say
from conformance.tolerances.pairs import Tolerance, pair_text, tolerance_of

_NOT_COVERED = (
    "It does not cover a framework's known failures or documented differences, which can be far larger. "
    "`conformance repro CASE_ID -b BACKEND` tries this case on yours."
)


def _assertion(answer: Tolerance, pair: str) -> Iterator[str]:
    yield answer["compared_with"]
    if answer["reference"]:
        yield f"    exact = {answer['reference']}"
    if answer["atol"] == answer["rtol"] == 0:  # a cast to float64 would round a large integer
        yield "    np.testing.assert_array_equal(actual, exact)"
    else:
        yield f"    np.testing.assert_allclose(actual.astype(np.float64), exact, {pair})"


def _lines(answer: Tolerance) -> Iterator[str]:
    yield f"Case:      {answer['case']}"
    if answer["atol"] is not None and answer["rtol"] is not None:
        pair = pair_text((answer["atol"], answer["rtol"]))
        yield f"Tolerance: {pair}"
    elif answer["strict_atol"] is not None and answer["strict_rtol"] is not None:
        pair = pair_text((answer["strict_atol"], answer["strict_rtol"]))
        yield f"Tolerance: none for every correct kernel; {pair} only for one that computes in float32"
    else:
        yield "Tolerance: none"
        yield from answer["notes"]
        yield "`conformance run` judges each element by a bound of its own, and allows ties."
        return
    yield from _assertion(answer, pair)
    yield from answer["notes"]
    yield _NOT_COVERED


def tolerance(
    case_id: Annotated[str, typer.Argument(help="An id, as a log or a report gives it.")], as_json: AsJson = False
) -> None:
    """Give one atol and rtol that every correct kernel meets on a case's call, whatever the data."""
    answer = tolerance_of(Case.parse(case_id))
    if as_json:
        print(json.dumps(answer, indent=2, ensure_ascii=False))
    else:
        say(*_lines(answer))
    finish(answer["strict_atol"] is None)
