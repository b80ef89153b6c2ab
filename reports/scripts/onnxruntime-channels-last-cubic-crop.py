# This script fails while the fault is there.
#
# onnxruntime-channels-last-cubic-crop: For a channels-last input with tf_crop_and_resize, the antialiasing
# kernel of Resize, which also serves cubic, writes extrapolation_value at the offsets that a channels-first
# output would have.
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


def crop_to_sizes(roi: list[float], sizes: list[int], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "roi", "", "sizes"], ["y"], **attributes)
    constants = {"roi": np.array(roi, np.float32), "sizes": np.array(sizes, np.int64)}
    return node, constants


print(*start_onnxruntime(provider='CPUExecutionProvider'), flush=True)

x = np.array([[[[0.27392337, 0.21327156],
       [-0.46042657, 0.4589931]],
      [[-0.918053, 0.08724998],
       [-0.96694475, 0.87014484]],
      [[0.6265405, 0.63170713],
       [0.82551116, -0.994523]]]], np.float32)
inputs = {"x": x}

call = partial(crop_to_sizes, sizes=[1, 9, 6, 2], mode='cubic', coordinate_transformation_mode='tf_crop_and_resize', cubic_coeff_a=-0.75, extrapolation_value=10.0, roi=[0, -0.15, -0.15, 0, 1, 1.3, 1.3, 1])
model = one_node_model(call, inputs, element_type='FLOAT', opset=19)
result = run(model, inputs, provider='CPUExecutionProvider', bfloat16=False)

seen = result.astype(np.float64)
expected = np.array([[[[10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0]],
      [[10.0, 10.0],
       [0.12751549860960085, 0.23853173787051393],
       [-0.08494557538846148, 0.32310288193172004],
       [-0.30978657514501023, 0.4126019145001525],
       [10.0, 10.0],
       [10.0, 10.0]],
      [[10.0, 10.0],
       [-0.3975093550428651, 0.19616954909469866],
       [-0.5395447074220981, 0.3952277751413611],
       [-0.6898563387659732, 0.6058849544160213],
       [10.0, 10.0],
       [10.0, 10.0]],
      [[10.0, 10.0],
       [-0.8700639736132689, 0.1660209407431393],
       [-0.9314587659842454, 0.44480005326391353],
       [-0.9964309805964243, 0.7398233871428807],
       [10.0, 10.0],
       [10.0, 10.0]],
      [[10.0, 10.0],
       [-0.813160700773767, 0.2079325102266294],
       [-0.8015000723620482, 0.36522040780686077],
       [-0.7891599890679935, 0.5316733371649577],
       [10.0, 10.0],
       [10.0, 10.0]],
      [[10.0, 10.0],
       [-0.2162219934798315, 0.30752532127225585],
       [-0.17344314351174922, 0.18432591061827003],
       [-0.12817160640492495, 0.05394777527517003],
       [10.0, 10.0],
       [10.0, 10.0]],
      [[10.0, 10.0],
       [0.4742309461637397, 0.4115338754969898],
       [0.5288179668990406, -0.003397263427643001],
       [0.5865857268227641, -0.44250608628330024],
       [10.0, 10.0],
       [10.0, 10.0]],
      [[10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0]],
      [[10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0],
       [10.0, 10.0]]]])
allowed = np.array([[[[1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]],
      [[1.491e-05, 1.491e-05],
       [1.842e-05, 1.252e-05],
       [2.121e-05, 1.648e-05],
       [2.142e-05, 1.882e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]],
      [[1.491e-05, 1.491e-05],
       [2.543e-05, 1.597e-05],
       [2.831e-05, 2.034e-05],
       [2.835e-05, 2.293e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]],
      [[1.491e-05, 1.491e-05],
       [2.781e-05, 1.612e-05],
       [3.046e-05, 2.03e-05],
       [3.045e-05, 2.277e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]],
      [[1.491e-05, 1.491e-05],
       [3.025e-05, 1.891e-05],
       [3.379e-05, 2.421e-05],
       [3.42e-05, 2.722e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]],
      [[1.491e-05, 1.491e-05],
       [3.25e-05, 2.378e-05],
       [3.618e-05, 2.938e-05],
       [3.641e-05, 3.252e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]],
      [[1.491e-05, 1.491e-05],
       [2.839e-05, 2.467e-05],
       [3.198e-05, 3.02e-05],
       [3.225e-05, 3.318e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]],
      [[1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]],
      [[1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05],
       [1.491e-05, 1.491e-05]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
