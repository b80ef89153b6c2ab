"""What `audit` asks of a model file."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from conformance.backends.frameworks.running import FrameworkElsewhere
from conformance.backends.registry import find_backend
from conformance.backends.starting import start_isolated
from conformance.models.auditor import Node
from conformance.models.flow import Flow
from conformance.models.inputs import ModelInput

Limits = tuple[float | None, float | None]  # seconds for a call and for the start. None is the default


class Model(NamedTuple):
    """A file as it was read."""

    file: "ModelFile"
    inputs: Sequence[ModelInput]
    nodes: Sequence[Node]
    flow: Flow
    unread: Sequence[str] = ()  # the kinds of its operations that may be an audited operator in another form

    def warnings(self) -> Iterator[str]:
        name = self.file.path.name
        for declared, one in zip(self.file.inputs, self.inputs, strict=True):
            if one.shape and not declared.fits(one.shape):
                yield f"{name} fixes its input {one.name!r} at {declared.spelled}, and was audited at {one.spelled}"
        if self.unread:
            kinds = ", ".join(self.unread)
            yield f"{name} has {kinds}, which was not looked into, and may be an audited operator in another form"


class ModelFile(ABC):
    framework: str  # whose runtime the format is for
    inputs: Sequence[ModelInput]  # as the file declares them
    opset: int | None = None
    keeps_input_order = True  # of the model that it was converted from

    def __init__(self, path: Path) -> None:
        self.path = path

    @abstractmethod
    def read(self, inputs: Sequence[ModelInput]) -> Model:
        """With these in place of the declared inputs. Raises `InputError`."""


@contextmanager
def own_process(framework: str, limits: Limits) -> Iterator[FrameworkElsewhere]:
    """A damaged file may crash its library."""
    spec = find_backend(framework)
    with start_isolated(replace(spec, interpreter=spec.interpreter or sys.executable), *limits) as host:
        assert isinstance(host, FrameworkElsewhere)
        yield host
