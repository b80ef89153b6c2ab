"""OpenVINO: each call is compiled as a model of its own."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from conformance.backends.frameworks.base import ANY_ARRAY, Framework
from conformance.backends.frameworks.conversions import bfloat16_bits, from_bfloat16_bits
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require


@lru_cache(maxsize=1)
def core() -> Any:
    import sys

    modules: dict[str, Any] = sys.modules
    telemetry = modules.get("openvino_telemetry")
    modules["openvino_telemetry"] = None  # importing openvino would send an event
    try:
        import openvino as ov
    finally:
        del modules["openvino_telemetry"]
        if telemetry:
            modules["openvino_telemetry"] = telemetry
    return ov.Core()


def start_openvino(device: str) -> tuple[str, str]:
    available = core().available_devices
    import openvino as ov

    if not any(device in (known, known.partition(".")[0]) for known in available):
        raise NotImplementedError("it has only " + ", ".join(available))
    return ov.__version__.partition("-")[0], core().get_property(device, "FULL_DEVICE_NAME").strip()


def infer(model: Any, x: np.ndarray, device: str, bfloat16: bool, further: Sequence[np.ndarray] = ()) -> Any:
    """`further` are the model's inputs after x."""
    import openvino as ov

    # The default on recent CPUs is to compute in bfloat16.
    compiled = core().compile_model(model, device, {"INFERENCE_PRECISION_HINT": "f32"})
    if not bfloat16:
        return compiled([x, *further])[0]

    arrays = [bfloat16_bits(array) if array.dtype == x.dtype else array for array in (x, *further)]
    types = [given.get_element_type() for given in compiled.inputs]
    request = compiled.create_infer_request()
    request.infer([ov.Tensor(array, ov.Shape(array.shape), types[place]) for place, array in enumerate(arrays)])
    return from_bfloat16_bits(request.get_output_tensor().data.view(np.uint16), x)


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], device: str, bfloat16: bool) -> Any:
    import openvino as ov
    import openvino.opset11 as ops

    x = inputs["x"]
    parameters = [
        ops.parameter(list(array.shape), ov.Type.bf16 if bfloat16 and array.dtype == x.dtype else array.dtype)
        for array in inputs.values()
    ]
    return infer(ov.Model([call(*parameters)], parameters), x, device, bfloat16, list(inputs.values())[1:])


class OwnOperation(NamedTuple):
    """An operation as a user's IR has it."""

    call: Step  # as `OpenVino.around` takes it


class OpenVino(Framework):
    """`openvino:linear` makes every linear resize with the mode `linear`, and no other call."""

    name = "openvino"
    modules = ("openvino",)
    runner_fields = ANY_ARRAY
    size_bits = 64
    budget = 3000
    refusals = r"Input element type must be [\w, ]+"
    onnx_route = "onnx"
    variants: ClassVar[tuple[str, ...]] = ("linear",)

    @property
    def _device(self) -> str:
        return (self.device or "CPU").upper()

    def start(self) -> Step:
        return step(start_openvino, device=self._device)

    def around(self, call: Step, case: Case, backward: bool) -> Recipe:
        """`call` takes the model's parameters, x in the case's layout and then any others, and returns its node."""
        require(not backward, "no gradient")
        require(
            self._device != "CPU" or case.dtype not in ("float64", "int64"),
            "OpenVINO documents no 64-bit precision for its CPU plug-in, which converts such tensors to 32 bits",
        )
        return Recipe(call, step(run, device=self._device, bfloat16=case.dtype == "bfloat16"))


FRAMEWORK = OpenVino
