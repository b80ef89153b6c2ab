"""From a backend that was found to the host that runs its calls."""

import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from conformance.backends.emulated.registry import EMULATORS
from conformance.backends.frameworks.running import FrameworkElsewhere, FrameworkHere
from conformance.backends.plugin import PluginElsewhere, load_plugin
from conformance.backends.registry import find_backend
from conformance.backends.routes.base import Route
from conformance.backends.routes.running import RouteHost
from conformance.backends.spec import Source, Spec
from conformance.errors import InputError
from conformance.hosts.answers import BackendFailure, CannotStart
from conformance.hosts.base import DEFAULT_START_TIMEOUT, Call, Host
from conformance.hosts.device_kinds import DeviceKind
from conformance.hosts.interpreter import Interpreter
from conformance.hosts.launching import command_here
from conformance.hosts.program import Program


def seconds_to_start(spec: Spec, timeout: float, start_timeout: float | None) -> float:
    """A program's greeting is due as soon as an answer, unless the user says otherwise."""
    return start_timeout or (timeout if spec.source is Source.PROGRAM else DEFAULT_START_TIMEOUT)


def start_backend(spec: Spec, timeout: float | None = None, start_timeout: float | None = None) -> Host:
    """In this process where it can run here. The limits, in seconds, bind only one that has its own."""
    timeout = timeout or spec.timeout
    limits = timeout, seconds_to_start(spec, timeout, start_timeout)
    if spec.source is Source.PROGRAM:
        return Program(spec.name, shlex.split(spec.target), *limits)
    if spec.source is Source.EMULATOR:
        return EMULATORS[spec.target]()
    if framework := spec.framework:
        if isinstance(framework, Route):
            return RouteHost(spec, framework, *limits)
        if spec.interpreter:
            return FrameworkElsewhere(spec, framework, *limits)
        return FrameworkHere(spec.name, framework)
    return PluginElsewhere(spec, *limits) if spec.interpreter else load_plugin(spec)


def start_in_worker(spec: Spec, timeout: float, start_timeout: float | None) -> Host:
    """As `start_backend`, in a process that serves nothing else."""
    framework = spec.framework
    if framework is None or spec.has_own_process:
        return start_backend(spec, timeout, start_timeout)
    framework.take_over_process()
    with _unimportable(framework.idle_imports):
        return FrameworkHere(spec.name, framework)


@contextmanager
def _unimportable(modules: Sequence[str]) -> Iterator[None]:
    """As if they were not installed."""
    hidden = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


def start_isolated(spec: Spec, timeout: float | None = None, start_timeout: float | None = None) -> Host:
    """Never in this process, so that a crash or a hang costs one call."""
    timeout = timeout or spec.timeout
    try:
        if spec.has_own_process:
            return start_backend(spec, timeout, start_timeout)
        return _Worker(spec, timeout, seconds_to_start(spec, timeout, start_timeout))
    except (InputError, BackendFailure) as error:
        raise CannotStart(f"{spec.name} cannot start: {error}", isinstance(error, InputError)) from None


def load_backend(name: str | os.PathLike[str]) -> Host:
    """The backend that `-b name` would run, in this process where it can be. It has `forward` and `backward`."""
    return start_backend(find_backend(os.fspath(name)))


class _Worker(Interpreter):
    """The other end is `serving.py`. The suite is installed there too, so a case crosses as its id."""

    def __init__(self, spec: Spec, timeout: float, start_timeout: float) -> None:
        self._spec = spec
        variables = spec.framework.process_variables() if spec.framework else {}
        super().__init__(spec.name, command_here("conformance.backends.serving"), variables, timeout, start_timeout)

    def start_request(self) -> dict[str, Any]:
        return asdict(self._spec)

    def attributes_from(self, about: dict[str, Any]) -> dict[str, Any]:
        return {**about, "device_kind": DeviceKind(about["device_kind"])}

    def call_request(self, call: Call) -> dict[str, Any]:
        return {"case": call.case.id, "controls": call.controls and call.controls.id, "zeroed_out": call.zeroed_out}
