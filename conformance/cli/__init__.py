"""The command line."""

import contextlib
import os
import sys

from conformance.runs.spawning import Spawner

_LAST_STANDARD_STREAM = 2


def _open_closed_streams() -> None:
    """A file that took the number of a closed one would be replaced in a worker, by that worker's log."""
    while (handle := os.open(os.devnull, os.O_RDWR)) <= _LAST_STANDARD_STREAM:
        pass
    os.close(handle)


def main() -> None:
    _open_closed_streams()
    with contextlib.ExitStack() as at_the_end:
        spawner = None
        if sys.argv[1:2] == ["run"]:  # its first worker loads on another core, while this process does
            with contextlib.suppress(OSError):  # the run will meet that error again, and report it
                spawner = at_the_end.enter_context(contextlib.closing(Spawner()))
                spawner.start_one_early()
        # Imported here also because an operator's own commands import this package, and the app imports them.
        from conformance.cli.app import run_app

        run_app(spawner)
