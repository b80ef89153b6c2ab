"""`conformance report` and `conformance diff`."""

import sys
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from conformance.cases.readers import word
from conformance.cli.console import finish, say, warn, write_file
from conformance.reports.build import Tallies, report_of, standing_in, tally
from conformance.reports.changes import as_text
from conformance.reports.junit import as_junit
from conformance.reports.markdown import as_markdown
from conformance.reports.schema import Report
from conformance.reports.tables import Table, as_csv, as_json
from conformance.runs.diff import compare_runs
from conformance.runs.folder import RECORDS, find_runs


class Format(StrEnum):
    MARKDOWN = "md"
    HTML = "html"
    CSV = "csv"
    JSON = "json"
    JUNIT = "junit"

    @property
    def suffix(self) -> str:
        return "xml" if self is Format.JUNIT else self.value


_FORMAT_NAMES = [form.value for form in Format]
_TABLE_NAMES = [table.value for table in Table]
_ALIASES = {"markdown": Format.MARKDOWN, "htm": Format.HTML, "xml": Format.JUNIT}
_RUN_HELP = "A run folder, a folder that holds its shards, or a quoted pattern."


def _chosen_format(name: str | None, out: Path | None) -> Format:
    suffix = out.suffix.lstrip(".").lower() if out else ""
    if not name and suffix in (*_FORMAT_NAMES, *_ALIASES):
        name = suffix
    return Format(word("format", _FORMAT_NAMES, _ALIASES)(name or Format.MARKDOWN.value))


def _render(data: Report, tallies: Tallies, form: Format, table: Table) -> Iterable[str]:
    match form:
        case Format.MARKDOWN:
            return [as_markdown(data)]
        case Format.HTML:
            from conformance.reports.html import as_html  # jinja2 is slow to import

            return [as_html(data, tallies)]
        case Format.CSV:
            return [as_csv(data, table)]
        case Format.JSON:
            return [as_json(data)]
        case Format.JUNIT:
            return as_junit(tallies.runs, data["problems"])


def report(
    runs: Annotated[list[str], typer.Argument(metavar="RUN...", help=_RUN_HELP)],
    form: Annotated[
        str | None, typer.Option("--format", help="md, html, csv, json or junit. Default: by --out, or md.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write. Default: standard output.")] = None,
    table: Annotated[str, typer.Option(help=f"For csv: {', '.join(Table)}.")] = Table.COMPATIBILITY.value,
    check: Annotated[
        bool, typer.Option("--check", help="Exit as `run` would: 1 on an unexpected failure too.")
    ] = False,
) -> None:
    """Build the compatibility and tolerance tables of one or several runs."""
    chosen_format = _chosen_format(form, out)
    chosen_table = Table(word("table", _TABLE_NAMES)(table))
    found = find_runs(runs)
    tallies = tally(found)
    data = report_of(tallies)
    text = _render(data, tallies, chosen_format, chosen_table)
    if out:
        path = out / f"report.{chosen_format.suffix}" if out.is_dir() else out
        write_file(path, text, keep=[run.path / name for run in found for name in RECORDS])
    else:
        sys.stdout.writelines(text)
    standing = standing_in(data)
    for problem in standing.problems:
        warn(f"Incomplete: {problem}")
    if standing.unexpected:
        hint = "" if check else " With --check, they make the exit status 1."
        warn(f"Unexpected failures: {standing.unexpected:,}.{hint}")
    passed = standing.green if check else standing.complete
    finish(not passed)


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD_RUN", help=_RUN_HELP)],
    new: Annotated[str, typer.Argument(metavar="NEW_RUN", help=_RUN_HELP)],
    fail_on_growth: Annotated[
        bool, typer.Option("--fail-on-growth", help="Count error growth as a regression.")
    ] = False,
) -> None:
    """Say what changed between two runs. The exit status is 1 on a regression."""
    result = compare_runs(find_runs([old]), find_runs([new]), fail_on_growth)
    say(as_text(result))
    finish(result.regressed)
