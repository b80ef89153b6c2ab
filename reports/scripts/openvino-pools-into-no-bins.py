# This script fails while the fault is there.
#
# openvino-pools-into-no-bins: ROIAlign accepts a pooled_h of 0, and gives an empty output.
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


def roi_align(t: Any, rois: Any, batch_indices: Any, **attributes: Any) -> Any:
    import openvino.opset11 as ops

    return ops.roi_align(t, rois, batch_indices, **attributes)


print(*start_openvino(device='CPU'), flush=True)

x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116, 0.21327156],
       [0.4589931, 0.08724998, 0.87014484, 0.63170713, -0.994523, 0.7148085, -0.93282884],
       [0.4593109, -0.64868873, 0.7263578, 0.082922444, -0.4005762, -0.15462556, -0.9433607],
       [-0.75143343, 0.34124884, 0.29437903, 0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715, -0.729807, 0.44297668, 0.050708644],
       [-0.37951624, -0.028329283, 0.77897567, 0.86808705, -0.2844096, 0.14305966, -0.35626122]],
      [[0.18860006, -0.32417756, -0.216762, 0.7805487, -0.5456848, 0.2463743, -0.8319693],
       [0.66528827, 0.57419664, -0.5212611, 0.7529685, -0.88286394, -0.32776588, -0.6994411],
       [-0.09932127, 0.59264857, -0.5387156, -0.8959574, -0.19089632, -0.60297394, -0.8184939],
       [0.16066477, -0.40260774, 0.34398976, -0.60096914, 0.8842262, -0.26977965, -0.78900945],
       [0.2582163, 0.8543091, -0.11924569, 0.909181, -0.00020837263, -0.14954275, 0.2404269],
       [0.990193, 0.89788735, -0.07990972, 0.5154577, -0.005154609, 0.05862432, 0.5715714]]]], np.float32)
rois = np.array([[0.04456582, 0.25278527, 6.4931726, 5.6246505],
     [2.1422625, 0.44604746, 5.57948, 3.3719833],
     [0.42432052, 0.45830107, 3.744774, 5.056506],
     [0.42230445, 0.4698764, 3.8537865, 5.2229366],
     [2.3561602, 0.98238283, 4.442633, 3.2239304],
     [0.23196788, 1.796127, 6.7503524, 5.7324533]], np.float32)
batch_indices = np.array([0, 0, 0, 0, 0, 0], np.int64)
inputs = {"x": x, "rois": rois, "batch_indices": batch_indices}

try:
    call = partial(roi_align, pooled_h=0, pooled_w=2, sampling_ratio=2, spatial_scale=1.0, mode='avg', aligned_mode='half_pixel_for_nn')
    result = run(call, inputs, device='CPU', bfloat16=False)
except (ImportError, AttributeError, NameError):
    raise  # no refusal, but a fault of this script or of its environment
except Exception as error:
    print("refused:", error)
else:
    print("returned:", repr(result))
    raise SystemExit("an illegal call was accepted")

# A refusal counts only if the nearest legal call runs.
x = np.array([[[[0.27392337, -0.46042657, -0.918053, -0.96694475, 0.6265405, 0.82551116, 0.21327156],
       [0.4589931, 0.08724998, 0.87014484, 0.63170713, -0.994523, 0.7148085, -0.93282884],
       [0.4593109, -0.64868873, 0.7263578, 0.082922444, -0.4005762, -0.15462556, -0.9433607],
       [-0.75143343, 0.34124884, 0.29437903, 0.23077023, -0.23264489, 0.9944199, 0.9616707],
       [0.37108397, 0.30091855, 0.37689346, -0.22215715, -0.729807, 0.44297668, 0.050708644],
       [-0.37951624, -0.028329283, 0.77897567, 0.86808705, -0.2844096, 0.14305966, -0.35626122]],
      [[0.18860006, -0.32417756, -0.216762, 0.7805487, -0.5456848, 0.2463743, -0.8319693],
       [0.66528827, 0.57419664, -0.5212611, 0.7529685, -0.88286394, -0.32776588, -0.6994411],
       [-0.09932127, 0.59264857, -0.5387156, -0.8959574, -0.19089632, -0.60297394, -0.8184939],
       [0.16066477, -0.40260774, 0.34398976, -0.60096914, 0.8842262, -0.26977965, -0.78900945],
       [0.2582163, 0.8543091, -0.11924569, 0.909181, -0.00020837263, -0.14954275, 0.2404269],
       [0.990193, 0.89788735, -0.07990972, 0.5154577, -0.005154609, 0.05862432, 0.5715714]]]], np.float32)
rois = np.array([[0.04456582, 0.25278527, 6.4931726, 5.6246505],
     [2.1422625, 0.44604746, 5.57948, 3.3719833],
     [0.42432052, 0.45830107, 3.744774, 5.056506],
     [0.42230445, 0.4698764, 3.8537865, 5.2229366],
     [2.3561602, 0.98238283, 4.442633, 3.2239304],
     [0.23196788, 1.796127, 6.7503524, 5.7324533]], np.float32)
batch_indices = np.array([0, 0, 0, 0, 0, 0], np.int64)
inputs = {"x": x, "rois": rois, "batch_indices": batch_indices}
call = partial(roi_align, pooled_h=1, pooled_w=2, sampling_ratio=2, spatial_scale=1.0, mode='avg', aligned_mode='half_pixel_for_nn')
result = run(call, inputs, device='CPU', bfloat16=False)
