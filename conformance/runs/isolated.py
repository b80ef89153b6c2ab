"""A backend in another process, with the interface of one in this process."""

from typing import Any, Self

from conformance.backends.base import Backend, BackendFailure
from conformance.backends.registry import DEFAULT_TIMEOUT, Spec
from conformance.cases.model import Case
from conformance.runs.job import About, CannotStart, Job
from conformance.runs.link import Link
from conformance.verdicts.trial import NoResult
from reference.names import Array


class Isolated(Backend):
    """After a crash or a hang, the next call starts a new process."""

    def __init__(self, spec: Spec, timeout: float = DEFAULT_TIMEOUT, start_timeout: float | None = None) -> None:
        self.name, self.spec = spec.name, spec
        self._job = Job(spec, timeout, start_timeout=start_timeout)
        self._link: Link | None = None
        self._about: About | None = None
        self._start()

    def _start(self) -> Link:
        link = self._link = Link(self._job)
        try:
            answer = self._answer(link)
        except BackendFailure as failure:
            answer = CannotStart(str(failure))
        if isinstance(answer, About) and self._about not in (None, answer):
            answer = CannotStart("it is now another version, build or device than before")
        if isinstance(answer, CannotStart):
            self.close()
            raise CannotStart(f"{self.name} cannot start: {answer}", answer.bad_input)
        self._about = answer
        self.version, self.device = answer.version, answer.device
        self.emulated, self.build = answer.emulated, answer.build
        link.ready = True
        return link

    def _answer(self, link: Link) -> Any:
        try:
            while (message := link.receive(0.1)) is None:
                pass
        except BaseException:
            self._link = None
            link.close()
            raise
        return message

    def _call(self, case: Case, *inputs: Array) -> Array:
        link = self._link or self._start()
        link.send((case.id, inputs))
        outcome, value, changed_inputs = self._answer(link)
        for array, after in zip(inputs, changed_inputs, strict=True):
            if after is not None:
                array[...] = after
        if outcome == "returned":
            result: Array = value
            return result
        status, message, kind, fatal = value
        if status == "unsupported":
            raise NotImplementedError(message)
        raise BackendFailure(status, message) if fatal else NoResult(status, message, kind)

    def forward(self, case: Case, x: Array) -> Array:
        return self._call(case, x)

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        return self._call(case, x, dy)

    def close(self) -> None:
        if self._link:
            self._link.close(grace=1)
            self._link = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
