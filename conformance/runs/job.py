"""What a supervisor and its workers say to each other."""

import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypedDict

from conformance.backends.spec import Spec
from conformance.cases.model import Case
from conformance.hosts.base import DEFAULT_TIMEOUT, Host
from conformance.hosts.device_kinds import DeviceKind
from conformance.known.entries import Known
from conformance.verdicts.measures import Largest
from conformance.verdicts.rows import MESSAGE_LIMIT, Row
from conformance.verdicts.sharing import SharedForecasts

LONGEST_TIMEOUT = 1e6  # seconds


class Item(NamedTuple):
    case: str
    group: str
    probing: bool = True  # a diagnosis may call the backend again


SentItem = tuple[str, str, bool]  # as a plain tuple, which is much quicker to pickle

Plane = list[list[float | None]]


class Part(TypedDict):
    """What a picture shows of an array whose channels are second. A line of the picture runs along the last axis."""

    name: str
    shape: list[int]
    start: list[int]
    stop: list[int]


class Picture(TypedDict):
    """A window around the worst element of a failing case."""

    backend: str
    cause: str
    case: str
    rank: tuple[bool, int]  # of a cause's pictures, a report shows the lowest
    expected: Plane
    seen: Plane
    error: Plane
    # Early run folders lack the rest.
    input: Plane | None
    input_part: Part | None
    output_part: Part | None
    worst: list[int] | None  # an index of the output


class Result(NamedTuple):
    row: Row
    selected_by: list[str]  # the known failures that select the case
    picture: Picture | None = None
    fatal: bool = False  # the case cost the backend its process


def with_probe_death(result: Result, death: str) -> Result:
    """No known entry excuses the row, since none describes that death."""
    row = result.row.copy()
    row["known"] = None
    row["probe_death"] = death[:MESSAGE_LIMIT]
    return result._replace(row=row)


class Examined(NamedTuple):
    """A worker's last word on a case."""

    result: Result
    retire: bool  # the worker must be replaced


# In place of that, where there is only a row and the known failures that select it. It is much quicker to pickle.
Plain = tuple[Row, list[str]]


# And in place of that, for a clear pass that no known failure selects: only its errors. The supervisor makes the rows,
# many in a row, which is three times as quick as making each between two calls of a framework.
CLEAR_PASS = struct.Struct(f"{len(Largest._fields)}d")


class Declined(NamedTuple):
    """The next few cases are unsupported, and were not called."""

    reasons: list[str]


class Judged(NamedTuple):
    """A failure, sent ahead of its diagnosis, which calls the backend again and may cost the worker its life."""

    row: Row | None  # None: that is over, and the next call is a repeat of the case


class About(NamedTuple):
    """What a worker found when it started its backend, and the backend of `--against`."""

    version: str
    device: str
    device_kind: DeviceKind
    build: str = ""
    interpreter: str = ""
    against_interpreter: str = ""
    against_version: str = ""
    against_device: str = ""
    against_build: str = ""
    against_device_kind: DeviceKind = DeviceKind.NOT_STATED
    features: tuple[str, ...] = ()  # that a user's kernel declares

    @classmethod
    def of(cls, host: Host, against: Host | None) -> "About":
        about = cls(host.version, host.device, host.device_kind, host.build, host.interpreter)
        about = about._replace(features=tuple(sorted(host.features or ())))
        if against is None or against is host:
            return about
        return about._replace(
            against_version=against.version,
            against_device=against.device,
            against_build=against.build,
            against_device_kind=against.device_kind,
            against_interpreter=against.interpreter,
        )


OnFailure = Callable[[Row | None], None]


class Examine(Protocol):
    def line_up(self, cases: Sequence[Case]) -> dict[str, str]:
        """These come next, in this order. Returns, by id, why the backend declines some, which need nothing more."""

    def selecting(self, case: Case, group: str) -> list[str]:
        """The names of the known failures that select a case."""

    @property
    def clear_pass(self) -> Callable[[Case], Largest | None]:
        """For a case that was lined up. Where this gives None, it is to be examined next."""

    def __call__(self, case: Case, group: str, on_failure: OnFailure | None = None) -> Result:
        """`on_failure` gets a failing row as soon as it is judged, and None before the case is then called again."""


@dataclass(frozen=True)
class Job:
    """What one backend's workers need."""

    spec: Spec
    timeout: float = DEFAULT_TIMEOUT
    examiner: "Callable[[Job, Host, Host | None, SharedForecasts | None], Examine] | None" = None
    strict: bool = False
    against: Spec | None = None
    known: tuple[Known, ...] = ()
    start_timeout: float | None = None  # None: the default, or `timeout` for the greeting of an `exec:` process
    repeat: int = 1  # calls of each case

    @property
    def one_process_serves_both(self) -> bool:
        """The backend is compared with itself, and has room for no second process."""
        return self.against == self.spec and self.spec.one_process_at_a_time


class Start(NamedTuple):
    """The order to start a backend."""

    job: Job
    variables: dict[str, str]  # of the environment, which its framework reads as it is imported
    shares_forecasts: bool
    with_a_twin: bool = False
