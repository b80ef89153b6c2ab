"""Imports a kernel's file from its present text, and notes what else it loads from its own folder."""

from __future__ import annotations

import hashlib
import importlib.util
import os
import re
import site
import sys
import sysconfig
from collections import defaultdict
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Sequence

from .serving import BadInput

_SHARED_LIBRARY = re.compile(r"\.(so(\.\d+)*|dylib)$")
_MEMORY_MAP = Path("/proc/self/maps")
_SUITE = Path(__file__).resolve().parents[2]
# By kernel. What a first import loaded, a second one finds in place.
_loaded: dict[Path, set[Path]] = defaultdict(set)


def _site_folders() -> list[str]:
    """The `site` of an old virtualenv lacks these functions."""
    return [site.getusersitepackages(), *site.getsitepackages()] if hasattr(site, "getsitepackages") else []


def _within(path: Path, folder: Path) -> bool:
    return folder == path or folder in path.parents


class _FromSource(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """A .pyc counts as fresh after an edit that keeps the file's length and the second of its time."""
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class _OwnFolder:
    """Stands before Python's finder of modules while the kernel is imported."""

    def __init__(self, folder: Path) -> None:
        self.modules: set[Path] = set()
        self._folder = folder
        # A project's folder often holds its virtual environment.
        installed = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"), *_site_folders())
        others = (*map(Path, installed), _SUITE, _SUITE.parent / "reference")
        self._others = [other.resolve() for other in others if not _within(folder, other.resolve())]

    def holds(self, path: Path) -> bool:
        return _within(path, self._folder) and not any(_within(path, other) for other in self._others)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and self.holds(Path(spec.origin).parent.resolve()):
            self.modules.add(Path(spec.origin))
            if type(spec.loader) is SourceFileLoader:
                spec.loader = _FromSource(name, spec.origin)
        return spec


def _shared_libraries() -> set[Path]:
    if not _MEMORY_MAP.exists():  # only Linux tells
        return set()
    # Each line has five columns, and then the path of the file, if the region has one.
    paths = (line.split(maxsplit=5)[-1] for line in os.fsdecode(_MEMORY_MAP.read_bytes()).splitlines())
    return {Path(path) for path in paths if _SHARED_LIBRARY.search(path)}


def import_kernel(path: Path) -> tuple[ModuleType, list[Path]]:
    """The module, and the modules and shared libraries that its import loaded from its folder or below."""
    path, folder = path.absolute(), path.resolve().parent
    name = f"conformance_kernel_{hashlib.sha256(path.read_bytes()).hexdigest()[:8]}"
    loader = _FromSource(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(folder) not in sys.path:
        sys.path.append(str(folder))  # for the modules beside it

    own, libraries_before = _OwnFolder(folder), _shared_libraries()
    sys.meta_path.insert(sys.meta_path.index(PathFinder), own)
    try:
        loader.exec_module(module)
    except SyntaxError as error:
        raise BadInput(f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}") from None
    finally:
        sys.meta_path.remove(own)
    _loaded[path].update(own.modules, filter(own.holds, _shared_libraries() - libraries_before))
    return module, [file for file in _loaded[path] if file.is_file()]
