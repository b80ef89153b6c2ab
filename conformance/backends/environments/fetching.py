"""Runs the tools that resolve and fetch: pip, and py-rattler for conda-forge."""

import importlib.util
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from conformance.errors import InputError

# It is larger than all of the plain install, so it is fetched when it is first needed.
RATTLER, RATTLER_LICENCE, RATTLER_MB = "py-rattler==0.30.0", "BSD-3-Clause", 27
_CONDA_SCRIPT = Path(__file__).with_name("conda_script.py")
# A user's pip may be set to install only into a virtual environment, or only into the home folder.
_PIP_SETTINGS = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_USER": "0", "PIP_ROOT_USER_ACTION": "ignore"}
_PIP_DESTINATIONS = ("PIP_TARGET", "PIP_PREFIX", "PIP_ROOT")  # each would send the packages elsewhere


class InstallFailed(Exception):
    """A tool failed, and has said why."""


def require_venv() -> None:
    if not importlib.util.find_spec("ensurepip"):
        raise InputError("this Python cannot make a virtual environment; install the system package python3-venv")


class Fetcher:
    def __init__(self, cache: Path, lock: int, announce: Callable[[str], None]) -> None:
        """A tool inherits the descriptor `lock`, so that no other install begins while an orphaned one writes."""
        self._cache, self._lock, self._announce = cache, lock, announce

    def conda(self, prefix: Path, requirements: Sequence[str], platform: str = "") -> None:
        """`platform` is one such as linux-aarch64, where it is not this machine's."""
        self._run(
            f"Fetching from conda-forge: {', '.join(requirements)}",
            [self._tools_python, "-I", _CONDA_SCRIPT, self._cache / "conda", prefix, platform, *requirements],
        )

    def pip(self, python: Path, requirements: Sequence[str], options: Sequence[str | Path] = ()) -> None:
        # Wheels only, since building from source would run a package's own code, with the user's compiler.
        install = ["-m", "pip", "install", "--only-binary=:all:", "--disable-pip-version-check"]
        self._run(
            f"Fetching from PyPI: {', '.join(requirements)}",
            [python, "-I", *install, "--no-warn-script-location", *options, *requirements],
        )

    def pip_into(self, folder: Path, requirements: Sequence[str], python: str, platforms: Sequence[str]) -> None:
        """For a Python that this machine cannot run by itself. `python` is its version, such as 3.11."""
        tags = [f"--python-version={python}", *(f"--platform={platform}" for platform in platforms)]
        # The Python of the tools may be of another version, whose bytecode would be of no use there.
        self.pip(self._tools_python, requirements, ["--target", folder, "--no-compile", *tags])

    @cached_property
    def _tools_python(self) -> Path:
        tools = self._cache / "tools"
        python, record = tools / "bin" / "python", tools / "installed.txt"
        wanted = f"{RATTLER} for Python {sys.version}"
        if not (python.exists() and record.exists() and record.read_text() == wanted):
            self._run("Setting up the tools", [sys.executable, "-I", "-m", "venv", "--clear", tools])
            self.pip(python, [RATTLER])
            record.write_text(wanted)
        return python

    def _run(self, step: str, command: Sequence[str | Path]) -> None:
        """The tool shows its own progress."""
        self._announce(step)
        inherited = {name: value for name, value in os.environ.items() if name not in _PIP_DESTINATIONS}
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, env=inherited | _PIP_SETTINGS, pass_fds=[self._lock], check=False
        )
        if done.returncode:
            raise InstallFailed(f"this step failed, for the reason above. {step}")
