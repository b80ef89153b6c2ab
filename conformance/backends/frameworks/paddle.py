"""PaddlePaddle."""

from collections.abc import Callable
from typing import Any

import numpy as np

from conformance.backends.frameworks.base import ANY_ARRAY, Framework, gradient_argument
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require
from reference.names import FLOATS


def start(device: str) -> tuple[str, str]:
    import paddle

    try:
        with paddle.device.device_guard(device):
            found = paddle.get_device()
            return paddle.__version__, paddle.device.cuda.get_device_name() if "gpu" in found else found
    except ValueError as error:
        raise NotImplementedError(str(error)) from None


def run(
    call: Callable[..., Any], inputs: dict[str, np.ndarray], device: str, bfloat16: bool, gradient_of: str = "x"
) -> Any:
    import paddle

    def load(array: np.ndarray) -> Any:
        if bfloat16 and array.dtype.kind not in "iub":
            return paddle.to_tensor(array.astype(np.float32)).astype("bfloat16")
        return paddle.to_tensor(array)

    with paddle.device.device_guard(device):
        tensors = {name: load(array) for name, array in inputs.items()}
        x, dy = tensors.pop("x"), tensors.pop("dy", None)
        if dy is None:
            result = call(x, **tensors)
        else:
            leaf = x if gradient_of == "x" else tensors[gradient_of]
            leaf.stop_gradient = False
            call(x, **tensors).backward(dy)
            result = leaf.grad
        if bfloat16 and result.dtype == paddle.bfloat16:
            return result.astype("float32").numpy().astype(inputs["x"].dtype)
        return result.numpy()


class Paddle(Framework):
    name = "paddle"
    modules = ("paddle",)
    runner_fields = ANY_ARRAY
    refusals = r"The kernel with key \(.*?\) of kernel `\w+` is not registered"

    def start(self) -> Step:
        return step(start, device=self.device or "cpu")

    def around(self, call: Step, case: Case, backward: bool) -> Recipe:
        """`call` takes a tensor in the case's layout, and returns one."""
        require(not backward or case.dtype in FLOATS, "integers have no gradient")
        require(case.dtype != "uint16", "it has no uint16, and takes such an array for bfloat16")
        options = {"device": self.device or "cpu", "bfloat16": case.dtype == "bfloat16"}
        return Recipe(call, step(run, **options, **gradient_argument(case, backward)))


FRAMEWORK = Paddle
