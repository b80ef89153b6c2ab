"""A kernel in any language: one long-lived process that speaks version 1 of docs/protocol.md."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from conformance.cases import limits
from conformance.cases.inputs import DTYPES, numpy_type
from conformance.errors import InputError
from conformance.hosts.answers import Status
from conformance.hosts.base import Call, Host
from conformance.hosts.builds import digest_of, files_of_command, version_with
from conformance.hosts.channel import Channel
from conformance.hosts.device_kinds import DeviceKind
from conformance.hosts.far.bands import memory_of_view
from conformance.hosts.far.calling import Output
from conformance.hosts.far.poison import read_of_a_band
from conformance.hosts.transposing import device_with_note
from reference.names import Array

PROTOCOL = 1
_GREETING = re.compile(r"conformance (?P<protocol>\d+)(?P<words>(?: \S+)*)")
_OK = re.compile(r"ok (?P<dtype>\w+)(?: (?P<shape>\d{1,18}(?:,\d{1,18}){0,31})?)?")


class _Identity(NamedTuple):
    version: str
    device: str
    device_kind: DeviceKind
    build: str
    features: frozenset[str]


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_text, value))
    return str(int(value) if isinstance(value, bool) else value)


def _sent_arrays(call: Call) -> dict[str, Array]:
    """A view is sent with the memory around it."""
    of_views = {name: memory_of_view(call.inputs[name], place) for name, place in call.placements().items()}
    return {**call.inputs, **of_views}


def request_line(call: Call) -> bytes:
    case, dy, sent = call.case, call.inputs.get("dy"), _sent_arrays(call)
    words = {
        name: getattr(case, name)
        for name in ("id", "op", "dtype", "shape", *case.operator.sent_fields(case), "invalid")
    }
    words["x_bytes"] = sent["x"].nbytes
    words["dy_bytes"] = 0 if dy is None else sent["dy"].nbytes
    words["dy_shape"] = None if dy is None else dy.shape
    words |= call.keys_of_views()
    for name, array in call.inputs.items():
        if name not in ("x", "dy"):
            words |= {f"{name}_bytes": array.nbytes, f"{name}_shape": array.shape, f"{name}_dtype": array.dtype.name}
    pairs = (f"{name}={_text(value)}" for name, value in words.items() if value is not None)
    return f"{call.direction} {' '.join(pairs)}\n".encode()


class Program(Host):
    """After a crash, a hang or garbage, the next call starts a new process."""

    def __init__(self, name: str, command: Sequence[str], timeout: float, start_timeout: float) -> None:
        self.name, self._command = name, command
        self._timeout, self._start_timeout = timeout, start_timeout
        self._identity = self._start()
        self.version, self.device, self.device_kind, self.build, self.features = self._identity

    def _start(self) -> _Identity:
        files = files_of_command(self._command)
        build = digest_of(files) if files else ""
        channel = self._channel = Channel(self._command, may_hand_over=True)
        overdue = f"the process was silent: no greeting within {self._start_timeout:g} s; --start-timeout allows more"
        channel.allow(self._start_timeout, overdue)

        line = channel.read_line()
        if not (greeting := _GREETING.fullmatch(line)):
            raise channel.garbage(f"the greeting 'conformance {PROTOCOL}'", line)
        if int(greeting["protocol"]) != PROTOCOL:
            message = f"the process speaks protocol {greeting['protocol']}, and this suite {PROTOCOL}"
            raise channel.failure(Status.ERROR, message)

        about = {key: value for key, _, value in (word.partition("=") for word in greeting["words"].split())}
        version = about.get("version", "")
        if build and not version:
            version = version_with("", build)
        features = frozenset(about.get("features", "").split(","))
        device_kind = DeviceKind.declared(emulated=about.get("emulated") == "1")
        try:
            device = device_with_note(about.get("device", ""), features)
        except InputError:
            self.close()
            raise
        return _Identity(version, device, device_kind, build, features)

    def perform(self, call: Call) -> Output:
        if not self._channel.open and self._start() != self._identity:
            message = "the process was started again, and is now another version, build or device"
            raise self._channel.failure(Status.ERROR, message)
        channel = self._channel
        channel.allow(self._timeout, f"the process was silent: no answer within the timeout of {self._timeout:g} s")
        channel.send(b"".join([request_line(call), *(array.tobytes() for array in _sent_arrays(call).values())]))

        line = channel.read_line()
        verb, _, reason = line.partition(" ")
        if verb in ("unsupported", "error"):
            channel.finish_sending()
            raise NotImplementedError(reason) if verb == "unsupported" else RuntimeError(reason)
        array = self._read_array(line, limits.GIANT_ELEMENTS if call.case.giant else limits.ELEMENTS)
        return Output(array, read_outside=read_of_a_band(array, call.inputs.values()))

    def _read_array(self, line: str, most_elements: int) -> Array:
        channel = self._channel
        reply = _OK.fullmatch(line)
        if not reply or reply["dtype"] not in DTYPES:
            raise channel.garbage("'ok DTYPE SHAPE', 'unsupported WHY' or 'error WHY'", line)
        shape = tuple(map(int, reply["shape"].split(","))) if reply["shape"] else ()
        if math.prod(extent or 1 for extent in shape) > 2 * most_elements:
            raise channel.garbage("a shape within the limit on elements", line)

        dtype = numpy_type(reply["dtype"])
        size = math.prod(shape) * dtype.itemsize
        channel.finish_sending()
        array = np.frombuffer(channel.read(size), dtype).reshape(shape)
        if (last := channel.read_line()) != "end":
            raise channel.garbage(f"'end' after {size} bytes of output", last)
        return array

    def close(self) -> None:
        self._channel.close()
