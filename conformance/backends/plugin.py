"""A user's kernel in Python, in this process or under another interpreter."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from conformance.backends.spec import Source, Spec
from conformance.cases.model import public_attributes
from conformance.errors import InputError
from conformance.hosts.base import Call, Host
from conformance.hosts.builds import digest_of, version_with
from conformance.hosts.device_kinds import DeviceKind
from conformance.hosts.far import kernels
from conformance.hosts.far.calling import Output, call_kernel
from conformance.hosts.far.guards import Out, call_kernel_between_guards
from conformance.hosts.far.serving import BadInput
from conformance.hosts.interpreter import Interpreter
from conformance.hosts.launching import command_elsewhere
from conformance.hosts.transposing import device_with_note, only_layout
from reference.names import Array


def _attributes(description: kernels.Description) -> dict[str, Any]:
    """The version shows the build too, where the kernel names files or declares no version."""
    build = digest_of(map(Path, description.files)) if description.files else ""
    version = description.version
    if build and (description.names_files or not version):
        version = version_with(version, build)
    return {
        "version": version,
        "device": device_with_note(description.device, description.features),
        "device_kind": DeviceKind.declared(description.emulated),
        "build": build,
        "features": frozenset(description.features),
        "takes_out": "out" in description.features,
    }


def _out_for(host: Host, call: Call) -> Out | None:
    return Out(call.result_shape, call.zeroed_out) if host.takes_out else None


@contextmanager
def _as_input_error() -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise InputError(str(error)) from None


class Plugin(Host):
    def __init__(self, name: str, kernel: Any, description: kernels.Description | None = None) -> None:
        if description is None:
            with _as_input_error():
                kernel, description = kernels.describe(name, kernel)
        self.name, self._kernel = name, kernel
        vars(self).update(_attributes(description))
        self._needs_preparation = self.takes_out or only_layout(description.features) is not None

    def perform(self, call: Call) -> Output:
        return call_kernel_between_guards(self._kernel, call.case, call.inputs, _out_for(self, call))

    def _array_of(self, call: Call) -> Array:
        """A user of `load_backend` gets the very object that the kernel returns, where it can be called as it is."""
        if self._needs_preparation:
            return super()._array_of(call)
        result: Array = call_kernel(self._kernel, call.case, call.inputs)
        return result


def load_plugin(spec: Spec) -> Plugin:
    with _as_input_error():
        if spec.source is Source.FILE:
            return Plugin(spec.name, *kernels.load_file(Path(spec.target)))
        return Plugin(spec.name, *kernels.load_entry_point(spec.target))


class PluginElsewhere(Interpreter):
    def __init__(self, spec: Spec, timeout: float, start_timeout: float) -> None:
        self._spec = spec
        super().__init__(spec.name, command_elsewhere(spec.interpreter), {}, timeout, start_timeout)

    def start_request(self) -> dict[str, Any]:
        return {"file" if self._spec.source is Source.FILE else "entry": self._spec.target}

    def attributes_from(self, about: dict[str, Any]) -> dict[str, Any]:
        interpreter, machine = about.pop("interpreter"), about.pop("machine")
        attributes = _attributes(kernels.Description(**about))
        device_kind = self._spec.device_kind_on(machine, attributes["device_kind"])
        device = self._spec.device_name(attributes["device"])
        return {**attributes, "interpreter": interpreter, "device": device, "device_kind": device_kind}

    def call_request(self, call: Call) -> dict[str, Any]:
        return {"case": public_attributes(call.case), "out": _out_for(self, call)}
