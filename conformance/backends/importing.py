"""Imports a kernel's file from its present text, and notes what else it loads from its own folder."""

import hashlib
import importlib.util
import re
import site
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

import psutil

from conformance.errors import InputError

_SHARED_LIBRARY = re.compile(r"\.(so(\.\d+)*|dylib)$")
_SUITE = Path(__file__).resolve().parents[1]
# By kernel. What a first import loaded, a second one finds in place.
_loaded: dict[Path, set[Path]] = defaultdict(set)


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
        installed = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())
        others = (*map(Path, installed), _SUITE, _SUITE.parent / "reference")
        self._others = [other.resolve() for other in others if not folder.is_relative_to(other.resolve())]

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self._folder) and not any(map(path.is_relative_to, self._others))

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and self.holds(Path(spec.origin).parent.resolve()):
            self.modules.add(Path(spec.origin))
            if type(spec.loader) is SourceFileLoader:
                spec.loader = _FromSource(name, spec.origin)
        return spec


def _shared_libraries() -> set[Path]:
    process = psutil.Process()
    regions = process.memory_maps() if hasattr(process, "memory_maps") else []  # macOS does not tell
    return {Path(region.path) for region in regions if _SHARED_LIBRARY.search(region.path)}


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
        raise InputError(f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}") from None
    finally:
        sys.meta_path.remove(own)
    _loaded[path].update(own.modules, filter(own.holds, _shared_libraries() - libraries_before))
    return module, [file for file in _loaded[path] if file.is_file()]
