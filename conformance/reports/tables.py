"""The report's tables as CSV, and the whole of it as JSON."""

import csv
import io
import json
from collections.abc import Iterator
from enum import StrEnum

from conformance.reports.schema import Answer, Cause, Report, SuggestedRow, ToleranceRow
from conformance.reports.text import spreadsheet


class Table(StrEnum):
    COMPATIBILITY = "compatibility"
    TOLERANCE = "tolerance"
    SUGGESTED = "suggested"
    CAUSES = "causes"
    ANSWERS = "answers"


Line = dict[str, object]  # by column
# These come last, so that a script which reads the other columns by position finds them in place.
_ADDED_COLUMNS = ("documented", "class", "source", "seen_in", "probe_death", "hardware", "origin", "elusive")
_ADDED_LAST = ("coincidental", "reasons", "upstream", "contradicts")


def _backend_columns(report: Report, number: int) -> Line:
    backend = report["backends"][number]
    return {"backend": backend["label"], "version": backend["version"], "device": backend["device"]}


def _compatibility_lines(report: Report) -> Iterator[Line]:
    for row in report["compatibility"]:
        for number, cell in enumerate(row["cells"]):
            titles = [report["causes"][in_cell["cause"]]["title"] for in_cell in cell["causes"]]
            yield {
                "section": row["section"],
                "feature": row["feature"],
                **_backend_columns(report, number),
                **cell,
                "causes": "; ".join(titles),
                "reasons": "; ".join(cell["reasons"]),
            }


def _line(report: Report, row: ToleranceRow | SuggestedRow | Cause | Answer) -> Line:
    own = {column: value for column, value in row.items() if column != "backend"}
    return _backend_columns(report, row["backend"]) | own


def _cause_line(report: Report, cause: Cause) -> Line:
    line = _line(report, cause)
    del line["picture"], line["groups"]
    return line | {"groups": ", ".join(cause["groups"])}


def _answer_line(report: Report, answer: Answer) -> Line:
    line = _line(report, answer)
    del line["caveats"], line["layout"], line["sizing"]
    return line


def _lines(report: Report, table: Table) -> list[Line]:
    match table:
        case Table.COMPATIBILITY:
            return list(_compatibility_lines(report))
        case Table.TOLERANCE:
            return [_line(report, row) for row in report["tolerance"]]
        case Table.SUGGESTED:
            return [_line(report, row) for row in report["suggested"]]
        case Table.CAUSES:
            return [_cause_line(report, cause) for cause in report["causes"]]
        case Table.ANSWERS:
            return [_answer_line(report, answer) for answer in report["answers"]]


def _columns(lines: list[Line]) -> list[str]:
    if not lines:
        return ["backend"]
    return sorted(lines[0], key=lambda column: (column in _ADDED_LAST, column in _ADDED_COLUMNS))


def as_csv(report: Report, table: Table = Table.COMPATIBILITY) -> str:
    lines = [line | {"complete": not report["problems"]} for line in _lines(report, table)]
    columns = _columns(lines)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([spreadsheet(line[column]) for column in columns] for line in lines)
    return text.getvalue()


def as_json(report: Report) -> str:
    return json.dumps(report, allow_nan=False) + "\n"
