# This script fails while the fault is there.
#
# hexagon-cubic-ignores-kept-aspect-ratio: With keep_aspect_ratio_policy, ONNX computes the coordinates of
# every axis from one common scale. The QNN provider declines a cubic resize whose scales input differs from
# output size / input size, but runs this one on the simulator, which uses the sizes.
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

x = np.arange(28, dtype=np.float16).reshape((1, 1, 4, 7))
inputs = {"x": x}

call = partial(resize_to_sizes, sizes=[6, 14], mode='cubic', coordinate_transformation_mode='half_pixel', cubic_coeff_a=-0.75, axes=[2, 3], keep_aspect_ratio_policy='not_larger')
model = npu_model(call, inputs, element_type='FLOAT16', opset=19, transposed=False)
result = run(model, inputs, operator='Resize')

seen = result.astype(np.float64)
expected = np.array([[[[-0.6944444444444441, -0.20138888888888845, 0.6053240740740745, 1.1793981481481488,
        1.8923611111111118, 2.605324074074075, 3.1793981481481493, 3.8923611111111116,
        4.622685185185185, 5.266203703703706, 5.4861111111111125],
       [2.7569444444444446, 3.25, 4.056712962962963, 4.630787037037037, 5.34375, 6.056712962962963,
        6.630787037037038, 7.34375, 8.074074074074074, 8.717592592592593, 8.9375],
       [8.403935185185183, 8.896990740740739, 9.703703703703702, 10.277777777777779,
        10.990740740740739, 11.7037037037037, 12.277777777777777, 12.990740740740739,
        13.721064814814813, 14.364583333333334, 14.58449074074074],
       [12.422453703703706, 12.91550925925926, 13.722222222222221, 14.2962962962963,
        15.009259259259261, 15.722222222222221, 16.2962962962963, 17.00925925925926,
        17.739583333333332, 18.383101851851855, 18.60300925925926],
       [18.069444444444446, 18.5625, 19.369212962962962, 19.943287037037038, 20.65625,
        21.369212962962962, 21.943287037037038, 22.65625, 23.386574074074073, 24.030092592592595,
        24.25],
       [21.520833333333336, 22.01388888888889, 22.820601851851855, 23.394675925925927,
        24.10763888888889, 24.82060185185185, 25.394675925925927, 26.10763888888889,
        26.837962962962962, 27.481481481481485, 27.70138888888889]]]])
allowed = np.array([[[[0.01247, 0.01711, 0.02329, 0.03245, 0.0465, 0.05303, 0.06219, 0.07848, 0.08214, 0.09114,
        0.1016],
       [0.06257, 0.07648, 0.08071, 0.09052, 0.11, 0.1127, 0.1225, 0.1444, 0.1439, 0.1535, 0.1692],
       [0.1249, 0.1424, 0.1418, 0.151, 0.1735, 0.1716, 0.1807, 0.2055, 0.2007, 0.2097, 0.2287],
       [0.189, 0.211, 0.2059, 0.2151, 0.2422, 0.2357, 0.2448, 0.2741, 0.2648, 0.2738, 0.2973],
       [0.275, 0.3041, 0.2932, 0.303, 0.3376, 0.3252, 0.335, 0.372, 0.3564, 0.366, 0.3969],
       [0.3075, 0.338, 0.3245, 0.3336, 0.3692, 0.3542, 0.3634, 0.4011, 0.3833, 0.3923, 0.4243]]]])  # for rounding
print("seen", seen, "expected", expected, sep="\n")
same = (seen == expected) | (np.isnan(seen) & np.isnan(expected)) | np.isinf(allowed)
assert (same | (np.abs(seen - expected) <= allowed)).all(), "the result is wrong"
