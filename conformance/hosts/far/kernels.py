"""A user's kernel in Python, found and described: a file or an entry point with `forward` and perhaps `backward`."""

from __future__ import annotations

import importlib
import inspect
import os
import sys
from pathlib import Path
from typing import Any, NamedTuple

from .importing import import_kernel
from .serving import BadInput

ENTRY_POINT_GROUP = "conformance.backends"


class Description(NamedTuple):
    """What a kernel says of itself, and the files that it is made of."""

    version: str
    device: str
    emulated: bool
    features: tuple[str, ...]
    files: tuple[str, ...] = ()
    names_files: bool = False  # by VERSION_FILES


def describe(name: str, kernel: Any, version: str = "") -> tuple[Any, Description]:
    """With the object to call, which for a class is an instance."""
    instance = kernel() if isinstance(kernel, type) else kernel
    if not callable(getattr(instance, "forward", None)):
        raise BadInput(f"{name} has no function forward(case, x)")
    description = Description(
        version=str(getattr(kernel, "__version__", version)),
        device=str(getattr(kernel, "DEVICE", "")),
        emulated=getattr(kernel, "EMULATED", False) is True,
        features=_features(kernel),
    )
    return instance, description


def load_file(path: Path) -> tuple[Any, Description]:
    path = path.absolute()  # the kernel may change the working folder
    module, loaded = import_kernel(path)
    kernel, description = describe(path.stem, module)
    return kernel, _with_files(description, module, path, loaded)


def load_entry_point(name: str) -> tuple[Any, Description]:
    entry, version = _find_entry_point(name)
    loaded = entry.load()
    kernel, description = describe(name, loaded, version)
    module = inspect.getmodule(loaded) or importlib.import_module(entry.value.partition(":")[0].strip())
    path = Path(getattr(module, "__file__", None) or "")
    if path.is_file():
        description = _with_files(description, loaded if hasattr(loaded, "VERSION_FILES") else module, path, [])
    return kernel, description


def _find_entry_point(name: str) -> tuple[Any, str]:
    """With the version of its distribution."""
    if sys.version_info < (3, 8):
        raise BadInput(f"{name!r} is not built in, and Python 3.7 cannot look for a plug-in by name; give its file")
    from importlib.metadata import distributions

    for distribution in distributions():
        for entry in distribution.entry_points:
            if (entry.group, entry.name) == (ENTRY_POINT_GROUP, name):
                return entry, distribution.version
    raise BadInput(f"{name!r} is neither built in nor a plug-in that is installed there")


def _features(kernel: Any) -> tuple[str, ...]:
    """Kernels that are older than FEATURES may use that name for something else, which then declares nothing."""
    declared = getattr(kernel, "FEATURES", ())
    if isinstance(declared, str):
        return (declared,)
    if not isinstance(declared, (set, frozenset, list, tuple)):
        return ()
    return tuple(sorted(feature for feature in declared if isinstance(feature, str)))


def _with_files(description: Description, kernel: Any, path: Path, loaded: list[Path]) -> Description:
    named = _named_files(kernel, path)
    files = tuple(str(file.absolute()) for file in (path, *loaded, *named))
    return description._replace(files=files, names_files=bool(named))


def _named_files(kernel: Any, path: Path) -> list[Path]:
    names = getattr(kernel, "VERSION_FILES", [])
    if isinstance(names, (str, os.PathLike)):
        names = [names]
    if not isinstance(names, (list, tuple, set)) or not all(isinstance(name, (str, os.PathLike)) for name in names):
        raise BadInput(f'{path}: VERSION_FILES must be a list of paths, such as ["libkernel.so"]')
    files = [path.resolve().parent / name for name in names]
    for file in files:
        if not (file.is_file() and os.access(file, os.R_OK)):
            raise BadInput(f"{path}: VERSION_FILES names {file}, and there is no such file to read")
    return files
