# This script fails while the fault is there.
#
# openvino-accepts-a-third-size: Interpolate accepts three sizes for two axes, and ignores the third.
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

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475],
       [0.6265405, 0.82551116, 0.21327156, 0.4589931],
       [0.08724998, 0.87014484, 0.63170713, -0.994523],
       [0.7148085, -0.93282884, 0.4593109, -0.64868873]],
      [[0.7263578, 0.082922444, -0.4005762, -0.15462556],
       [-0.9433607, -0.75143343, 0.34124884, 0.29437903],
       [0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715]]]], np.float32)
inputs = {"x": x}

try:
    call = partial(interpolate_to_sizes, sizes=[3, 3, 3], axes=[2, 3], mode='nearest', coordinate_transformation_mode='asymmetric', nearest_mode='floor', shape_calculation_mode='sizes')
    result = run(call, inputs, device='CPU', bfloat16=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475],
       [0.6265405, 0.82551116, 0.21327156, 0.4589931],
       [0.08724998, 0.87014484, 0.63170713, -0.994523],
       [0.7148085, -0.93282884, 0.4593109, -0.64868873]],
      [[0.7263578, 0.082922444, -0.4005762, -0.15462556],
       [-0.9433607, -0.75143343, 0.34124884, 0.29437903],
       [0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715]]]], np.float32)
inputs = {"x": x}
call = partial(interpolate_to_sizes, sizes=[3, 3], axes=[2, 3], mode='nearest', coordinate_transformation_mode='asymmetric', nearest_mode='floor', shape_calculation_mode='sizes')
result = run(call, inputs, device='CPU', bfloat16=False)
