"""A user's kernel: a file or an entry point with `forward` and, optionally, `backward`."""

import hashlib
import importlib.util
import sys
from pathlib import Path
from typing import Any

from conformance.backends.base import Backend, require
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
    """Unless the file sets `__version__`, its version is a digest of it, so that a diff shows an edit."""
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
    spec = importlib.util.spec_from_file_location(f"conformance_kernel_{digest}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    if str(path.resolve().parent) not in sys.path:
        sys.path.append(str(path.resolve().parent))  # for the modules beside it
    try:
        spec.loader.exec_module(module)
    except SyntaxError as error:
        raise InputError(f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}") from None
    return Plugin(path.stem, module, f"sha256:{digest}")
