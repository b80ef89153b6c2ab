"""A conformance suite for tensor resize and reshape. The submodules are private."""

from conformance.backends.starting import load_backend
from conformance.cases.model import Case
from conformance.verdicts.check import check

__all__ = ["Case", "check", "load_backend"]
