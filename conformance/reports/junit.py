"""Runs as JUnit XML: a test case per row, with unsupported and known ones as skipped."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from conformance.reports.tally import is_documented, repro_command
from conformance.reports.text import printable
from conformance.runs.folder import Run
from conformance.verdicts.rows import Row, cause_of

Outcome = tuple[str, str, str]  # the tag, its message and its text


def _outcome(row: Row, run: Run, required: bool) -> Outcome | None:
    if row["status"] == "pass":
        return None
    if row["status"] == "unsupported":
        reason = f"unsupported: {row.get('message', '')}"
        return ("failure", f"required, but {reason}", "") if required else ("skipped", reason, "")
    if row["known"]:
        entry = run.info.known.get(row["known"], {})
        what = "documented difference" if is_documented(row, run) else "known failure"
        notes = [f"{key}: {entry[key]}" for key in ("class", "source", "hardware") if entry.get(key)]
        return "skipped", f"{what}: {row['known']}", "\n".join(map(printable, notes))
    lines = row.get("message", "").splitlines()
    if "probe_death" in row:
        lines += f"it died in a further call made for the diagnosis: {row['probe_death']}".splitlines()
    lines += [f"group: {row.get('group', '')}", repro_command(run, row["backend"], row["case"])]
    return (
        "failure" if row["status"] == "fail" else "error",
        row.get("diagnosis") or cause_of(row),
        "\n".join(map(printable, lines)),
    )


def _add(suite: Element, name: str, outcome: Outcome | None) -> None:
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
        if not (tag == "skipped" and element.tag == "testsuites"):  # the junit-10 schema has no place for it
            element.set(attribute, str(tags[tag]))


def as_junit(runs: Sequence[Run], problems: Sequence[str]) -> str:
    root = Element("testsuites", name="conformance")
    for run in runs:
        suites = {
            name: SubElement(root, "testsuite", name=printable(f"{name} (emulated)" if backend.emulated else name))
            for name, backend in run.info.backends.items()
        }
        required = frozenset(run.plan().required)
        not_run = {name: set(required) for name in suites}
        for row in run.rows():
            not_run[row["backend"]].discard(row["case"])
            _add(suites[row["backend"]], row["case"], _outcome(row, run, row["case"] in required))
        for name, case_ids in not_run.items():
            for case_id in sorted(case_ids):
                _add(suites[name], case_id, ("failure", "required, but not run", ""))
    if problems:
        suite = SubElement(root, "testsuite", name="run")
        for problem in problems:
            _add(suite, "the run is complete", ("error", problem, ""))
    for element in (*root, root):
        _count(element)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, "unicode") + "\n"
