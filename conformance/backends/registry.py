"""From what follows `-b` to a backend: NAME[:DEVICE][+ROUTE][@ENV], FILE.py[@ENV] or exec:COMMAND."""

import importlib.util
import os
import shlex
import shutil
from dataclasses import replace
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path

from conformance.backends.emulated.registry import EMULATORS
from conformance.backends.environments.arm64 import ARM64, ARM64_FRAMEWORKS
from conformance.backends.environments.cache import Environment, State
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.registry import ADAPTERS, FIRST_NAMES, FRAMEWORKS
from conformance.backends.routes.registry import ROUTES, route_named, spelling_of
from conformance.backends.spec import Source, Spec
from conformance.errors import InputError, unknown
from conformance.extras import install_command
from conformance.hosts.far.kernels import ENTRY_POINT_GROUP

DEFAULT_FRAMEWORKS = ("torch", "tensorflow")
_PYTHONS_OF_AN_ENVIRONMENT = ("bin/python", "bin/python3")


def plugins() -> EntryPoints:
    return entry_points(group=ENTRY_POINT_GROUP)


def installed(framework: str) -> bool:
    adapter = FRAMEWORKS[framework]()
    return Environment(adapter.setup).state is State.READY if adapter.setup else not missing_modules(adapter)


def how_to_install(framework: str) -> str:
    return f"conformance install {framework}" if FRAMEWORKS[framework]().setup else install_command(framework)


def missing_modules(framework: Framework) -> list[str]:
    modules = dict.fromkeys((*framework.modules, *framework.builder_modules))
    return [module for module in modules if not importlib.util.find_spec(module)]


def installable() -> list[str]:
    """The backends that `conformance install` sets up."""
    names = [f"{name}:{device}".removesuffix(":") for name, adapter in ADAPTERS.items() for device in adapter.setups]
    return names + [f"{name}@{ARM64.name}" for name in ARM64_FRAMEWORKS]


def name_backend(text: str) -> Spec:
    """The backend that the text means, which may not be installed."""
    if text.startswith("exec:"):  # an @ here belongs to the command, as in ssh me@board
        return _find_program(text)
    backend, environment = _split_environment(text)
    if environment is None:
        return _find_here(backend)
    spec = _find_for_elsewhere(backend)
    if not environment:
        raise InputError(f"{text}: after the @, give the path of a virtual environment or of an interpreter")
    if environment.rstrip("/") not in ("", ARM64.name):  # a shell's completion adds one; arm64/ is a folder
        environment = environment.rstrip("/")
    if environment == ARM64.name and spec.framework and not spec.framework.on_default_device:
        raise InputError(f"{text}: that environment emulates a CPU, and has no other device")
    return replace(spec, name=f"{spec.name}@{environment}", environment=environment)


def find_backend(text: str) -> Spec:
    spec = name_backend(text)
    if spec.setup:
        return _in_its_environment(spec, Environment(spec.setup))
    if spec.environment:
        _require_builders(spec)
        return replace(spec, interpreter=_find_interpreter(spec.environment, text))
    if spec.framework and (missing := missing_modules(spec.framework)):
        problem = f"{spec.name} needs {', '.join(missing)}" if spec.route else f"{spec.target} is not installed"
        raise InputError(f"{problem}; install it with: {install_command(spec.framework.extra)}")
    return spec


def _in_its_environment(spec: Spec, environment: Environment) -> Spec:
    if environment.setup is ARM64 and spec.framework and spec.target not in ARM64_FRAMEWORKS:
        raise InputError(f"{spec.name}: that environment has only {', '.join(ARM64_FRAMEWORKS)}")
    if environment.state is State.READY:
        return replace(spec, interpreter=str(environment.python))
    environment.setup.require_machine()
    problem = "was set up with other versions" if environment.state is State.OUTDATED else "is not installed"
    target = spec.name.replace(f"+{spec.route}", "") if spec.framework else environment.setup.name
    raise InputError(f"{spec.name} {problem}; install it with: conformance install {target}")


def find_backends(texts: list[str]) -> list[Spec]:
    """The backends named, or by default the emulators with torch and TensorFlow where installed."""
    specs: dict[str, Spec] = {}
    for spec in map(find_backend, texts or [*filter(installed, DEFAULT_FRAMEWORKS), *EMULATORS]):
        if (other := specs.setdefault(spec.name, spec)) != spec:
            raise InputError(f"{other.argument} and {spec.argument} would share the name {spec.name!r}; rename one")
    return list(specs.values())


def names_a_backend(text: str) -> bool:
    """As opposed to the folder of an export. A name wins, unless it came after the first release."""
    built_in = text.partition(":")[0].lower() in FIRST_NAMES or text.lower() in EMULATORS
    return built_in or text.startswith("exec:") or text in plugins().names


def folder_argument(folder: Path) -> str:
    """What to write after `-b` for the folder of an export."""
    return f"./{folder}" if names_a_backend(str(folder)) else str(folder)


def _split_environment(text: str) -> tuple[str, str | None]:
    """The path of a kernel, and that of an environment, may hold an @ of its own."""
    if "@" not in text or text in plugins().names:
        return text, None
    if ".py@" in text and not os.path.isfile(text):  # noqa: PTH113  Path.is_file raises on too long a name
        stem, _, environment = text.partition(".py@")
        return f"{stem}.py", environment
    if text.endswith(".py"):
        return text, None
    backend, _, environment = text.partition("@")
    return backend, environment


def _find_program(text: str) -> Spec:
    command = text.removeprefix("exec:").strip()
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"{text}: {error}") from None
    if not words or not shutil.which(words[0]):
        raise InputError(f"{text}: there is no such program to run")
    return Spec(text, Source.PROGRAM, command)


def _find_file_or_framework(text: str) -> Spec | None:
    if text.endswith(".py"):
        if not Path(text).is_file():
            raise InputError(f"{text}: there is no such file")
        return Spec(Path(text).stem, Source.FILE, text)
    backend, plus, route = text.partition("+")
    name, colon, device = backend.partition(":")
    name = name.lower()
    # A plug-in may have had the name of a later backend or of a route before that was built in.
    if name not in ADAPTERS or ((name not in FIRST_NAMES or (plus and not colon)) and text in plugins().names):
        return None
    if colon and not device.replace(":", "").replace(".", "").replace("_", "").isalnum():
        raise InputError(f"{text}: {device!r} is not the name of a device")
    if colon and name not in FRAMEWORKS and device.lower() not in ADAPTERS[name].named_devices():
        raise unknown("backend", text, [name, *(f"{name}:{known}" for known in ADAPTERS[name].named_devices())])
    if plus:
        route = spelling_of(route_named(name, device, route))
    return Spec(name + colon + device + plus + route, Source.FRAMEWORK, name, device, route=route)


def _find_here(text: str) -> Spec:
    if spec := _find_file_or_framework(text):
        return spec
    if text.lower() in EMULATORS:
        return Spec(text.lower(), Source.EMULATOR, text.lower())
    if text in plugins().names:
        return Spec(text, Source.ENTRY_POINT, text)
    raise unknown("backend", text, [*ADAPTERS, *EMULATORS, *ROUTES, *plugins().names, "FILE.py", "exec:COMMAND"])


def _find_for_elsewhere(text: str) -> Spec:
    if not text:
        raise InputError("name a backend before the @, as in onnxruntime@venvs/old")
    if text.lower() in EMULATORS:
        raise InputError(f"{text} is an emulator inside this package, and runs in no other environment")
    # Whether that environment has such a plug-in shows when it starts.
    return _find_file_or_framework(text) or Spec(text, Source.ENTRY_POINT, text)


def _require_builders(spec: Spec) -> None:
    for module in spec.framework.builder_modules if spec.framework else ():
        if not importlib.util.find_spec(module):
            advice = f"install it with: {install_command(module)}"
            raise InputError(f"the models for {spec.target} are built here, and {module} is not installed; {advice}")


def _find_interpreter(environment: str, text: str) -> str:
    """A link is not followed: the Python of a virtual environment is one, and only works from where it lies."""
    path = os.path.expanduser(environment)  # noqa: PTH111  Path.expanduser raises on an unknown user
    if os.path.isdir(path):  # noqa: PTH112
        candidates = [str(Path(path, name).absolute()) for name in _PYTHONS_OF_AN_ENVIRONMENT]
        problem = f"the folder {environment} has no bin/python that can be run"
    else:
        candidates = [path, os.path.join(os.curdir, path)]  # noqa: PTH118  Path would drop the dot
        problem = f"{environment} is neither the folder of a virtual environment nor an interpreter"
    for candidate in candidates:
        if found := shutil.which(candidate):
            return str(Path(found).absolute())
    raise InputError(f"{text}: {problem}")
