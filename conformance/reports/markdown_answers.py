"""The answers in Markdown."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from conformance.cases.fields import BACKWARD, FORWARD
from conformance.reports.schema import Answer, AnswerKind, Report
from conformance.reports.text import markdown, markdown_table


class Usage(NamedTuple):
    """What one table of answers is about."""

    type: str
    direction: str

    @property
    def title(self) -> str:
        return f"{self.type}, {self.direction}"


USUAL = (Usage("float32", FORWARD), Usage("float16", FORWARD), Usage("uint8", FORWARD), Usage("float32", BACKWARD))
LEGEND = (
    "**Safe**: every case that ran gave the exact result, up to rounding. At an exact tie, nearest may take either "
    "pixel. **Unless** and **when** give a condition that holds for every case that did not, though a call may meet it "
    "and be right. **Wrong**: further from the exact result than rounding allows, by a defect or by a limit of the "
    "method. **Differs as documented**: the backend's manual, tests or source say that it does this, so it is no "
    "fault. **No such call**: it has none with this meaning, or refuses it in this type. **Not checked**: too few "
    "cases ran to say, or the suite does not make the call. An extent is a height, a width or a depth. An answer does "
    "not mention that a backend declines an unusual call, such as a 3-D input, a view, an extent of 1, a ratio over "
    "16, or a scale that gives no whole extent. **By up to** is the largest error seen, on inputs from −1 to 1 or in "
    "steps of an integer type. Other sizes can give more."
)
_SYMBOLS = {
    AnswerKind.SAFE: "✓",
    AnswerKind.SAFE_UNLESS: "△",
    AnswerKind.DIFFERS: "≠",
    AnswerKind.WRONG_WHEN: "✗",
    AnswerKind.NO_CALL: "∅",
    AnswerKind.NOT_CHECKED: "·",
}


def _cell(answer: Answer | None) -> str:
    if answer is None:
        return f"{_SYMBOLS[AnswerKind.NOT_CHECKED]} {AnswerKind.NOT_CHECKED}"
    return f"{_SYMBOLS[answer['kind']]} {markdown(answer['text'])}"


def answer_table(report: Report, usage: Usage, labels: Mapping[int, str], calls: Collection[str] = ()) -> str:
    """`labels` gives the columns, by the number of the backend. Without `calls` it has all that have an answer."""
    found = {
        (answer["call"], answer["backend"]): answer
        for answer in report["answers"]
        if (answer["type"], answer["direction"]) == usage and answer["backend"] in labels
    }
    wanted = calls or {call for call, _ in found}
    lines = [
        [markdown(call["name"]), *(_cell(found.get((call["name"], number))) for number in labels)]
        for call in report["calls"]
        if call["name"] in wanted
    ]
    return markdown_table([usage.title, *labels.values()], lines)


def usages_that_ran(report: Report, backends: Collection[int]) -> list[Usage]:
    """The usual ones, or if none of them ran, the others."""
    ran = {
        Usage(answer["type"], answer["direction"]): None
        for answer in report["answers"]
        if answer["ran"] and answer["backend"] in backends
    }
    return [usage for usage in USUAL if usage in ran] or list(ran)


def names_of_calls(report: Report) -> str:
    lines = ([markdown(call["name"]), markdown(call["known_as"])] for call in report["calls"])
    return markdown_table(("Call", "Also known as"), lines)


def answers(report: Report, labels: Mapping[int, str]) -> Iterator[str]:
    if usages := usages_that_ran(report, labels):
        yield "## Is my call safe?"
        yield LEGEND
        yield from (answer_table(report, usage, labels) for usage in usages)
        yield names_of_calls(report)
