# This script fails while the fault is there.
#
# openvino-importer-drops-exclude-outside: The ONNX importer never reads the exclude_outside attribute of
# Resize, so a cubic resize is computed as if it were 0.
#
# Seen with openvino+onnx 2026.5.1, on AMD EPYC.
#
#     pip install numpy==2.4.6 onnx==1.24.0 openvino==2026.5.1  # on Python 3.11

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


def one_node_model(call: Callable[[], Any], inputs: dict[str, np.ndarray], element_type: str, opset: int) -> Any:
    from onnx import TensorProto, helper, numpy_helper

    node, constants = call()
    kind = getattr(TensorProto, element_type)
    graph_inputs = []
    for name, array in inputs.items():
        its_kind = kind if array.dtype == inputs["x"].dtype else helper.np_dtype_to_tensor_dtype(array.dtype)
        graph_inputs.append(helper.make_tensor_value_info(name, its_kind, array.shape))
    graph = helper.make_graph(
        [node],
        "case",
        graph_inputs,
        [helper.make_tensor_value_info("y", kind, None)],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    return helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", opset)]).SerializeToString()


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


def run_imported(model: bytes, inputs: dict[str, np.ndarray], device: str, bfloat16: bool) -> Any:
    x, *further = inputs.values()
    return infer(core().read_model(model), x, device, bfloat16, further)


def resize_to_sizes(sizes: list[int], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], **attributes)
    constants = {"sizes": np.array(sizes, np.int64)}
    return node, constants


print(*start_openvino(device='CPU'), flush=True)

x = np.arange(2, dtype=np.float32).reshape((1, 1, 1, 2))
inputs = {"x": x}

call = partial(resize_to_sizes, sizes=[1, 1, 1, 4], mode='cubic', coordinate_transformation_mode='half_pixel', cubic_coeff_a=-0.75, exclude_outside=1)
model = one_node_model(call, inputs, element_type='FLOAT', opset=19)
result = run_imported(model, inputs, device='CPU', bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[-0.13636363636363635, 0.22945205479452055, 0.7705479452054794, 1.1363636363636365]]]])
allowed = np.array([[[[7.503e-06, 7.065e-06, 1.523e-05, 2.563e-05]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
