"""What every backend offers."""

from conformance.cases.model import Case
from reference.names import Array


class Backend:
    """`NotImplementedError` from either method means that the case is unsupported."""

    name = ""
    version = ""
    device = ""
    emulated = False
    build = ""  # a digest of its files, where it has any of its own

    def forward(self, case: Case, x: Array) -> Array:
        raise NotImplementedError("no forward")

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        raise NotImplementedError("no gradient")


class BackendFailure(Exception):
    """The process behind a backend died, hung or broke its protocol. This never counts as a refusal."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(message)
        self.status = status


def require(condition: object, reason: str) -> None:
    if not condition:
        raise NotImplementedError(reason)
