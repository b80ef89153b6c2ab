"""Not written yet."""

from typing import ClassVar

from conformance.backends.environments.setup import NUMPY, Setup
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.recipe import Step, step


def start() -> tuple[str, str]:
    raise NotImplementedError("not written yet")


class TfliteMicro(Framework):
    name = "tflite-micro"
    modules = ()
    setups: ClassVar = {"": Setup("tflite-micro", "not written yet", 0, 0, (NUMPY,))}

    def start(self) -> Step:
        return step(start)


FRAMEWORK = TfliteMicro
