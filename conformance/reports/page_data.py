"""What the page's script gets: one part for all backends, and one for each that is unpacked when it is shown."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from conformance.operators.registry import operators
from conformance.reports.answers import narrowed_answers_of
from conformance.reports.backend_groups import GROUP_MEANINGS, group_of, shown_at_first
from conformance.reports.build import Tallies
from conformance.reports.everyday import everyday_calls
from conformance.reports.features import Facets, profile_of
from conformance.reports.schema import Answer, AnswerKind, Effect, Report
from conformance.reports.search_words import search_words
from conformance.reports.slices import OUTCOMES, Slices
from conformance.reports.tally import Column
from conformance.reports.terms import ANSWER_MEANINGS, MEANINGS, STATE_MEANINGS
from conformance.reports.wording import PROBE_DEATH, SYMBOLS
from conformance.tolerances.everyday import CallTolerance, everyday_tolerances

Data = dict[str, Any]

_QUESTION = ("call", "type", "direction", "layout", "sizing")  # an answer's key is these, joined by |
_ANSWER_SYMBOLS = {
    AnswerKind.SAFE: "✓",
    AnswerKind.SAFE_UNLESS: "△",
    AnswerKind.DIFFERS: "≠",
    AnswerKind.WRONG_WHEN: "✗",
    AnswerKind.NO_CALL: "∅",
    AnswerKind.NOT_CHECKED: "·",
}


def shared_data(report: Report, tallies: Tallies, slices: Slices) -> Data:
    arguments = {
        column.number: run.info.backends[name].argument
        for run in tallies.runs
        for name, column in tallies.columns_of[run.path].items()
    }
    groups = [group_of(arguments[column.number], column.device_kind) for column in tallies.columns]
    return {
        "backends": [
            {**backend, "group": group, "key": key}
            for backend, group, key in zip(report["backends"], groups, _keys(report), strict=True)
        ],
        "groups": GROUP_MEANINGS,
        "shownAtFirst": shown_at_first(report["backends"], groups),
        "calls": _calls(report, slices),
        "rows": [{"section": row.section, "name": row.name} for row in slices.rows],
        "facets": Facets._fields,
        "slices": slices.slices,
        "outcomes": OUTCOMES,
        "causes": [_without(cause, "picture") for cause in report["causes"]],
        "agreement": report["agreement"],
        "trend": report["trend"],
        "tolerances": _tolerances(report),
        "words": search_words(report, slices),
        "pitfalls": [pitfall for operator in operators() for pitfall in operator.terms.pitfalls],
        "kinds": {kind: [_ANSWER_SYMBOLS[kind], meaning] for kind, meaning in ANSWER_MEANINGS.items()},
        "harms": [Effect.WRONG, Effect.STOPS],
        "states": {state: [SYMBOLS[state], meaning] for state, meaning in STATE_MEANINGS.items()},
        "meanings": MEANINGS,
        "operatorMeanings": {operator.name: operator.terms.meanings for operator in operators()},
        "probeDeath": PROBE_DEATH,
    }


def column_data(report: Report, column: Column, slices: Slices) -> Data:
    def own(records: Iterable[Any]) -> list[Any]:
        return [record for record in records if record["backend"] == column.number]

    causes = report["causes"]
    return {
        **slices.of_column(column, causes),
        **_answers([*own(report["answers"]), *narrowed_answers_of(column, causes)]),
        "pictures": {
            place: cause["picture"] for place, cause in enumerate(causes) if cause["backend"] == column.number
        },
        "errors": own(report["tolerance"]),
        "growth": own(report["growth"]),
    }


def _without(record: Mapping[str, object], *keys: str) -> Data:
    return {key: value for key, value in record.items() if key not in keys}


def _keys(report: Report) -> list[str]:
    """What stands for each backend in an address: as little as tells it from the others."""
    backends = report["backends"]
    keys = [backend["name"] for backend in backends]
    for details in (
        [backend["version"] for backend in backends],
        [backend["device"] for backend in backends],
        [str(place + 1) for place in range(len(backends))],
    ):
        uses = Counter(keys)
        keys = [
            f"{key} {detail}" if uses[key] > 1 and detail else key for key, detail in zip(keys, details, strict=True)
        ]
    return keys


def _calls(report: Report, slices: Slices) -> list[Data]:
    examples = {call.name: call.cases()[0] for call in everyday_calls()}
    rows = slices.rows_of_calls()
    return [
        {**call, "facets": profile_of(examples[call["name"]]).facets._asdict(), "rows": sorted(rows[call["name"]])}
        for call in report["calls"]
    ]


def _tolerances(report: Report) -> list[CallTolerance]:
    names = {call["name"] for call in report["calls"]}
    return [row for row in everyday_tolerances() if row["call"] in names] if names else []


def _answers(answers: Iterable[Answer]) -> Data:
    """Many questions have the same reply, which is sent once."""
    replies: list[Data] = []
    places: dict[str, int] = {}
    reply_to = {}
    for answer in answers:
        fields: Data = dict(answer)
        reply = _without(fields, "backend", *_QUESTION)
        place = places.setdefault(json.dumps(reply), len(replies))
        if place == len(replies):
            replies.append(reply)
        reply_to["|".join(fields[name] for name in _QUESTION)] = place
    return {"replies": replies, "replyTo": reply_to}
