"""Runs as JUnit XML: a test case per row, with unsupported and known ones as skipped."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from enum import StrEnum
from functools import partial
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from conformance.hosts.answers import Status
from conformance.hosts.device_kinds import backend_label
from conformance.known.entries import FaultClass
from conformance.reports.text import printable
from conformance.reports.wording import replay_options, repro_command_in
from conformance.runs.folder import Run
from conformance.verdicts.rows import Row, cause_of, origin_lines

_TESTS_AT_A_TIME = 1024
_CHARACTERS_AT_A_TIME = 2**20


class _Tag(StrEnum):
    FAILURE = "failure"
    ERROR = "error"
    SKIPPED = "skipped"


class _Remark(NamedTuple):
    """The element inside a test case that did not pass."""

    tag: _Tag
    message: str
    lines: Sequence[str] = ()


def _remark_on(row: Row, run: Run, required: bool) -> _Remark | None:
    if row["status"] == Status.PASS:
        return None
    if row["status"] == Status.UNSUPPORTED:
        reason = f"unsupported: {row.get('message', '')}"
        if required:
            return _Remark(_Tag.FAILURE, f"required, but {reason}")
        return _Remark(_Tag.SKIPPED, reason)
    if row["known"]:
        return _known_failure(row["known"], run)
    return _unexpected_failure(row, run)


def _known_failure(name: str, run: Run) -> _Remark:
    entry = run.info.known.get(name, {})
    what = "documented difference" if entry.get("class") == FaultClass.DOCUMENTED else "known failure"
    notes = [f"{key}: {entry[key]}" for key in ("class", "source", "hardware") if entry.get(key)]
    return _Remark(_Tag.SKIPPED, f"{what}: {name}", notes)


def _unexpected_failure(row: Row, run: Run) -> _Remark:
    lines = row.get("message", "").splitlines() + origin_lines(row)
    if "probe_death" in row:
        lines += f"it died in a further call made for the diagnosis: {row['probe_death']}".splitlines()
    if "retry" in row:
        lines.append(f"retry: {row['retry']}")
    command = repro_command_in(run, row["backend"], row["case"], replay_options(row, run.path))
    lines += [f"group: {row.get('group', '')}", command]
    tag = _Tag.FAILURE if row["status"] == Status.FAIL else _Tag.ERROR
    return _Remark(tag, row.get("diagnosis") or cause_of(row), lines)


class _Suite:
    """Its test cases wait in a temporary file, since its counts come before them and there may be a million."""

    def __init__(self, name: str, spool: IO[str]) -> None:
        self.name = printable(name)
        self.counts: Counter[str] = Counter()  # by tag
        self._spool = spool
        self._unwritten = Element("unwritten")

    def add_property(self, name: str, value: str) -> None:
        SubElement(SubElement(self._unwritten, "properties"), "property", name=name, value=printable(value))

    def add_test(self, name: str, remark: _Remark | None) -> None:
        test = SubElement(self._unwritten, "testcase", classname=self.name, name=printable(name))
        self.counts[test.tag] += 1
        if remark:
            element = SubElement(test, str(remark.tag), message=printable(remark.message))
            element.text = "\n".join(map(printable, remark.lines))
            self.counts[remark.tag] += 1
        if len(self._unwritten) >= _TESTS_AT_A_TIME:
            self._write()

    def _write(self) -> None:
        if len(self._unwritten):
            text = tostring(self._unwritten, "unicode")
            self._spool.write(text.removeprefix("<unwritten>").removesuffix("</unwritten>"))
            self._unwritten.clear()

    def text(self) -> Iterator[str]:
        self._write()
        yield _start_tag("testsuite", self.name, self.counts, skipped=str(self.counts[_Tag.SKIPPED]))
        self._spool.seek(0)
        yield from iter(partial(self._spool.read, _CHARACTERS_AT_A_TIME), "")
        yield "</testsuite>"


def _start_tag(tag: str, name: str, counts: Counter[str], **further: str) -> str:
    totals = {"tests": counts["testcase"], "failures": counts[_Tag.FAILURE], "errors": counts[_Tag.ERROR]}
    element = Element(tag, {"name": name, **{key: str(total) for key, total in totals.items()}, **further})
    return tostring(element, "unicode", short_empty_elements=False).removesuffix(f"</{tag}>")


def _fill(suites: dict[str, _Suite], run: Run) -> None:
    """`suites` has one for each backend."""
    if run.info.against:
        for name, backend in run.info.backends.items():
            suites[name].add_property("against", backend_label(run.info.against, backend.against_device_kind))
    plan = run.plan()
    required = frozenset(plan.required)
    not_run = {name: set(required) for name in suites}
    for row in run.rows():
        not_run[row["backend"]].discard(row["case"])
        suites[row["backend"]].add_test(row["case"], _remark_on(row, run, row["case"] in required))
    for name, case_ids in not_run.items():
        for case_id in sorted(case_ids):
            suites[name].add_test(case_id, _Remark(_Tag.FAILURE, "required, but not run"))
    for name, left_out in plan.left_out.items():
        suites[name].add_test("beyond the budget", _Remark(_Tag.SKIPPED, f"{len(left_out):,} cases were not run"))


def _new_spool() -> IO[str]:
    return tempfile.SpooledTemporaryFile(_CHARACTERS_AT_A_TIME, "w+", encoding="utf-8", errors="replace", newline="")


def _add_suites(names: Mapping[str, str], fill: Callable[[dict[str, _Suite]], None], body: IO[str]) -> Counter[str]:
    """Writes a suite for each name, by key. Returns their counts together."""
    with ExitStack() as spools:
        suites = {key: _Suite(name, spools.enter_context(_new_spool())) for key, name in names.items()}
        fill(suites)
        for suite in suites.values():
            for piece in suite.text():  # `writelines` would keep all of it in memory
                body.write(piece)
    return sum((suite.counts for suite in suites.values()), Counter())


def as_junit(runs: Sequence[Run], problems: Sequence[str]) -> Iterator[str]:
    """In pieces, of which the first comes only when all the runs are read."""

    def add_problems(suites: dict[str, _Suite]) -> None:
        for problem in problems:
            suites["run"].add_test("the run is complete", _Remark(_Tag.ERROR, problem))

    with _new_spool() as body:
        counts: Counter[str] = Counter()
        for run in runs:
            labels = {name: backend_label(name, backend.device_kind) for name, backend in run.info.backends.items()}
            counts += _add_suites(labels, partial(_fill, run=run), body)
        if problems:
            counts += _add_suites({"run": "run"}, add_problems, body)

        # The junit-10 schema has no place for `skipped` here.
        yield '<?xml version="1.0" encoding="utf-8"?>\n' + _start_tag("testsuites", "conformance", counts)
        body.seek(0)
        yield from iter(partial(body.read, _CHARACTERS_AT_A_TIME), "")
        yield "</testsuites>\n"
