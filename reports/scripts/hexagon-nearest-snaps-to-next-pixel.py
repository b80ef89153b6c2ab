# This script fails while the fault is there.
#
# hexagon-nearest-snaps-to-next-pixel: The simulator's nearest picks as if its ratio had 32 fractional bits
# and each coordinate were 2^-16 larger. On a long axis it takes the next pixel too early. At the end that
# pixel is past the input, and the output is what lies there: 0 in a fresh process, or what an earlier call
# left.
#
# Seen with hexagon (simulator) 2.7.0, on Hexagon NPU of the SM8650, QNN 2.51.0.
#
#     conda create -n finding -c conda-forge python=3.11 pip
#     conda activate finding
#     pip install onnxruntime-qnn==2.7.0 onnxruntime==1.32.0 onnx==1.24.0 protobuf==7.37.1 numpy==2.4.6

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any
import numpy as np


def qnn_devices() -> list[Any]:
    import os

    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when it is imported
    import onnxruntime
    import onnxruntime_qnn

    provider = onnxruntime_qnn.get_ep_name()
    if all(device.ep_name != provider for device in onnxruntime.get_ep_devices()):
        onnxruntime.disable_telemetry_events()
        onnxruntime.register_execution_provider_library(provider, onnxruntime_qnn.get_library_path())
    return [device for device in onnxruntime.get_ep_devices() if device.ep_name == provider]


CHIP = 'SM8650'


def start() -> tuple[str, str, str]:
    import platform

    if platform.machine() != "x86_64":
        raise NotImplementedError("the simulator is for x86-64")
    if not qnn_devices():
        raise NotImplementedError("the QNN provider lists no device")

    from onnxruntime_qnn.build_and_package_info import __version__, qnn_version

    return __version__, f"Hexagon NPU of the {CHIP}, QNN {qnn_version}", "simulator"


def in_a_row(model: Any, nodes: list[Any]) -> Any:
    """The model with these nodes, each from x to y, one after another."""
    for position in range(1, len(nodes)):
        nodes[position - 1].output[0] = nodes[position].input[0] = f"step_{position}"
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    return model.SerializeToString()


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


def with_qdq(model: Any, node: Any, dtype: Any, quantisation: tuple[Any, ...]) -> list[Any]:
    """The node between a DequantizeLinear and a QuantizeLinear, whose constants are added to the model."""
    from onnx import helper, numpy_helper

    names = ["x_scale", "x_zero_point", "y_scale", "y_zero_point"]
    for place, name in enumerate(names):
        value = np.array(quantisation[place], np.float32 if name.endswith("scale") else dtype)
        model.graph.initializer.append(numpy_helper.from_array(value, name))
    dequantise = helper.make_node("DequantizeLinear", ["x", *names[:2]], ["y"])
    return [dequantise, node, helper.make_node("QuantizeLinear", ["x", *names[2:]], ["y"])]


def npu_model(
    call: Callable[[], Any],
    inputs: dict[str, np.ndarray],
    element_type: str,
    opset: int,
    transposed: bool,
    quantisation: tuple[Any, ...] | None = None,
) -> Any:
    """The call's node, between the nodes that bring x to the layout and the type in which the provider takes it."""
    import onnx
    from onnx import helper

    x = inputs["x"]
    model = onnx.load_from_string(one_node_model(call, inputs, element_type, opset))
    nodes = [model.graph.node.pop()]
    if quantisation:
        nodes = with_qdq(model, nodes[0], x.dtype, quantisation)
    if transposed:
        nodes.insert(0, helper.make_node("Transpose", ["x"], ["y"], perm=[0, x.ndim - 1, *range(1, x.ndim - 1)]))
        nodes.append(helper.make_node("Transpose", ["x"], ["y"], perm=[0, *range(2, x.ndim), 1]))
    return in_a_row(model, nodes)


def run(model: bytes, inputs: dict[str, np.ndarray], operator: str) -> Any:
    devices = qnn_devices()
    import onnxruntime
    import onnxruntime_qnn

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised, and need not be logged too
    options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    options.add_session_config_entry("session.record_ep_graph_assignment_info", "1")
    provider_options = {
        "backend_path": onnxruntime_qnn.get_qnn_htp_path(),
        "soc_model": CHIP,
        "offload_graph_io_quantization": "0",
    }
    options.add_provider_for_devices(devices, provider_options)
    session = onnxruntime.InferenceSession(model, options, enable_fallback=0)
    # The simulator shuts down with its last session, and starting it takes five times as long as a case.
    vars(onnxruntime_qnn).setdefault("first_session", session)

    parts = [part for part in session.get_provider_graph_assignment_info() if part.ep_name == devices[0].ep_name]
    if all(node.op_type != operator for part in parts for node in part.get_nodes()):
        raise NotImplementedError(f"ONNX Runtime gave the NPU no {operator} node")
    return session.run(None, inputs)[0]


def resize_to_sizes(sizes: list[int], **attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Resize", ["x", "", "", "sizes"], ["y"], **attributes)
    constants = {"sizes": np.array(sizes, np.int64)}
    return node, constants


print(*start(), flush=True)

x = np.array([[[[5.0, 6.0]]]], np.float16)
inputs = {"x": x}

call = partial(resize_to_sizes, sizes=[1, 1, 1, 131071], mode='nearest', coordinate_transformation_mode='asymmetric', nearest_mode='floor')
model = npu_model(call, inputs, element_type='FLOAT16', opset=19, transposed=False)
result = run(model, inputs, operator='Resize')

seen = result.astype(np.float64)[[0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0], [131070, 65535, 43695, 43693, 43692, 43691]]  # the worst elements
expected = np.array([6.0, 5.0, 5.0, 5.0, 5.0, 5.0])
allowed = 0.0  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
