"""For runtimes that raise an error with no reason in it, and print the reason."""

import faulthandler
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STDERR = 2


def report_crashes_to(descriptor: int) -> None:
    if faulthandler.is_enabled():
        faulthandler.enable(descriptor, all_threads=False)


@contextmanager
def captured_stderr() -> Iterator[Callable[[], str]]:
    """Gives a function that returns what native code has printed since the block began."""
    with tempfile.TemporaryFile() as file:

        def printed() -> str:
            file.seek(0)
            return file.read().decode(errors="replace")

        original = os.dup(STDERR)
        os.dup2(file.fileno(), STDERR)
        report_crashes_to(original)  # a crash takes the file with it
        try:
            yield printed
        finally:
            os.dup2(original, STDERR)
            report_crashes_to(STDERR)
            os.close(original)
