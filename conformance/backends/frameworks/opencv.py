"""OpenCV, on each image of a batch."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import ANY_ARRAY, Framework
from conformance.backends.frameworks.conversions import further_inputs, to_channels_first, to_channels_last
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require

_MOST_CHANNELS = 128


def start(device: str) -> tuple[str, str]:
    import cv2

    if device.lower() not in ("", "cpu"):
        raise NotImplementedError("it runs on the CPU only")
    return cv2.__version__, "cpu"


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], bfloat16: bool, transposed: bool) -> np.ndarray:
    x = inputs["x"]
    images = np.ascontiguousarray(to_channels_last(x)) if transposed else x
    if bfloat16:
        import ml_dtypes

        images = images.astype(ml_dtypes.bfloat16)

    result = np.stack([np.atleast_3d(image) for image in call(images, **further_inputs(inputs))])
    if transposed:
        result = to_channels_first(result)
    # OpenCV hands a bfloat16 result to Python in float32.
    return result.astype(x.dtype) if bfloat16 else result


class OpenCv(Framework):
    """`opencv:exact` makes every linear resize with INTER_LINEAR_EXACT, and no other call."""

    name = "opencv"
    modules = ("cv2",)
    runner_fields = ANY_ARRAY
    variants = ("exact",)
    refusals = (
        r"func != 0( && cn <= 4)?"
        r"|Unknown interpolation method in function 'remap'"  # for a type that its cubic lacks
        # Earlier versions decline a type that they lack while they convert the argument.
        r"|src data type = \w+ is not supported|^(TypeError: )?Expected Ptr<cv::UMat> for argument 'src'"
    )

    def start(self) -> Step:
        return step(start, device=self.device)

    def around(self, call: Step, case: Case) -> Recipe:
        """`call` takes images of height × width × channels, and returns a list of such."""
        require(case.shape[1] <= _MOST_CHANNELS, f"an image has at most {_MOST_CHANNELS} channels")
        require(not case.view or case.layout == "NHWC", "the channels are moved last in a dense copy")
        return Recipe(call, step(run, bfloat16=case.dtype == "bfloat16", transposed=case.layout == "NCHW"))


FRAMEWORK = OpenCv
