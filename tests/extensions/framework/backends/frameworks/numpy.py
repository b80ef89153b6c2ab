"""A toy framework: NumPy itself. It shows the recipe of docs/architecture.md."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.hosts.answers import require


def start(device: str) -> tuple[str, str]:
    if device not in ("", "cpu"):
        raise NotImplementedError("it runs on the CPU only")
    return np.__version__, "cpu"


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray]) -> Any:
    return call(inputs["x"])


class NumPy(Framework):
    name = "numpy"
    modules = ("numpy",)

    def start(self) -> Step:
        return step(start, device=self.device)

    def around(self, call: Step, backward: bool) -> Recipe:
        require(not backward, "no gradient")
        return Recipe(call, step(run))


FRAMEWORK = NumPy
