"""SciPy, on each plane of a batch."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.conversions import further_inputs, to_channels_first, to_channels_last
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require


def start(device: str) -> tuple[str, str]:
    import scipy.ndimage

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it runs on the CPU only")
    return scipy.__version__, "cpu"


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], layout: str) -> np.ndarray:
    x = to_channels_first(inputs["x"]) if layout == "NHWC" else inputs["x"]
    planes = call([plane for image in x for plane in image], **further_inputs(inputs))
    result = np.stack(planes).reshape(x.shape[:2] + planes[0].shape)
    return to_channels_last(result) if layout == "NHWC" else result


class SciPy(Framework):
    name = "scipy"
    modules = ("scipy",)
    runner_fields = frozenset(("view",))
    refusals = r"(data|array) type .*not supported"

    def start(self) -> Step:
        return step(start, device=self.device)

    def around(self, call: Step, case: Case, backward: bool) -> Recipe:
        """`call` takes a list of arrays that have only the spatial axes, and returns one."""
        require(not backward, "no gradient")
        require(case.dtype != "bfloat16", "NumPy has no bfloat16")
        return Recipe(call, step(run, layout=case.layout))


FRAMEWORK = SciPy
