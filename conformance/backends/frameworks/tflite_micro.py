"""TensorFlow Lite Micro: LiteRT's one-operator model, run by the portable microcontroller kernels on this CPU."""

import math
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from conformance.backends.environments.setup import NUMPY, Package, Setup
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.conversions import to_channels_first, to_channels_last
from conformance.backends.frameworks.litert import TYPE_NOT_LISTED, one_operator_model
from conformance.backends.frameworks.native_messages import captured_stderr
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases import limits
from conformance.cases.model import Case
from conformance.cases.quantisation import QUANTISATION_NAMES, quantisation_argument
from conformance.hosts.answers import require

ARENA_SPARE_BYTES = 16384  # for the interpreter's own records
_SETUP = Setup(
    "tflite-micro",
    "TensorFlow Lite's microcontroller kernels, built for this CPU",
    download_mb=87,
    disk_mb=331,
    pypi=(
        Package("tflite-micro==0.dev20261023182759", "Apache-2.0"),
        Package("ai-edge-litert==2.4.1", "Apache-2.0"),  # only for the schema, which tflite-micro keeps private
        Package("flatbuffers==26.12.11", "Apache-2.0"),
        NUMPY,
    ),
)


def start() -> tuple[str, str]:
    import platform
    from importlib.metadata import version

    import tflite_micro  # noqa: F401  so that a broken install shows at the start

    return version("tflite-micro"), f"cpu, microcontroller kernels built for {platform.machine()}"


def interpret(model: bytes, x: np.ndarray, arena_size: int) -> Any:
    from tflite_micro import runtime

    interpreter = runtime.Interpreter.from_bytes(model, arena_size=arena_size)
    interpreter.set_input(x, 0)
    status = interpreter.invoke()
    if status != 0:  # it raises for only one of its error codes
        raise RuntimeError(f"the kernel ended with status {status}")
    return interpreter.get_output(0)


def run(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    output_shape: list[int],
    transposed: bool,
    quantisation: tuple[Any, ...] | None = None,
) -> Any:
    x = to_channels_last(inputs["x"]).copy() if transposed else inputs["x"]
    model = one_operator_model(call, x, output_shape, quantisation)
    output_bytes = x.itemsize * abs(int(np.prod(output_shape)))
    with captured_stderr() as printed:
        try:
            y = interpret(model, x, arena_size=x.nbytes + output_bytes + ARENA_SPARE_BYTES)
        except RuntimeError as error:
            raise RuntimeError(" ".join([str(error), *printed().split()])) from None
    return to_channels_first(y) if transposed else y


class TfliteMicro(Framework):
    name = "tflite-micro"
    modules = ("tflite_micro", "ai_edge_litert")
    size_bits = 32
    runner_fields = QUANTISATION_NAMES
    setups: ClassVar = {"": _SETUP}
    refusals = (
        r"Output type is \d+, requires float or int8|Output tensor type \w+ \(\d+\) not supported"
        f"|{TYPE_NOT_LISTED}"
    )

    def start(self) -> Step:
        return step(start)

    def refusal_in(self, error: Exception, case: Case) -> str | None:
        if not case.invalid and 0 in case.output_shape and "Dynamic tensors are not supported" in str(error):
            return "it takes an empty tensor for a dynamic one, and has none"
        return super().refusal_in(error, case)

    def around(
        self, call: Step, case: Case, backward: bool, output_shape: list[int], *, on_images: bool = False
    ) -> Recipe:
        """`call` is LiteRT's. The interpreter resizes no tensor, so the model's `output_shape` is final."""
        require(not backward, "no gradient")
        require(case.dtype not in ("bfloat16", "uint16"), f"its Python interpreter takes no {case.dtype}")
        # The failure of the adapter's own allocation would pass for a refusal.
        require(
            abs(math.prod(output_shape)) <= limits.ELEMENTS, "not tried: the arena for its output would be too large"
        )
        transposed = on_images and case.layout == "NCHW"
        return Recipe(call, step(run, output_shape=output_shape, transposed=transposed, **quantisation_argument(case)))


FRAMEWORK = TfliteMicro
