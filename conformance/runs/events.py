"""What a supervisor tells of a run."""

from typing import NamedTuple

from conformance.hosts.answers import Status
from conformance.runs.job import About, Result
from conformance.verdicts.rows import Row


class Started(NamedTuple):
    backend: str
    about: About


class GivenUp(NamedTuple):
    backend: str
    reason: str
    bad_input: bool = False


Event = Result | Started | GivenUp


class Failure(NamedTuple):
    """An unexpected one, and what its process had run before."""

    row: Row
    history: list[str]  # the process's own list of case ids, which goes on growing
    place: int  # the length of that list at the time

    @property
    def fatal(self) -> bool:
        return self.row["status"] in (Status.CRASH, Status.TIMEOUT)

    def earlier(self) -> list[str]:
        return self.history[: self.place]
