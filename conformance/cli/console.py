"""Printing, and the options that several commands share."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Annotated

import typer

from conformance.errors import InputError
from conformance.hosts.base import DEFAULT_START_TIMEOUT, DEFAULT_TIMEOUT, Host
from conformance.hosts.device_kinds import backend_label
from conformance.reports.text import printable
from conformance.runs.job import LONGEST_TIMEOUT
from conformance.verdicts.repeating import MOST_REPEATS

_SHORTEST_TIMEOUT = 0.001
_FEWEST_CASES_TO_LOG = 1000  # a smaller run is over too soon to need its progress in a log


class ExitStatus(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    INTERRUPTED = 130  # as a shell reports SIGINT


Sources = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[SUITE | FILE.yaml | CASE_ID]...",
        help="smoke (the default), full, models, special, invalid, giant, a file or an id.",
    ),
]
Backends = Annotated[
    list[str] | None,
    typer.Option(
        "--backend",
        "-b",
        help="NAME[:DEVICE][+ROUTE][@ENV], FILE.py[@ENV] or exec:COMMAND. Repeat it for more.",
    ),
]
OneBackend = Annotated[
    str, typer.Option("--backend", "-b", help="NAME[:DEVICE][+ROUTE][@ENV], FILE.py[@ENV] or exec:COMMAND.")
]
Select = Annotated[
    list[str] | None,
    typer.Option("--select", "-k", help="Conditions such as 'mode=linear,cubic out_w>2048', or case ids."),
]
RunFolder = Annotated[Path | None, typer.Option("--out", help="The run's folder. Default: a new one in reports/runs/.")]
Require = Annotated[
    list[str] | None,
    typer.Option(metavar="SELECTOR", help="Fail if such a case is unsupported or not run. Repeat it for more."),
]
Against = Annotated[str | None, typer.Option(help="Compare with this backend in place of the reference.")]
Strict = Annotated[bool, typer.Option("--strict", help="Fail what would pass only as loose.")]
Repeat = Annotated[
    int, typer.Option(min=1, max=MOST_REPEATS, metavar="N", help="Call each case N times; every result must pass.")
]
KnownFiles = Annotated[list[Path] | None, typer.Option("--known", help="A file of your own known failures.")]
Timeout = Annotated[
    float | None,
    typer.Option(
        min=_SHORTEST_TIMEOUT,
        max=LONGEST_TIMEOUT,
        help=f"Seconds allowed for one call of the backend. Default: {DEFAULT_TIMEOUT:g}, or a slow simulator's own.",
    ),
]
StartTimeout = Annotated[
    float | None,
    typer.Option(
        min=_SHORTEST_TIMEOUT,
        max=LONGEST_TIMEOUT,
        help=f"Seconds allowed for a backend to start. Default: {DEFAULT_START_TIMEOUT:g}, or --timeout for exec:.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def say(*texts: str) -> None:
    for text in texts:
        print(_printable_lines(text))


def warn(text: str) -> None:
    sys.stdout.flush()
    print(_printable_lines(text), file=sys.stderr, flush=True)


def finish(failed: object) -> None:
    raise typer.Exit(ExitStatus.FAILED if failed else ExitStatus.OK)


def _write_pieces(path: Path, content: str | bytes | Iterable[str]) -> None:
    with path.open("wb") as file:
        for piece in [content] if isinstance(content, str | bytes) else content:
            file.write(piece.encode("utf-8", "replace") if isinstance(piece, str) else piece)


def write_file(path: Path, content: str | bytes | Iterable[str], keep: Iterable[Path] = ()) -> None:
    """Replaces the file only once all of it is written, and never one of the command's own inputs."""
    if path.resolve() in map(Path.resolve, keep):
        raise InputError(f"{path} is an input of this command; write to another file")
    if path.is_dir():
        raise InputError(f"{path} is a folder; name a file")
    if path.exists() and not path.is_file():  # such as /dev/stdout
        _write_pieces(path, content)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        _write_pieces(draft, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def progress(total: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal; in a log, a line at each tenth."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        with Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=Console(stderr=True),
            transient=True,
        ) as bar:
            task = bar.add_task("checking", total=total)
            yield lambda count: bar.advance(task, count)
        return
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        before = done
        done += count
        if total < _FEWEST_CASES_TO_LOG:
            return
        tenths_before, tenths = 10 * before // total, 10 * done // total
        if tenths > tenths_before:
            warn(f"[{'#' * tenths:.<10}] {done:,}/{total:,}")

    yield advance


def title_of(backend: Host) -> str:
    label = backend_label(backend.name, backend.device_kind)
    return ", ".join(filter(None, (f"{label} {backend.version}".strip(), backend.device, backend.interpreter)))
