"""`conformance baseline`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from conformance.cli.console import finish, say, warn, write_file
from conformance.errors import InputError
from conformance.known.baseline import HEADER, Failure, as_yaml, baseline_entries
from conformance.runs.folder import Run, find_runs
from conformance.runs.nights import nights_of
from conformance.verdicts.rows import FAILURES
from conformance.verdicts.standing import Standing


def _failures(runs: Sequence[Run]) -> tuple[list[Failure], Standing]:
    """Those that no shipped entry excuses. Where runs overlap, the newest result counts."""
    failures: dict[tuple[str, str], Failure] = {}
    standing = Standing()
    for night in nights_of(runs):
        for run in night.runs:
            for row in night.rows(run):
                failures.pop((row["backend"], row["case"]), None)
                entry = run.info.known.get(row["known"] or "", {})
                if row["status"] in FAILURES and entry.get("shipped") != "true":
                    version = run.info.versions.get(row["backend"], "")
                    failures[row["backend"], row["case"]] = Failure(row, version, entry)
        standing += night.standing()
    return list(failures.values()), standing


def baseline(
    runs: Annotated[list[str], typer.Argument(metavar="RUN...", help="A run folder, or one that holds its shards.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write, for --known.")],
) -> None:
    """Write a run's failures as known ones, so that only a new or a worse failure is red."""
    if out.is_file() and out.stat().st_size and HEADER.encode() not in out.read_bytes().partition(b"\n")[0]:
        raise InputError(f"{out} was not written by this command, so it is left alone; choose another --out")
    found = find_runs(runs)
    if len({(run.info.strict, run.info.against) for run in found}) > 1:
        raise InputError("these runs differ in --strict or --against; write a baseline for each")
    failures, standing = _failures(found)
    entries = baseline_entries(failures)
    write_file(out, as_yaml(entries))
    say(f"Written to {out}. Failures: {len(failures):,}. Entries: {len(entries):,}. Use it with: --known {out}")
    for problem in standing.problems:
        warn(f"Incomplete: {problem}")
    finish(not standing.complete)
