"""Where the environments lie, and whether one is complete."""

import os
from enum import Enum, auto
from pathlib import Path

import platformdirs

from conformance.backends.environments.setup import Setup, requirements


class State(Enum):
    READY = auto()
    OUTDATED = auto()  # it was set up with other versions, or in another place
    MISSING = auto()


def cache_folder() -> Path:
    return Path(os.environ.get("CONFORMANCE_CACHE") or platformdirs.user_cache_dir("kernel-conformance")).absolute()


class Environment:
    """It counts as complete only with its receipt, which is the last file written and the first removed."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.folder = cache_folder() / "environments" / setup.name
        self.python = self.folder / "python"  # a script that starts it
        self.receipt = self.folder / "installed.txt"

    @property
    def contents(self) -> bytes:
        """What the receipt says. The folder is part of it, since an environment cannot be moved."""
        lines = [str(self.folder.resolve()), *requirements(self.setup.conda), *requirements(self.setup.pypi)]
        return os.fsencode("\n".join(lines) + "\n")

    @property
    def state(self) -> State:
        if not (self.receipt.is_file() and self.python.is_file()):
            return State.MISSING
        return State.READY if self.receipt.read_bytes() == self.contents else State.OUTDATED
