"""From what follows `-b` to a backend."""

import importlib.util
import os
import shlex
import shutil
from dataclasses import dataclass
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import Literal

from conformance.backends.base import Backend
from conformance.backends.emulated.registry import EMULATORS as EMULATORS
from conformance.backends.external import External
from conformance.backends.frameworks.images import OpenCv, Pillow
from conformance.backends.frameworks.jax import Jax
from conformance.backends.frameworks.litert import LiteRt
from conformance.backends.frameworks.onnxruntime import OnnxRuntime
from conformance.backends.frameworks.openvino import OpenVino
from conformance.backends.frameworks.paddle import Paddle
from conformance.backends.frameworks.recipe import Framework, Running
from conformance.backends.frameworks.tensorflow import TensorFlow
from conformance.backends.frameworks.torch import Torch
from conformance.backends.plugin import load_entry_point, load_file
from conformance.errors import InputError, unknown

FRAMEWORKS: dict[str, type[Framework]] = {
    framework.name: framework
    for framework in (Torch, TensorFlow, Paddle, OnnxRuntime, OpenVino, Jax, LiteRt, OpenCv, Pillow)
}
DEFAULT_FRAMEWORKS = ("torch", "tensorflow")
DEFAULT_TIMEOUT = 60.0
DEFAULT_START_TIMEOUT = 300.0  # a framework may take minutes to load on a busy machine


@dataclass(frozen=True)
class Spec:
    """A backend that was named and found, and not yet started."""

    name: str
    kind: Literal["framework", "emulator", "file", "entry point", "exec", "returned"]
    target: str  # the built-in's name, the path, the entry point or the command
    device: str = ""

    @property
    def framework(self) -> Framework | None:
        return FRAMEWORKS[self.target](self.device) if self.kind == "framework" else None

    @property
    def argument(self) -> str:
        """What to write after `-b`."""
        return self.target if self.kind in ("file", "returned") else self.name

    @property
    def built_in(self) -> str | None:
        """The name under which the shipped known failures list it."""
        if self.kind not in ("framework", "emulator"):
            return self.name if self.kind == "returned" else None
        return self.target if self.device.lower() in ("cpu", "cpuexecutionprovider") else self.name

    @property
    def solitary(self) -> bool:
        """A board or an accelerator gets one process at a time."""
        if framework := self.framework:
            return self.built_in != self.target and not framework.variant
        return self.kind == "exec"


def plugins() -> EntryPoints:
    return entry_points(group="conformance.backends")


def installed(framework: str) -> bool:
    return all(importlib.util.find_spec(module) for module in FRAMEWORKS[framework].modules)


def install_command(extra: str) -> str:
    return f"pip install 'kernel-conformance[{extra}]'"


def require_onnx() -> None:
    if not importlib.util.find_spec("onnx"):
        raise InputError(f"onnx is not installed; install it with: {install_command('onnx')}")


def find_backend(text: str) -> Spec:
    if text.startswith("exec:"):
        command = text.removeprefix("exec:").strip()
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise InputError(f"{text}: {error}") from None
        if not words or not shutil.which(words[0]):
            raise InputError(f"{text}: there is no such program to run")
        return Spec(text, "exec", command)
    if text.endswith(".py"):
        if not Path(text).is_file():
            raise InputError(f"{text}: there is no such file")
        return Spec(Path(text).stem, "file", text)

    name, colon, device = text.partition(":")
    name = name.lower()
    if name in FRAMEWORKS:
        if not installed(name):
            raise InputError(f"{name} is not installed; install it with: {install_command(name)}")
        if colon and not device.replace(":", "").replace(".", "").replace("_", "").isalnum():
            raise InputError(f"{text}: {device!r} is not the name of a device")
        return Spec(name + colon + device, "framework", name, device)
    if text.lower() in EMULATORS:
        return Spec(name, "emulator", name)
    if text in plugins().names:
        return Spec(text, "entry point", text)
    raise unknown("backend", text, [*FRAMEWORKS, *EMULATORS, *plugins().names, "FILE.py", "exec:COMMAND"])


def find_backends(texts: list[str]) -> list[Spec]:
    """The backends named, or by default the emulators with torch and TensorFlow where installed."""
    specs: dict[str, Spec] = {}
    for spec in map(find_backend, texts or [*filter(installed, DEFAULT_FRAMEWORKS), *EMULATORS]):
        if (other := specs.setdefault(spec.name, spec)) != spec:
            raise InputError(f"{other.argument} and {spec.argument} would share the name {spec.name!r}; rename one")
    return list(specs.values())


def start_backend(spec: Spec, timeout: float = DEFAULT_TIMEOUT, start_timeout: float | None = None) -> Backend:
    """The limits, in seconds, bind only an `exec:` process: its answers, and its greeting."""
    if framework := spec.framework:
        return Running(spec.name, framework)
    if spec.kind == "emulator":
        return EMULATORS[spec.target]()
    if spec.kind == "file":
        return load_file(Path(spec.target))
    if spec.kind == "exec":
        return External(spec.name, shlex.split(spec.target), timeout, start_timeout or timeout)
    return load_entry_point(plugins()[spec.target])


def load_backend(name: str | os.PathLike[str]) -> Backend:
    """The backend that `-b name` would run, in this process. It has `forward` and `backward`."""
    return start_backend(find_backend(os.fspath(name)))
