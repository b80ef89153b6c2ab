"""Runs as JUnit XML: a test case per row, with unsupported cases and known failures as skipped."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from conformance.reports.tally import repro_command
from conformance.reports.text import printable
from conformance.runs.folder import Run
from conformance.verdicts.rows import Row, cause_of


def _outcome(row: Row, run: Run) -> tuple[str, str, str] | None:
    if row["status"] == "pass":
        return None
    if row["status"] == "unsupported":
        return "skipped", f"unsupported: {row.get('message', '')}", ""
    if row["known"]:
        return "skipped", f"known failure: {row['known']}", ""
    lines = [
        *row.get("message", "").splitlines(),
        f"group: {row.get('group', '')}",
        repro_command(run, row["backend"], row["case"]),
    ]
    return (
        "failure" if row["status"] == "fail" else "error",
        row.get("diagnosis") or cause_of(row),
        "\n".join(map(printable, lines)),
    )


def _add(suite: Element, name: str, outcome: tuple[str, str, str] | None) -> None:
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], name=printable(name))
    if outcome:
        SubElement(case, outcome[0], message=printable(outcome[1])).text = outcome[2]


def _count(element: Element) -> None:
    tags = Counter(child.tag for child in element.iter())
    for attribute, tag in (
        ("tests", "testcase"),
        ("failures", "failure"),
        ("errors", "error"),
        ("skipped", "skipped"),
    ):
        element.set(attribute, str(tags[tag]))


def as_junit(runs: Sequence[Run], problems: Sequence[str]) -> str:
    root = Element("testsuites", name="conformance")
    for run in runs:
        suites = {
            name: SubElement(root, "testsuite", name=printable(name) + " (emulated)" * backend.emulated)
            for name, backend in run.info.backends.items()
        }
        for row in run.rows():
            _add(suites[row["backend"]], row["case"], _outcome(row, run))
    if problems:
        suite = SubElement(root, "testsuite", name="run")
        for problem in problems:
            _add(suite, "the run is complete", ("error", problem, ""))
    for element in (*root, root):
        _count(element)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, "unicode") + "\n"
