"""How each process that holds a backend begins."""

from __future__ import annotations

import faulthandler
import gc
import resource
import sys
from typing import Any, Callable, TypeVar

from .calling import unforked

Value = TypeVar("Value")
_ALLOCATIONS_PER_COLLECTION = 10_000  # the cases that a worker is sent are thousands of objects, and have no cycles


def prepare_process() -> None:
    """A crash will leave a Python stack on stderr, and no core file."""
    faulthandler.enable(all_threads=False)
    _, hard_limit = resource.getrlimit(resource.RLIMIT_CORE)
    resource.setrlimit(resource.RLIMIT_CORE, (0, hard_limit))
    del sys.argv[1:]  # a kernel may read them


def start_without_collections(start: Callable[..., Value], *arguments: Any) -> Value:
    """A framework's modules are millions of objects. Collecting among them takes a fifth of its import."""
    gc.disable()
    try:
        return unforked(start, *arguments)
    finally:
        gc.freeze()  # so that no later collection visits them either
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        gc.enable()
