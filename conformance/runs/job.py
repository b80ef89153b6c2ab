"""What a supervisor and its workers say to each other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from conformance.backends.base import Backend
from conformance.backends.registry import DEFAULT_START_TIMEOUT, DEFAULT_TIMEOUT, Spec
from conformance.cases.model import Case
from conformance.known.entries import Known
from conformance.verdicts.rows import Row


class Item(NamedTuple):
    case: str
    group: str
    probing: bool = True  # a diagnosis may call the backend on other cases


class Result(NamedTuple):
    row: Row
    selected_by: list[str]  # the known failures that select the case
    picture: dict[str, Any] | None = None
    fatal: bool = False  # the case cost the backend its process


class About(NamedTuple):
    version: str
    device: str
    emulated: bool


Examine = Callable[[Case, str], Result]


@dataclass(frozen=True)
class Job:
    """What one backend's workers need. Without `examiner` a worker only serves single calls."""

    spec: Spec
    timeout: float = DEFAULT_TIMEOUT
    examiner: "Callable[[Job, Backend, Backend | None], Examine] | None" = None
    strict: bool = False
    against: Spec | None = None
    known: tuple[Known, ...] = ()
    start_timeout: float = DEFAULT_START_TIMEOUT


class CannotStart(Exception):
    def __init__(self, message: str, bad_input: bool = False) -> None:
        super().__init__(message, bad_input)
        self.message, self.bad_input = message, bad_input

    def __str__(self) -> str:
        return self.message
