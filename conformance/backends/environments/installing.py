"""Sets an environment up, all or nothing."""

import ctypes
import fcntl
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from conformance.backends.environments.cache import Environment, cache_folder
from conformance.backends.environments.fetching import Fetcher, require_venv
from conformance.backends.environments.setup import Setup
from conformance.errors import InputError

# -E and -s keep the user's PYTHONPATH and site-packages out, which are for another Python.
_LAUNCHER = '#!/bin/sh\nexec {python} -E -s "$@"\n'


def require_system(setup: Setup) -> None:
    if sys.platform != "linux":
        raise InputError("these environments are for Linux only")
    setup.require_machine()
    require_venv()
    for library, package in setup.system_libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            raise InputError(
                f"{library} is missing; on Debian or Ubuntu, install the system package {package}"
            ) from None


@contextmanager
def sole_installer(announce: Callable[[str], None]) -> Iterator[Fetcher]:
    cache = cache_folder()
    cache.mkdir(parents=True, exist_ok=True)
    with (cache / "lock").open("ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            announce("Waiting for another install to finish")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield Fetcher(cache, lock.fileno(), announce)


@contextmanager
def installing(environment: Environment, fetcher: Fetcher) -> Iterator[None]:
    """The block tries the new environment, which is kept only if that raises nothing."""
    _remove(environment)
    try:
        environment.folder.mkdir(parents=True)
        python = environment.setup.build(environment.folder, fetcher)
        environment.python.write_bytes(os.fsencode(_LAUNCHER.format(python=python)))
        environment.python.chmod(0o755)
        yield
        environment.receipt.write_bytes(environment.contents)
    except BaseException:
        _remove(environment)
        raise


def _remove(environment: Environment) -> None:
    environment.receipt.unlink(missing_ok=True)
    shutil.rmtree(environment.folder, ignore_errors=True)
