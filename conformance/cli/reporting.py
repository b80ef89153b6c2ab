"""`conformance report` and `conformance diff`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from conformance.cases.readers import word
from conformance.cli.console import finish, say, warn, write_file
from conformance.reports.build import build_report, standing_in
from conformance.reports.changes import as_text
from conformance.reports.junit import as_junit
from conformance.reports.markdown import as_markdown
from conformance.reports.tables import TABLES, as_csv, as_json
from conformance.runs.diff import compare_runs
from conformance.runs.folder import RECORDS, find_runs

_FORMATS = ("md", "html", "csv", "json", "junit")
_ALIASES = {"markdown": "md", "htm": "html", "xml": "junit"}
_RUN_HELP = "A run folder, a folder that holds its shards, or a quoted pattern."


def report(
    runs: Annotated[list[str], typer.Argument(metavar="RUN...", help=_RUN_HELP)],
    form: Annotated[
        str | None, typer.Option("--format", help="md, html, csv, json or junit. Default: by --out, or md.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write. Default: standard output.")] = None,
    table: Annotated[str, typer.Option(help=f"For csv: {', '.join(TABLES)}.")] = "compatibility",
    check: Annotated[
        bool, typer.Option("--check", help="Exit as `run` would: 1 on an unexpected failure too.")
    ] = False,
) -> None:
    """Build the compatibility and tolerance tables of one or several runs."""
    suffix = out.suffix.lstrip(".").lower() if out else ""
    form = word("format", _FORMATS, _ALIASES)(form or (suffix if suffix in (*_FORMATS, *_ALIASES) else "md"))
    table = word("table", TABLES)(table)
    found = find_runs(runs)
    data = build_report(found)
    if form == "html":
        from conformance.reports.html import as_html  # jinja2 is slow to import

        text = as_html(data)
    elif form == "junit":
        text = as_junit(found, data["problems"])
    else:
        text = as_csv(data, table) if form == "csv" else as_json(data) if form == "json" else as_markdown(data)
    if out:
        path = out / f"report.{'xml' if form == 'junit' else form}" if out.is_dir() else out
        write_file(path, text, keep=[run.path / name for run in found for name in RECORDS])
    else:
        sys.stdout.write(text)
    standing = standing_in(data)
    for problem in standing.problems:
        warn(f"Incomplete: {problem}")
    if standing.unexpected:
        hint = "" if check else " With --check, they make the exit status 1."
        warn(f"Unexpected failures: {standing.unexpected:,}.{hint}")
    finish(not (standing.green if check else standing.complete))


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
