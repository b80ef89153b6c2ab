# This script fails while the fault is there.
#
# openvino-cubic-ignores-antialias: Interpolate in the mode cubic accepts antialias=true and does not apply
# it.
#
# Seen with openvino 2026.5.1, on AMD EPYC.
#
#     pip install numpy==2.4.6 openvino==2026.5.1  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from collections.abc import Sequence
from functools import lru_cache
from functools import partial
from typing import Any
import numpy as np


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


def from_bfloat16_bits(bits: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.asarray(bits.astype(np.uint32) << np.uint32(16)).view(np.float32).astype(like.dtype)


def bfloat16_bits(array: np.ndarray) -> np.ndarray:
    return np.asarray(array.astype(np.float32).view(np.uint32) >> np.uint32(16), np.uint16)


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


def interpolate_to_sizes(t: Any, sizes: list[int], axes: list[int], **attributes: Any) -> Any:
    import openvino.opset11 as ops

    return ops.interpolate(t, np.array(sizes, np.int64), axes=np.array(axes), **attributes)


print(*start_openvino(device='CPU'), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116, 0.21327156,
        0.4589931]]]], np.float32)
inputs = {"x": x}

call = partial(interpolate_to_sizes, sizes=[1, 4], axes=[2, 3], mode='cubic', coordinate_transformation_mode='half_pixel', antialias=True, cube_coeff=-0.75, shape_calculation_mode='sizes')
result = run(call, inputs, device='CPU', bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[-0.14553222863469273, -0.8731725440593436, 0.5637168599059805, 0.41520213545300066]]]])
allowed = np.array([[[[3.871e-05, 6.595e-05, 5.833e-05, 3.877e-05]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
