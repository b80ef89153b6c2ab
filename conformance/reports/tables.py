"""The report's tables as CSV, and the whole of it as JSON."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

from conformance.reports.build import Report
from conformance.reports.text import spreadsheet

TABLES = ("compatibility", "tolerance", "suggested", "causes")
# These come last, so that a script which reads the other columns by position finds them in place.
_ADDED_COLUMNS = ("documented", "class", "source", "seen_in", "probe_death", "hardware")


def _records(report: Report, table: str) -> Iterator[dict[str, Any]]:
    def about(number: int) -> dict[str, Any]:
        backend = report["backends"][number]
        return {"backend": backend["label"], "version": backend["version"], "device": backend["device"]}

    for row in report[table]:
        if table != "compatibility":
            own = {key: value for key, value in row.items() if key not in ("backend", "picture", "groups")}
            yield (about(row["backend"]) | own | ({"groups": ", ".join(row["groups"])} if "groups" in row else {}))
            continue
        for number, cell in enumerate(row["cells"]):
            causes = "; ".join(report["causes"][share["cause"]]["title"] for share in cell["causes"])
            yield {
                "section": row["section"],
                "feature": row["feature"],
                **about(number),
                **cell,
                "causes": causes,
            }


def as_csv(report: Report, table: str = "compatibility") -> str:
    records = [{**record, "complete": not report["problems"]} for record in _records(report, table)]
    columns = sorted(records[0], key=_ADDED_COLUMNS.__contains__) if records else ["backend"]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([spreadsheet(record[column]) for column in columns] for record in records)
    return text.getvalue()


def as_json(report: Report) -> str:
    return json.dumps(report, allow_nan=False) + "\n"
