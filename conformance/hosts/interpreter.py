"""A host in another Python process: a worker of this installation, or another interpreter."""

from collections.abc import Mapping, Sequence
from typing import Any

from conformance.errors import InputError
from conformance.hosts.answers import BackendFailure, RemoteError, Status
from conformance.hosts.base import Call, Host
from conformance.hosts.channel import Channel
from conformance.hosts.far.calling import Output
from conformance.hosts.far.wire import GREETING, pack, unpack
from conformance.hosts.launching import process_variables

_REFUSAL = f"{GREETING} refuses: "
_LONGEST_LINE = 2**28  # a framework's message may hold a whole tensor


class Interpreter(Host):
    """After a crash or a hang, the next call starts a new process. A subclass says what to ask of it."""

    def __init__(
        self, name: str, command: Sequence[str], variables: Mapping[str, str], timeout: float, start_timeout: float
    ) -> None:
        self.name, self._command, self._variables = name, command, variables
        self._timeout, self._start_timeout = timeout, start_timeout
        self._about = self._start()
        vars(self).update(self._about)

    def start_request(self) -> dict[str, Any]:
        raise NotImplementedError

    def call_request(self, call: Call) -> dict[str, Any]:
        """All but the inputs."""
        raise NotImplementedError

    def attributes_from(self, about: dict[str, Any]) -> dict[str, Any]:
        """The host's version, device and so on, from what the process says of itself."""
        return about

    def _start(self) -> dict[str, Any]:
        try:
            self._channel = Channel(self._command, process_variables(self._variables), line_limit=_LONGEST_LINE)
        except OSError as error:
            raise InputError(f"{self._command[0]} cannot be run: {error.strerror}") from None
        seconds = self._start_timeout
        self._channel.allow(seconds, f"it did not start within {seconds:g} s; --start-timeout allows more")
        self._await_greeting()
        reply = self._exchange(self.start_request())
        if "about" in reply:
            return self.attributes_from(reply["about"])
        self.close()
        if reply["bad_input"]:
            raise InputError(reply["cannot_start"])
        raise BackendFailure(Status.ERROR, reply["cannot_start"])

    def _await_greeting(self) -> None:
        """A vendor's wrapper around Python may print a banner first."""
        while (line := self._channel.read_line()) != GREETING:
            if line.startswith(_REFUSAL):
                self.close()
                raise InputError(line.removeprefix(_REFUSAL))

    def _start_again(self) -> None:
        try:
            about = self._start()
        except (InputError, BackendFailure) as error:
            raise BackendFailure(Status.ERROR, f"it cannot start again: {error}") from None
        if about != self._about:
            message = "it was started again, and is now another version, build or device than before"
            raise self._channel.failure(Status.ERROR, message)

    def _exchange(self, request: dict[str, Any]) -> dict[str, Any]:
        channel = self._channel
        channel.send(pack(request))
        try:
            line = channel.read_line()
            try:
                return dict(unpack(line, channel.read))
            except (ValueError, TypeError, LookupError):
                raise channel.garbage("a reply", line) from None
        except KeyboardInterrupt:  # the reply would be taken for that of the next call
            channel.kill()
            raise

    def perform(self, call: Call) -> Output:
        return Output(*self.ask({**self.call_request(call), "inputs": dict(call.inputs)})["output"])

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        """The reply, which has an output or a value. Raises as a kernel would."""
        if not self._channel.open:
            self._start_again()
        self._channel.allow(self._timeout, f"no answer within the timeout of {self._timeout:g} s")
        reply = self._exchange(request)
        if "status" not in reply:
            return reply
        if reply["status"] == Status.UNSUPPORTED:
            raise NotImplementedError(reply["message"])
        if reply["fatal"]:
            raise BackendFailure(Status(reply["status"]), reply["message"])
        raise RemoteError(reply["message"])

    def close(self) -> None:
        self._channel.close()
