"""`conformance.check`."""

import os
from contextlib import ExitStack
from typing import Any

from conformance.backends.plugin import Plugin
from conformance.backends.starting import load_backend
from conformance.cases.model import Case
from conformance.hosts.base import Host
from conformance.verdicts.judge import judge
from conformance.verdicts.rows import Row


def check(case: Case | str, backend: Any, *, strict: bool = False) -> Row:
    """Runs one case in this process and returns its result row.

    `backend` is a name, a path, what `load_backend` returns, or any object with `forward`.
    """
    with ExitStack() as started_here:
        if isinstance(backend, str | os.PathLike):
            backend = started_here.enter_context(load_backend(backend))
        elif not isinstance(backend, Host):
            name = getattr(backend, "name", None) or getattr(backend, "__name__", type(backend).__name__)
            backend = Plugin(str(name), backend)
        return judge(Case.parse(case) if isinstance(case, str) else case, backend, strict).row
