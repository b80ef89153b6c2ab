"""What goes into an environment."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from conformance.backends.environments.fetching import Fetcher


class Package(NamedTuple):
    requirement: str  # as its installer reads it, with the version that was tested
    licence: str


PYTHON = Package("python=3.11", "PSF-2.0")
NUMPY = Package("numpy==2.4.6", "BSD-3-Clause")


@dataclass(frozen=True)
class Setup:
    name: str  # of its folder. Several backends may share one
    runs: str  # what it is, in a few words
    download_mb: int  # measured, with all that the packages depend on
    disk_mb: int
    pypi: tuple[Package, ...]
    conda: tuple[Package, ...] = (PYTHON,)  # from conda-forge
    notice: str = ""  # what a user should know before agreeing
    system_libraries: Mapping[str, str] = field(default_factory=dict)  # by file name, Debian's package of each
    emulated_machine: str = ""  # the processor of its Python, as `uname -m` has it, where that is emulated
    emulated_cpu: str = ""  # which one, and by what, for the device's name
    budget: int | None = None  # cases a run, where the environment makes any backend slow

    def require_machine(self) -> None:
        """Raises `InputError` on a machine where it has no use."""

    def build(self, folder: Path, fetcher: Fetcher) -> str:
        """Fills the empty folder. Returns the shell command that starts its Python."""
        prefix = folder / "prefix"
        python = prefix / "bin" / "python"
        fetcher.conda(prefix, [*requirements(self.conda), "pip"])
        fetcher.pip(python, requirements(self.pypi))
        return shlex.quote(str(python))


def requirements(packages: tuple[Package, ...]) -> list[str]:
    return [package.requirement for package in packages]
