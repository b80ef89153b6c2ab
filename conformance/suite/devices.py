"""Turns at a board or an accelerator, for the xdist workers of one machine."""

import fcntl
import hashlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from conformance.backends.spec import Spec


@contextmanager
def sole_use(devices: Iterable[Spec]) -> Iterator[None]:
    with ExitStack() as locks:
        for name in sorted({device.name for device in devices}):  # in one order, so that no two wait for each other
            digest = hashlib.sha256(os.fsencode(name)).hexdigest()[:16]
            path = Path(tempfile.gettempdir(), f"conformance-{os.getuid()}-{digest}.lock")
            fcntl.flock(locks.enter_context(path.open("ab")), fcntl.LOCK_EX)
        yield
