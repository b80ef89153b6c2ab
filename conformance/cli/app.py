"""The `conformance` command."""

import errno
import gc
import importlib
import io
import os
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from conformance.cli.console import ExitStatus, warn
from conformance.errors import InputError
from conformance.hosts.answers import CannotStart
from conformance.operators.registry import OPERATOR_NAMES, operators
from conformance.runs.spawning import Spawner
from conformance.version import VERSION

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ALLOCATIONS_PER_COLLECTION = 100_000  # a run builds many long-lived objects, and few cycles

# Each command's module in this package, in the order of --help.
_MODULES = {
    "init": "initialising",
    "run": "running",
    "repro": "explaining",
    "tolerance": "tolerating",
    "report": "reporting",
    "diff": "reporting",
    "baseline": "baselining",
    "cases": "listing",
    "backends": "listing",
    "install": "installing",
    "generate": "listing",
    "export": "exporting",
    "judge": "exporting",
    "audit": "auditing",
}


def _command(name: str) -> Callable[..., None]:
    command: Callable[..., None] = getattr(importlib.import_module(f"conformance.cli.{_MODULES[name]}"), name)
    return command


def make_app(first_word: str = "") -> typer.Typer:
    """Where the first word names a command, no other is imported."""
    app = typer.Typer(
        help=f"Check kernels against an exact reference: {', '.join(OPERATOR_NAMES)}.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    if first_word in _MODULES:
        commands = [_command(first_word)]
    else:
        commands = [*map(_command, _MODULES), *(command for operator in operators() for command in operator.commands())]
    for command in commands:
        app.command()(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"conformance {VERSION}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Typer takes the options of the whole program from this function."""


def run_app(spawner: Spawner | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    app = make_app(sys.argv[1] if len(sys.argv) > 1 else "")
    gc.freeze()  # or the collection at exit walks all that was imported, which takes a fifth of a second
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="conformance", obj=spawner)
    except (InputError, CannotStart) as error:
        warn(f"error: {error}")
        bad_input = isinstance(error, InputError) or error.bad_input
        sys.exit(ExitStatus.BAD_INPUT if bad_input else ExitStatus.FAILED)
    except OSError as error:
        warn(f"error: {_describe(error)}")
        os._exit(ExitStatus.BAD_INPUT)  # an output that cannot be written would fail again on exit


def _describe(error: OSError) -> str:
    text = error.strerror or str(error)
    if error.filename:
        text = f"{error.filename}: {text}"
    if error.errno in _DISK_FULL:
        text += "; the disk is full or a quota is reached. Free some space; --resume finishes a run"
    return text
