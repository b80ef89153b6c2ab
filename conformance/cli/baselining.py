"""`conformance baseline`."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Annotated

import typer

from conformance.cli.console import finish, say, warn, write_file
from conformance.errors import InputError
from conformance.known.baseline import HEADER, Failure, as_yaml, baseline_entries
from conformance.known.reading import load_known, read_known
from conformance.runs.folder import Run, find_runs
from conformance.runs.nights import nights_of
from conformance.verdicts.rows import FAILURES
from conformance.verdicts.standing import Standing


def _is_shipped(name: str, run: Run, shipped: Collection[str]) -> bool:
    recorded = run.info.known.get(name, {})
    if "shipped" in recorded:
        return recorded["shipped"] == "true"
    # Early run folders did not record it.
    given_own = any(word.startswith(("--known", "--conformance-known")) for word in run.info.command)
    return name in shipped or not given_own


def _listed_before(out: Path, runs: Sequence[Run]) -> set[tuple[str, str]]:
    """The backends and cases in the file that is to be replaced, which must hold nothing that a run cannot give."""
    if not (out.is_file() and out.stat().st_size):
        return set()
    advice = "so it is left alone; choose another --out, and give --known both files"
    first_line, _, _ = out.read_bytes().partition(b"\n")
    if HEADER.encode() not in first_line:
        raise InputError(f"{out} was not written by this command, {advice}")
    entries = read_known(out)
    backends = {name for run in runs for name in run.info.backends}
    for entry in entries:
        if entry.select or not backends.issuperset(entry.backends):
            raise InputError(f"in {out}, {entry.name!r} has a selector or is for another backend, {advice}")
    return {(backend, case) for entry in entries for backend in entry.backends for case in entry.cases}


def _failures(runs: Sequence[Run]) -> tuple[list[Failure], Standing]:
    """Those that no shipped entry excuses. Where runs overlap, the newest result counts."""
    failures: dict[tuple[str, str], Failure] = {}
    standing, shipped = Standing(), {entry.name for entry in load_known()}
    for night in nights_of(runs):
        for run in night.runs:
            for row in night.rows(run):
                key = row["backend"], row["case"]
                failures.pop(key, None)
                if row["status"] not in FAILURES:
                    continue
                if row["known"] and _is_shipped(row["known"], run, shipped):
                    continue
                entry = run.info.known.get(row["known"] or "", {})
                failures[key] = Failure(row, run.info.versions.get(row["backend"], ""), entry)
        standing += night.standing()
    return list(failures.values()), standing


def baseline(
    runs: Annotated[list[str], typer.Argument(metavar="RUN...", help="A run folder, or one that holds its shards.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write, for --known.")],
) -> None:
    """Write a run's failures as known ones, so that only a new or a worse failure is red."""
    found = find_runs(runs)
    if len({(run.info.strict, run.info.against) for run in found}) > 1:
        raise InputError("these runs differ in --strict or --against; write a baseline for each")
    listed_before = _listed_before(out, found)
    failures, standing = _failures(found)
    entries = baseline_entries(failures)
    write_file(out, as_yaml(entries))
    say(f"Written to {out}. Failures: {len(failures):,}. Entries: {len(entries):,}. Use it with: --known {out}")
    listed_now = {(failure.row["backend"], failure.row["case"]) for failure in failures}
    if dropped := listed_before - listed_now:
        say(f"Cases that it listed before, and that no longer fail or were not run: {len(dropped):,}.")
    if died := [failure.row["case"] for failure in failures if "probe_death" in failure.row]:
        warn(
            f"warning: the backend also died while {died[0]} was being diagnosed (cases: {len(died):,}). "
            "A known failure is not diagnosed, so later runs will not show that; the run's report does."
        )
    for problem in standing.problems:
        warn(f"Incomplete: {problem}")
    finish(not standing.complete)
