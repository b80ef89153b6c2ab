"""For runtimes that raise an error with no reason in it, and print the reason."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def captured_stderr() -> Iterator[Callable[[], str]]:
    """Gives a function that returns what native code has printed since the block began."""
    stderr = 2
    with tempfile.TemporaryFile() as file:

        def printed() -> str:
            file.seek(0)
            return file.read().decode(errors="replace")

        original = os.dup(stderr)
        os.dup2(file.fileno(), stderr)
        try:
            yield printed
        finally:
            os.dup2(original, stderr)
            os.close(original)
