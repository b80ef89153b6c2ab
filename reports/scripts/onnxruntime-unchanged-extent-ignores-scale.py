# This script fails while the fault is there.
#
# onnxruntime-unchanged-extent-ignores-scale: Where no extent changes, so that the output has the input's
# shape, Resize copies the input, even if a scale is not 1.
#
# Seen with onnxruntime 1.32.0, on CPUExecutionProvider.
#
#     pip install numpy==2.4.6 onnx==1.24.0 onnxruntime==1.32.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def start_onnxruntime(provider: str) -> tuple[str, str]:
    import os

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when it is imported
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    if provider not in onnxruntime.get_available_providers():
        raise NotImplementedError("its providers are " + ", ".join(onnxruntime.get_available_providers()))
    return onnxruntime.__version__, provider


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


def output_of(session: Any, inputs: dict[str, np.ndarray], bfloat16_input: np.ndarray | None) -> Any:
    """`bfloat16_input` is an input that stands for a tensor of that type, if any does."""
    import ctypes

    import onnxruntime

    if bfloat16_input is None:
        return session.run(None, inputs)[0]

    onnx_bfloat16 = 16  # TensorProto.BFLOAT16
    in_bfloat16 = {given.name for given in session.get_inputs() if given.type == "tensor(bfloat16)"}
    values = {}
    for name, array in inputs.items():
        if name in in_bfloat16:
            values[name] = onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(bfloat16_bits(array), onnx_bfloat16)
        else:
            values[name] = onnxruntime.OrtValue.ortvalue_from_numpy(array)
    y = session.run_with_ort_values(None, values)[0]
    if y.data_type() != "tensor(bfloat16)":
        return y.numpy()
    byte_count = 2 * int(np.prod(y.shape()))
    bits = np.frombuffer(ctypes.string_at(y.data_ptr(), byte_count), np.uint16)
    return from_bfloat16_bits(bits.reshape(y.shape()), bfloat16_input)


CPU_PROVIDER = 'CPUExecutionProvider'


def open_session(model: bytes, provider: str, optimised_file: str = "") -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised, and need not be logged too
    options.optimized_model_filepath = optimised_file
    if provider != CPU_PROVIDER:
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    return onnxruntime.InferenceSession(model, options, providers=[provider], enable_fallback=0)


def run(model: bytes, inputs: dict[str, np.ndarray], provider: str, bfloat16: bool) -> Any:
    return output_of(open_session(model, provider), inputs, inputs["x"] if bfloat16 else None)


def resize_by_scales(scales: list[float], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "", "scales"], ["y"], **attributes)
    constants = {"scales": np.array(scales, np.float32)}
    return node, constants


print(*start_onnxruntime(provider='CPUExecutionProvider'), flush=True)

x = np.arange(8, dtype=np.float32).reshape((1, 1, 1, 8))
inputs = {"x": x}

call = partial(resize_by_scales, scales=[1, 1, 1.0, 1.1], mode='linear', coordinate_transformation_mode='half_pixel')
model = one_node_model(call, inputs, element_type='FLOAT', opset=19)
result = run(model, inputs, provider='CPUExecutionProvider', bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[0.0, 0.8636363636363636, 1.7727272727272727, 2.6818181818181817, 3.590909090909091, 4.5,
        5.409090909090909, 6.318181818181818]]]])
allowed = np.array([[[[1.491e-07, 1.289e-06, 2.536e-06, 3.783e-06, 5.03e-06, 6.277e-06, 7.523e-06, 8.77e-06]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
