"""`conformance install`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from conformance.backends.environments.arm64 import ARM64, ARM64_FRAMEWORKS
from conformance.backends.environments.cache import Environment, State
from conformance.backends.environments.fetching import RATTLER, RATTLER_LICENCE, RATTLER_MB, InstallFailed
from conformance.backends.environments.installing import installing, require_system, sole_installer
from conformance.backends.registry import installable, name_backend
from conformance.backends.spec import Spec
from conformance.backends.starting import start_isolated
from conformance.cli.console import ExitStatus, say, title_of, warn
from conformance.errors import InputError, unknown
from conformance.extras import install_command
from conformance.hosts.answers import CannotStart
from conformance.reports.text import terminal_table


def install(
    backend: Annotated[str, typer.Argument(help="One that `conformance backends` lists, such as hexagon.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept the licences, and do not ask.")] = False,
) -> None:
    """Set a backend up in an environment of its own, where -b finds it."""
    spec = _installable_named(backend)
    assert spec.offered_setup is not None
    environment = Environment(spec.offered_setup)
    spec = replace(spec, interpreter=str(environment.python))
    if _report_if_ready(spec, environment):
        return

    require_system(environment.setup)
    say(*_offer(environment))
    if not yes and not _agreed():
        warn("Nothing was installed. Without a terminal to ask in, agree with --yes.")
        raise typer.Exit(ExitStatus.FAILED)

    try:
        _set_up(spec, environment)
    except (InstallFailed, CannotStart) as error:
        warn(f"error: {error}\n{spec.name} is not installed.")
        raise typer.Exit(ExitStatus.FAILED) from None
    except KeyboardInterrupt:
        warn(f"Interrupted. {spec.name} is not installed.")
        raise typer.Exit(ExitStatus.INTERRUPTED) from None


def _installable_named(text: str) -> Spec:
    name = f"{ARM64_FRAMEWORKS[0]}@{ARM64.name}" if text == ARM64.name else text.lower()
    if name in installable():
        return name_backend(name)
    try:
        spec = name_backend(text)
    except InputError:
        raise unknown("backend", text, installable()) from None
    lacks_it = spec.setup is ARM64 and spec.target not in ARM64_FRAMEWORKS
    if spec.framework and spec.offered_setup and not lacks_it:  # a variant, or another name of its device
        return spec
    if spec.framework and not spec.setup and not spec.environment:
        raise InputError(f"{spec.target} runs beside the suite; install it with: {install_command(spec.target)}")
    raise InputError(f"there is nothing to install for {text}; the choices are {', '.join(installable())}")


def _report_if_ready(spec: Spec, environment: Environment) -> bool:
    if environment.state is not State.READY:
        return False
    try:
        say(f"Already installed: {_title_once_started(spec)}")
    except CannotStart as error:
        warn(f"{error}\nIt will be set up afresh.")
        return False
    return True


def _title_once_started(spec: Spec) -> str:
    with start_isolated(spec) as started:
        return title_of(started)


def _offer(environment: Environment) -> Iterator[str]:
    setup = environment.setup
    rows = [(package.requirement, "conda-forge", package.licence) for package in setup.conda]
    rows += [(package.requirement, "PyPI", package.licence) for package in setup.pypi]
    rows.append((f"{RATTLER} (the installer)", "PyPI", RATTLER_LICENCE))
    yield "This fetches these packages, and those that they depend on, each under its own licence:\n"
    yield terminal_table(("package", "from", "licence"), rows)
    yield f"\nTo download: about {setup.download_mb:,} MB, and the first time {RATTLER_MB} MB for the installer."
    yield f"On disk: about {setup.disk_mb:,} MB, in {environment.folder}"
    if setup.notice:
        yield setup.notice


def _agreed() -> bool:
    if sys.stdin is None:  # it was closed
        return False
    try:
        return typer.confirm("Accept the licences, and install?")
    except typer.Abort:  # there was no input
        return False


def _set_up(spec: Spec, environment: Environment) -> None:
    was_ready = environment.state is State.READY
    with sole_installer(warn) as fetcher:
        if not was_ready and _report_if_ready(spec, environment):  # by the install that this one waited for
            return
        with installing(environment, fetcher):
            warn(f"Starting {spec.name}")
            title = _title_once_started(spec)
    say(f"Installed: {title}", f"Run it with: conformance run -b {spec.name}")
