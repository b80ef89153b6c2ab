# This script fails while the fault is there.
#
# onnxruntime-moved-integer-cubic-fails: By itself a channels-last 8-bit cubic Resize runs. Between two
# Transpose nodes the graph optimiser makes it channels-first, and that kernel fails on a type mismatch.
#
# Seen with onnxruntime+graph 1.32.0, on CPUExecutionProvider.
#
#     pip install numpy==2.4.6 onnx==1.24.0 onnxruntime==1.32.0  # on Python 3.11

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
import numpy as np
import tempfile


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


def graph_model(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    before: list[Any],
    after: list[Any],
    given_axes: list[int] | None,
    **options: Any,
) -> Any:
    """A neighbour is ["Transpose", its axes or None to reverse them], or ["Conv", its channels]."""
    import onnx
    from onnx import helper, numpy_helper

    model = onnx.load_from_string(one_node_model(call, {**inputs, "x": inputs["x"].transpose(given_axes)}, **options))

    def neighbour(operator: str, setting: Any) -> Any:
        if operator == "Transpose":
            return helper.make_node("Transpose", ["x"], ["y"], perm=setting)
        weights = f"identity_{len(model.graph.initializer)}"
        identity = np.eye(setting, dtype=np.float32).reshape(setting, setting, 1, 1)
        model.graph.initializer.append(numpy_helper.from_array(identity, weights))
        return helper.make_node("Conv", ["x", weights], ["y"])

    nodes = [*(neighbour(*one) for one in before), model.graph.node.pop(), *(neighbour(*one) for one in after)]
    for position in range(1, len(nodes)):
        nodes[position - 1].output[0] = nodes[position].input[0] = f"step_{position}"
    model.graph.node.extend(nodes)
    return model.SerializeToString()


WEBGPU_PROVIDER = 'WebGpuExecutionProvider'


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


def open_webgpu_session(model: bytes | str, int64: bool = False, optimised_file: str = "") -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised, and need not be logged too
    options.optimized_model_filepath = optimised_file
    options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
    # Whichever of its devices the provider is given, it takes the GPU that Vulkan offers.
    devices = [device for device in onnxruntime.get_ep_devices() if device.ep_name == WEBGPU_PROVIDER]
    provider_options = {
        "dawnBackendType": "Vulkan",
        "preserveDevice": "1",  # or it would open the GPU again for each session
        "enableInt64": "1" if int64 else "0",
    }
    options.add_provider_for_devices(devices[:1], provider_options)
    return onnxruntime.InferenceSession(model, options, enable_fallback=0)


_IDLE_NODES = ('Identity', 'MemcpyFromHost', 'MemcpyToHost')


def webgpu_session_that_works(model: bytes, int64: bool, optimised_file: str = "") -> Any:
    session = open_webgpu_session(model, int64, optimised_file)
    parts = session.get_provider_graph_assignment_info()
    providers = {part.ep_name for part in parts for node in part.get_nodes() if node.op_type not in _IDLE_NODES}
    if providers != {WEBGPU_PROVIDER}:
        raise NotImplementedError("no node is left for WebGPU to run")
    return session


def session_on(model: bytes, provider: str, int64: bool, optimised_file: str = "") -> Any:
    if provider == WEBGPU_PROVIDER:
        return webgpu_session_that_works(model, int64, optimised_file)
    return open_session(model, provider, optimised_file)


def optimised_session(model: bytes, provider: str, int64: bool) -> tuple[Any, bytes]:
    """With the model as the optimiser left it, which proves that it ran."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "optimised.onnx")
        session = session_on(model, provider, int64, str(file))
        if not file.exists():
            raise NotImplementedError("the session wrote no optimised model")
        return session, file.read_bytes()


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


def run_in_graph(
    model: bytes,
    inputs: dict[str, np.ndarray],
    provider: str,
    bfloat16: bool,
    given_axes: list[int] | None,
    returned_axes: list[int] | None,
) -> Any:
    """The model takes and gives another order of the axes than the case has, so that its transposes do not cancel."""
    x = inputs["x"].transpose(given_axes).copy()
    session, _ = optimised_session(model, provider, x.dtype == np.int64)
    return output_of(session, {**inputs, "x": x}, x if bfloat16 else None).transpose(returned_axes)


def resize_to_sizes(sizes: list[int], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], **attributes)
    constants = {"sizes": np.array(sizes, np.int64)}
    return node, constants


print(*start_onnxruntime(provider='CPUExecutionProvider'), flush=True)

x = np.array([[[[163, 208],
       [69, 233]],
      [[10, 155],
       [4, 186]]]], np.uint8)
inputs = {"x": x}

call = partial(resize_to_sizes, sizes=[1, 3, 3, 2], mode='cubic', coordinate_transformation_mode='half_pixel', cubic_coeff_a=-0.75)
model = graph_model(call, inputs, before=[['Transpose', [0, 2, 3, 1]]], after=[['Transpose', [0, 3, 1, 2]]], given_axes=[0, 3, 1, 2], element_type='UINT8', opset=19)
result = run_in_graph(model, inputs, provider='CPUExecutionProvider', bfloat16=False, given_axes=[0, 3, 1, 2], returned_axes=[0, 2, 3, 1])

assert (result.shape, result.dtype) == ((1, 3, 3, 2), x.dtype), f"expected (1, 3, 3, 2) {x.dtype}, seen {result.shape} {result.dtype}"
