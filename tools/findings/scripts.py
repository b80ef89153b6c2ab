"""A finding's script: the suite's own, under a heading that says what it needs."""

import ast
import platform
import shlex
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import packages_distributions, version

from packaging.version import Version

from conformance.backends.environments.setup import requirements
from conformance.backends.frameworks.vulkan import WITH_VULKAN
from conformance.backends.spec import Spec
from conformance.explain.scripts.writing import as_comment
from conformance.hosts.device_kinds import backend_label
from tools.findings.catalogue import Fault
from tools.findings.observing import Observation

_NEEDING_A_COMPILER = ("torch+compile",)


@cache
def _distributions_by_module() -> Mapping[str, list[str]]:
    return packages_distributions()


def _imported_modules(code: str) -> set[str]:
    nodes = list(ast.walk(ast.parse(code)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def _pins_beside_the_suite(spec: Spec, code: str) -> list[str]:
    assert spec.framework is not None
    modules = {*_imported_modules(code), *spec.framework.modules}
    names = {name for module in modules for name in _distributions_by_module().get(module, [])}
    return sorted(f"{name}=={Version(version(name)).public}" for name in names)  # PyPI has no `+cpu`


def install_commands(spec: Spec, code: str) -> list[str]:
    setup = spec.setup
    if setup is None:
        python = ".".join(platform.python_version_tuple()[:2])
        return [f"pip install {shlex.join(_pins_beside_the_suite(spec, code))}  # on Python {python}"]
    commands = []
    if not setup.emulated_machine:  # whose conda packages are the emulator, which a real machine does without
        create = f"conda create -n finding -c conda-forge {shlex.join(requirements(setup.conda))} pip"
        commands += [create, "conda activate finding"]
    return [*commands, f"pip install {shlex.join(requirements(setup.pypi))}"]


def further_needs(fault: Fault, spec: Spec) -> Iterator[str]:
    """In sentences."""
    if spec.built_in in _NEEDING_A_COMPILER:
        yield "It needs a C++ compiler."
    if spec.setup and set(WITH_VULKAN) <= set(spec.setup.conda):
        yield "The script takes a Vulkan GPU where there is one, and otherwise lavapipe, Mesa's software driver."
    if spec.setup and spec.setup.emulated_machine:
        yield f"It needs a Python for {spec.setup.emulated_machine}, on such a machine or under QEMU."
    if fault.entry.hardware:
        yield f"What the fault needs: {fault.entry.hardware}."


def script_of(fault: Fault, spec: Spec, seen: Observation) -> str:
    subject = f"{backend_label(fault.backend, seen.device_kind)} {seen.version}, on {seen.device}"
    # Python reads an encoding from a comment in the first two lines, so free text starts below them.
    paragraphs = [
        "# This script fails while the fault is there.",
        as_comment(f"{fault.name}: {fault.entry.cause}"),
        as_comment(" ".join([f"Seen with {subject}.", *further_needs(fault, spec)])),
        "\n".join(f"#     {command}" for command in install_commands(spec, seen.code)),
    ]
    return "\n#\n".join(paragraphs) + f"\n\n{seen.code}"
