"""A user's kernel: a file or an entry point with `forward` and, optionally, `backward`."""

import importlib
import inspect
import os
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from conformance.backends.base import Backend, require
from conformance.backends.builds import digest_of, version_with
from conformance.backends.importing import import_kernel
from conformance.cases.model import Case
from conformance.errors import InputError
from reference.names import Array


class Plugin(Backend):
    def __init__(self, name: str, kernel: Any, version: str = "") -> None:
        self._kernel = kernel() if isinstance(kernel, type) else kernel
        if not callable(getattr(self._kernel, "forward", None)):
            raise InputError(f"{name} has no function forward(case, x)")
        self.name = name
        self.version = str(getattr(kernel, "__version__", version))
        self.device = str(getattr(kernel, "DEVICE", ""))
        self.emulated = getattr(kernel, "EMULATED", False) is True

    def forward(self, case: Case, x: Array) -> Array:
        result: Array = self._kernel.forward(case, x)
        return result

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        require(hasattr(self._kernel, "backward"), "the kernel has no backward")
        result: Array = self._kernel.backward(case, x, dy)
        return result


def load_file(path: Path) -> Plugin:
    module, loaded = import_kernel(path)
    plugin = Plugin(path.stem, module)
    _stamp(plugin, module, path, loaded)
    return plugin


def load_entry_point(entry: EntryPoint) -> Plugin:
    kernel = entry.load()
    plugin = Plugin(entry.name, kernel, entry.dist.version if entry.dist else "")
    module = inspect.getmodule(kernel) or importlib.import_module(entry.module)
    path = Path(getattr(module, "__file__", None) or "")
    if path.is_file():
        _stamp(plugin, kernel if hasattr(kernel, "VERSION_FILES") else module, path, [])
    return plugin


def _stamp(plugin: Plugin, kernel: Any, path: Path, loaded: list[Path]) -> None:
    """Gives the plug-in its build. The version shows it too, where the kernel names files or declares no version."""
    named = _named_files(kernel, path)
    plugin.build = digest_of([path, *loaded, *named])
    if named or not plugin.version:
        plugin.version = version_with(plugin.version, plugin.build)


def _named_files(kernel: Any, path: Path) -> list[Path]:
    names = getattr(kernel, "VERSION_FILES", [])
    if isinstance(names, str | os.PathLike):
        names = [names]
    if not isinstance(names, list | tuple | set) or not all(isinstance(name, str | os.PathLike) for name in names):
        raise InputError(f'{path}: VERSION_FILES must be a list of paths, such as ["libkernel.so"]')
    files = [path.resolve().parent / name for name in names]
    for file in files:
        if not (file.is_file() and os.access(file, os.R_OK)):
            raise InputError(f"{path}: VERSION_FILES names {file}, and there is no such file to read")
    return files
