"""A conformance suite for tensor resize and reshape. The submodules are private."""

import importlib
from typing import TYPE_CHECKING

__all__ = ["Case", "check", "load_backend"]

if TYPE_CHECKING:
    from conformance.backends.starting import load_backend
    from conformance.cases.model import Case
    from conformance.verdicts.check import check
else:
    _HOMES = {"Case": "cases.model", "check": "verdicts.check", "load_backend": "backends.starting"}

    def __getattr__(name: str) -> object:
        """Each is imported when it is first used, so that the command can start a worker before NumPy is loaded."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
