"""The `conformance` command."""

import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from conformance.cli import baselining, explaining, files, listing, reporting, running
from conformance.cli.console import warn
from conformance.errors import InputError
from conformance.hosts.answers import CannotStart
from conformance.operators.registry import OPERATOR_NAMES, operators
from conformance.version import VERSION

app = typer.Typer(
    help=f"Check kernels against an exact reference: {', '.join(OPERATOR_NAMES)}.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: tuple[Callable[..., None], ...] = (
    running.run,
    explaining.repro,
    reporting.report,
    reporting.diff,
    baselining.baseline,
    listing.cases,
    listing.backends,
    listing.generate,
    files.export,
    files.judge,
    files.audit,
)
for command in (*_COMMANDS, *(command for operator in operators() for command in operator.commands())):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"conformance {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Typer takes the options of the whole program from this function."""


def run_app() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(100_000)  # a run builds many long-lived objects, and few cycles
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="conformance")
    except (InputError, CannotStart) as error:
        warn(f"error: {error}")
        sys.exit(2 if isinstance(error, InputError) or error.bad_input else 1)
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        where = f"{error.filename}: " if error.filename else ""
        hint = "; the disk is full or a quota is reached. Free some space; --resume finishes a run" if full else ""
        warn(f"error: {where}{error.strerror or error}{hint}")
        os._exit(2)  # an output that cannot be written would fail again on exit
