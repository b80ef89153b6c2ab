"""The runs behind the published tables."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from conformance.backends.emulated.registry import EMULATORS
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.backends.registry import find_backend, installable
from conformance.backends.routes.registry import ROUTES
from conformance.cases.fields import Fields
from conformance.known.reading import load_known
from conformance.runs.folder import INFO
from tools.everyday_matrix import everyday_groups, groups_near

VARIANTS = [f"{name}:{variant}" for name, framework in FRAMEWORKS.items() for variant in framework.variants]
DEVICES = [name for name in installable() if name not in FRAMEWORKS]
# The exporter that TorchScript had is still what many models went through, and opset 10 is where it goes wrong.
PUBLISHED_ROUTES = [*ROUTES, "torch+onnx:exporter=torchscript", "torch+onnx:opset=10"]
PUBLISHED_BACKENDS = [*FRAMEWORKS, *EMULATORS, *VARIANTS, *DEVICES, *PUBLISHED_ROUTES]

# The small suites run apart: a compiling backend's sample would crowd them out.
_SMALL_SUITES = ["special", "invalid"]
_UNSAMPLED = ["--budget", "0"]
_SLOWEST = "torch+compile"  # seconds for each case
_PLAINEST = ["-k", "dtype=float32 direction=forward layout=NCHW,none"]
_GREEN = "green"  # a file that marks a run's folder


class _Planned(NamedTuple):
    name: str
    arguments: list[str]
    backends: list[str]


def _as_folder(backend: str) -> str:
    return "".join(letter if letter.isalnum() else "-" for letter in backend)


def _as_matrix(path: Path, groups: Iterable[Fields]) -> str:
    path.write_text(json.dumps(list(groups), default=str), "utf-8")
    return str(path)


def _affordable(backend: str) -> list[str]:
    return _PLAINEST if backend == _SLOWEST else []


def _planned_runs(folder: Path) -> Iterator[_Planned]:
    everyday = _as_matrix(folder / "everyday.yaml", everyday_groups())
    in_full = [*FRAMEWORKS, *EMULATORS]
    yield _Planned("full", ["full"], in_full)
    yield _Planned("models", ["models"], in_full)
    yield _Planned("small", _SMALL_SUITES, in_full)
    yield _Planned("variants", ["full"], VARIANTS)
    yield _Planned("variants-small", _SMALL_SUITES, VARIANTS)
    yield _Planned("everyday", [everyday, *_UNSAMPLED], [*in_full, *VARIANTS])
    for backend in (*DEVICES, *PUBLISHED_ROUTES):
        name = _as_folder(backend)
        budget = _UNSAMPLED if backend in DEVICES else []
        yield _Planned(name, ["smoke", *budget], [backend])
        yield _Planned(f"{name}-small", [*_SMALL_SUITES, *budget], [backend])
        yield _Planned(f"{name}-everyday", [everyday, *_UNSAMPLED, *_affordable(backend)], [backend])
    # Without these, an answer could call a call safe on which a finding's own case fails.
    entries = load_known()
    for backend in PUBLISHED_BACKENDS:
        if examples := sorted({entry.case for entry in entries if entry.backends[0] == backend}):
            yield _Planned(f"{_as_folder(backend)}-examples", [*examples, *_UNSAMPLED], [backend])
    for backend in PUBLISHED_BACKENDS:
        name, spec = f"{_as_folder(backend)}-near", find_backend(backend)
        if groups := list(groups_near(entry for entry in entries if entry.applies_to(spec))):
            matrix = _as_matrix(folder / f"{name}.yaml", groups)
            yield _Planned(name, [matrix, *_UNSAMPLED, *_affordable(backend)], [backend])


def _is_green_after_running(planned: _Planned, path: Path) -> bool:
    if (path / INFO).exists():
        shutil.rmtree(path)
    print(f"Running {planned.name}", flush=True)
    command = [sys.executable, "-m", "conformance", "run", *planned.arguments, "--out", str(path)]
    command += [word for backend in planned.backends for word in ("-b", backend)]
    return subprocess.run(command, check=False).returncode == 0


def make_missing_runs(folder: Path) -> None:
    """Makes each run that is not yet green in the folder, and exits unless all are then."""
    for name in installable():
        find_backend(name)  # so that a missing one shows before the long runs
    folder.mkdir(parents=True, exist_ok=True)
    red = []
    for planned in _planned_runs(folder):
        path = folder / planned.name
        if (path / _GREEN).exists() or _is_green_after_running(planned, path):
            (path / _GREEN).touch()
        else:
            red.append(planned.name)
    if red:
        sys.exit(
            f"Nothing was published. Trace the failures of {', '.join(red)}, and go on with: tox -e publish -- {folder}"
        )
