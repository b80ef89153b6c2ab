"""The `conformance` command."""

import errno
import gc
import io
import os
import signal
import sys

import typer

from conformance.cli import baselining, explaining, files, listing, porting, reporting, running
from conformance.cli.console import warn
from conformance.errors import InputError
from conformance.runs.job import CannotStart

app = typer.Typer(
    help="Check resize and reshape kernels against an exact reference.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(running.run, explaining.repro, explaining.identify, reporting.report, reporting.diff),
    baselining.baseline,
    listing.cases,
    listing.backends,
    listing.generate,
    porting.port,
    files.export,
    files.judge,
    files.audit,
):
    app.command()(command)


def main() -> None:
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
