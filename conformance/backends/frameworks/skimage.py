"""scikit-image, on each image of a batch."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.conversions import further_inputs, stored_like, to_channels_first, to_channels_last
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require


def start(device: str) -> tuple[str, str]:
    from importlib.metadata import version

    import skimage.transform  # noqa: F401  so that a broken install shows at the start

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it runs on the CPU only")
    return version("scikit-image"), "cpu"


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], layout: str) -> np.ndarray:
    x = inputs["x"]
    images = to_channels_last(x) if layout == "NCHW" else x
    result = np.stack(call(images, **further_inputs(inputs)))
    if result.dtype != x.dtype and x.dtype.name not in ("float32", "float64"):  # it documents a float result
        result = stored_like(result, x)
    return to_channels_first(result) if layout == "NCHW" else result


class ScikitImage(Framework):
    name = "skimage"
    modules = ("skimage",)
    runner_fields = frozenset(("view",))

    def start(self) -> Step:
        return step(start, device=self.device)

    def around(self, call: Step, case: Case, backward: bool) -> Recipe:
        """`call` takes images that have their channels last, and returns a list of such."""
        require(not backward, "no gradient")
        require(case.dtype != "bfloat16", "NumPy has no bfloat16")
        return Recipe(call, step(run, layout=case.layout))


FRAMEWORK = ScikitImage
