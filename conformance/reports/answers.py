"""The answers of a report: for each everyday call, type and direction, whether it is safe on each backend."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from conformance.reports.answering.deciding import Deciding, Reply
from conformance.reports.answering.learning import learn
from conformance.reports.answering.results import Results, stated_by, total, trouble_of
from conformance.reports.causes import places_of_causes
from conformance.reports.everyday import everyday_calls, everyday_of
from conformance.reports.features import Facets
from conformance.reports.schema import Answer, AnswerKind, Call, Cause, Outcome
from conformance.reports.tally import Column

_ANY = ""
_DEVICE_OR_OPTIONS = re.compile(r":[^+]*|@.*")  # in a name such as torch:cuda+onnx:opset=10@environment
_NOT_MADE = Reply(AnswerKind.NOT_CHECKED, "not checked: the suite does not make this call", [])


class _Question(NamedTuple):
    call: str
    type: str
    direction: str
    layout: str = _ANY
    sizing: str = _ANY

    @property
    def chosen_facets(self) -> list[str]:
        return [facet for facet, value in (("layout", self.layout), ("sizing", self.sizing)) if value != _ANY]


def calls_in(answers: Sequence[Answer]) -> list[Call]:
    answered = {answer["call"] for answer in answers}
    return [
        Call(name=call.name, known_as=call.known_as, operator=call.fields["op"], case=call.cases()[0].id)
        for call in everyday_calls()
        if call.name in answered
    ]


def answers_of(column: Column, causes: Sequence[Cause]) -> list[Answer]:
    """Each for any layout and sizing."""
    return list(_answers(column, causes, narrowed=False))


def narrowed_answers_of(column: Column, causes: Sequence[Cause]) -> list[Answer]:
    """Each for one layout, one sizing, or both."""
    return list(_answers(column, causes, narrowed=True))


def _results(column: Column) -> dict[str, dict[_Question, list[tuple[Facets, Results]]]]:
    """By operator, and by the question about any layout and sizing."""
    found: dict[str, dict[_Question, list[tuple[Facets, Results]]]] = defaultdict(lambda: defaultdict(list))
    with_ties = {call.name for call in everyday_calls() if call.has_ties}
    for key, cases in column.everyday.items():
        number, outcome, label, stopped = key
        call, facets, traits, ordinary = column.cases.situations[number]
        trouble = trouble_of(outcome, label, stopped, ordinary)
        error = 0.0 if call in with_ties else column.everyday_errors.get(key, 0.0)
        stated = stated_by(column.causes[label].entry) if label in column.causes else None
        results = Results(traits, ordinary, outcome, label, trouble, cases, error, stated)
        found[facets.operator][_Question(call, facets.type, facets.direction)].append((facets, results))
    return found


def _narrower(question: _Question, found: list[tuple[Facets, Results]]) -> dict[_Question, list[Results]]:
    by_choice: dict[tuple[str, str], list[Results]] = defaultdict(list)
    for facets, results in found:
        for choice in set(product((_ANY, facets.layout), (_ANY, facets.sizing))) - {(_ANY, _ANY)}:
            by_choice[choice].append(results)
    return {
        question._replace(layout=layout, sizing=sizing): by_choice[layout, sizing]
        for layout, sizing in sorted(by_choice)
    }


def _answers(column: Column, causes: Sequence[Cause], narrowed: bool) -> Iterator[Answer]:
    if column.against:  # that two backends agree does not make either safe
        return
    places = places_of_causes(column, causes)
    unmade = _calls_not_made(column)
    for operator, found in sorted(_results(column).items()):
        everyday = everyday_of(operator)
        assert everyday is not None
        results_of = {question: [results for _, results in found[question]] for question in sorted(found)}
        for widest, conditions in learn(results_of, everyday).items():
            asked = _narrower(widest, found[widest]) if narrowed else {widest: results_of[widest]}
            for question, results in asked.items():
                deciding = Deciding(everyday.traits, results, conditions, places, question.chosen_facets)
                reply = deciding.reply(question.type)
                if reply.kind is AnswerKind.NO_CALL and question.call in unmade:
                    reply = _NOT_MADE
                yield _answer(column, question, results, reply)


def _calls_not_made(column: Column) -> set[str]:
    """The framework has them, so that its adapter declines them says nothing of it."""
    framework_and_route = _DEVICE_OR_OPTIONS.sub("", column.name)
    return {call.name for call in everyday_calls() if framework_and_route in call.not_made_on}


def _answer(column: Column, question: _Question, results: list[Results], reply: Reply) -> Answer:
    def cases(outcome: Outcome) -> int:
        return total(result for result in results if result.outcome is outcome)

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
        ran=total(result for result in results if result.ran),
        passed=total(result for result in results if result.passes),
        tie=cases(Outcome.TIE),
        loose=cases(Outcome.LOOSE),
        unsupported=cases(Outcome.UNSUPPORTED),
        not_run=cases(Outcome.NOT_RUN),
    )
