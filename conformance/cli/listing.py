"""`conformance cases`, `conformance backends` and `conformance generate`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from conformance.backends.emulated.registry import EMULATORS
from conformance.backends.environments.cache import Environment, State
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.backends.registry import installable, installed, missing_modules, name_backend, plugins
from conformance.backends.routes.base import Route
from conformance.backends.routes.registry import ROUTES
from conformance.cases.suites import select_cases
from conformance.cases.writing import GENERATED, random_file, shipped_files
from conformance.cli.console import Select, Sources, say, write_file
from conformance.errors import InputError
from conformance.extras import install_command
from conformance.reports.text import terminal_table


def cases(sources: Sources = None, select: Select = None) -> None:
    """Print the ids of the selected cases, one to a line."""
    sys.stdout.writelines([f"{case.id}\n" for case, _ in select_cases(sources or [], " ".join(select or []))])


def backends() -> None:
    """List the backends, and say how to install the missing ones."""
    rows = [
        (name, "framework", "installed" if installed(name) else f"not installed: {install_command(name)}")
        for name in FRAMEWORKS
        if not FRAMEWORKS[name]().setup
    ]
    rows += [_row_of_route(name, route()) for name, route in ROUTES.items()]
    in_environments = [name for name in installable() if name_backend(name).setup and name not in plugins().names]
    rows += map(_row_of_installable, in_environments)
    rows += [(name, emulator.device, "built in") for name, emulator in EMULATORS.items()]
    rows += [(entry.name, "entry point", entry.value) for entry in plugins()]
    say(
        terminal_table(("name", "what", "state"), rows),
        "",
        "Your own: -b FILE.py or -b exec:COMMAND. A device: -b torch:cuda. Another Python: -b torch@VENV.",
    )


def _row_of_route(name: str, route: Route) -> tuple[str, str, str]:
    state = f"not installed: {install_command(route.extra)}" if missing_modules(route) else "installed"
    return name, f"route, through {route.tool}", state


def _row_of_installable(name: str) -> tuple[str, str, str]:
    setup = name_backend(name).setup
    assert setup is not None
    advice = f"conformance install {name} ({setup.download_mb:,} MB)"
    states = {
        State.READY: "installed",
        State.OUTDATED: f"outdated: {advice}",
        State.MISSING: f"not installed: {advice}",
    }
    return name, setup.runs, states[Environment(setup).state]


def generate(
    seed: Annotated[
        int | None, typer.Option(min=0, help="Write a random matrix in place of the shipped suites.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="A folder (default: cases), or with --seed a .yaml file.")] = None,
) -> None:
    """Write the YAML suites from their generators."""
    out = out or Path("cases")
    if seed is None:
        files = {out / name: text for name, text in shipped_files().items()}
    else:
        path = out if out.suffix in (".yaml", ".yml") else out / f"random-{seed}.yaml"
        files = {path: random_file(seed)}
    for path in files:
        if path.is_file() and not path.read_bytes().startswith(GENERATED.encode()):
            raise InputError(f"{path} was not written by this command, so it is left alone; choose another --out")
    for path, text in files.items():
        write_file(path, text)
        say(str(path))
