"""The answers of a report: for each everyday call, type and direction, whether it is safe on each backend."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from conformance.reports.answering import Answering, Results
from conformance.reports.causes import places_of_causes
from conformance.reports.everyday import everyday_calls, everyday_of
from conformance.reports.features import Facets
from conformance.reports.outcomes import FAILING, PASSING
from conformance.reports.schema import Answer, Call, Cause, Outcome
from conformance.reports.tally import Column

_ANY = ""


class _Question(NamedTuple):
    call: str
    operator: str
    type: str
    direction: str
    layout: str
    sizing: str


def calls_in(answers: Sequence[Answer]) -> list[Call]:
    answered = {answer["call"] for answer in answers}
    return [
        Call(name=call.name, known_as=call.known_as, operator=call.fields["op"], case=call.cases()[0].id)
        for call in everyday_calls()
        if call.name in answered
    ]


def answers_of(column: Column, causes: Sequence[Cause]) -> list[Answer]:
    """Each for any layout and sizing."""
    return _answers(column, causes, narrowed=False)


def narrowed_answers_of(column: Column, causes: Sequence[Cause]) -> list[Answer]:
    """Each for one layout, one sizing, or both."""
    return _answers(column, causes, narrowed=True)


def _questions(call: str, facets: Facets, narrowed: bool) -> set[_Question]:
    widest = _Question(call, facets.operator, facets.type, facets.direction, _ANY, _ANY)
    if not narrowed:
        return {widest}
    choices = product((_ANY, facets.layout), (_ANY, facets.sizing))
    return {widest._replace(layout=layout, sizing=sizing) for layout, sizing in choices} - {widest}


def _results(column: Column, causes: Sequence[Cause]) -> Iterator[tuple[str, Facets, Results]]:
    places = places_of_causes(column, causes)
    for (number, outcome, label, stopped), count in column.everyday.items():
        call, facets, traits = column.cases.situations[number]
        if outcome is Outcome.UNSUPPORTED:
            yield call, facets, Results(traits, outcome, count, reason=label)
        else:
            yield call, facets, Results(traits, outcome, count, places.get(label), stopped)


def _answers(column: Column, causes: Sequence[Cause], narrowed: bool) -> list[Answer]:
    asked: dict[_Question, list[Results]] = defaultdict(list)
    for call, facets, results in _results(column, causes):
        for question in _questions(call, facets, narrowed):
            asked[question].append(results)
    return [_answer(column, question, asked[question]) for question in sorted(asked)]


def _answer(column: Column, question: _Question, results: list[Results]) -> Answer:
    def cases(*outcomes: Outcome) -> int:
        return sum(result.cases for result in results if result.outcome in outcomes)

    everyday = everyday_of(question.operator)
    assert everyday is not None
    reply = Answering(everyday.traits, results).reply()
    return Answer(
        backend=column.number,
        call=question.call,
        type=question.type,
        direction=question.direction,
        layout=question.layout,
        sizing=question.sizing,
        kind=reply.kind,
        text=reply.text,
        caveats=reply.caveats,
        ran=cases(*PASSING, *FAILING, Outcome.DOCUMENTED),
        passed=cases(*PASSING),
        tie=cases(Outcome.TIE),
        loose=cases(Outcome.LOOSE),
        unsupported=cases(Outcome.UNSUPPORTED),
        not_run=cases(Outcome.NOT_RUN),
    )
