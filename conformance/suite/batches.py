"""A batch of cases, which is one pytest item, and the text in which its events travel home from an xdist worker."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from conformance.hosts.device_kinds import DeviceKind
from conformance.runs.events import Event, GivenUp, Started
from conformance.runs.job import About, Item, Result


class Batch(NamedTuple):
    backend: str
    start: int  # its place in the backend's work
    items: Sequence[Item]


class BatchResult(NamedTuple):
    backend: str
    start: int
    size: int
    events: list[Event]

    def as_json(self) -> str:
        tagged = [(type(event).__name__, event) for event in self.events]
        return json.dumps([self.backend, self.start, self.size, tagged])

    @classmethod
    def from_json(cls, text: str) -> Self:
        backend, start, size, tagged = json.loads(text)
        return cls(backend, start, size, [_event(tag, fields) for tag, fields in tagged])


def _event(tag: str, fields: list[Any]) -> Event:
    if tag == Started.__name__:
        backend, values = fields
        about = About(*values)
        # JSON has made plain strings of these.
        own_kind, against_kind = DeviceKind(about.device_kind), DeviceKind(about.against_device_kind)
        return Started(backend, about._replace(device_kind=own_kind, against_device_kind=against_kind))
    if tag == Result.__name__:
        return Result(*fields)
    return GivenUp(*fields)
