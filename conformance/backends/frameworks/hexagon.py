"""Qualcomm's Hexagon NPU: its compiler and its simulator, through ONNX Runtime's QNN provider."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from conformance.backends.environments.setup import NUMPY, Package, Setup
from conformance.backends.frameworks.onnxruntime import (
    OPSET,
    OnnxRuntime,
    element_type_of,
    in_a_row,
    one_node_model,
    opset_with_qdq,
    with_qdq,
)
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.cases.quantisation import QUANTISATION_NAMES, quantisation_of
from conformance.hosts.answers import require
from reference.names import INTEGERS

# The chip to compile for, a Snapdragon 8 Gen 3. With none named, the simulator keeps float32, and chips do not.
CHIP = "SM8650"
# Such a node is given to the NPU, and yet float32 comes back without the rounding that the NPU gives to any copy.
DROPS_COPIES = "the compiler drops a node that changes nothing, so a pass would not be the NPU's"
_PLAIN_INTEGERS = (1.0, 0, 1.0, 0)  # the provider takes narrow integers only as quantised values

_SETUP = Setup(
    "hexagon",
    "Qualcomm's NPU compiler and simulator",
    download_mb=201,
    disk_mb=681,
    pypi=(
        Package("onnxruntime-qnn==2.7.0", "MIT, and Qualcomm's AI Stack License"),
        Package("onnxruntime==1.32.0", "MIT"),
        Package("onnx==1.24.0", "Apache-2.0"),
        Package("protobuf==7.37.1", "BSD-3-Clause"),
        NUMPY,
    ),
    notice=(
        "Qualcomm's libraries are not open source. By downloading them you accept its AI Stack License, which is "
        "Qualcomm_LICENSE.pdf in the onnxruntime-qnn wheel. It allows benchmarking, developing applications, and "
        "distributing the libraries as part of one. It forbids reverse engineering, decompiling and disassembly, "
        "distributing them on their own, and a list of uses such as social scoring. It also has terms on export "
        "control, indemnity and claims of intellectual property against Qualcomm, which may end it at any time. "
        "The wheel needs glibc 2.35 or later."
    ),
)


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


def start() -> tuple[str, str, str]:
    import platform

    if platform.machine() != "x86_64":
        raise NotImplementedError("the simulator is for x86-64")
    if not qnn_devices():
        raise NotImplementedError("the QNN provider lists no device")

    from onnxruntime_qnn.build_and_package_info import __version__, qnn_version

    return __version__, f"Hexagon NPU of the {CHIP}, QNN {qnn_version}", "simulator"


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


class Hexagon(OnnxRuntime):
    """It takes ONNX Runtime's nodes."""

    name = "hexagon"
    modules = ("onnxruntime", "onnxruntime_qnn")
    default_device_names = ()
    setups: ClassVar = {"": _SETUP}
    runner_fields = QUANTISATION_NAMES
    budget = 1500
    timeout = 600.0  # a million outputs keep the simulator busy for most of a minute
    refusals = r"fallback to CPU EP has been explicitly disabled"

    @property
    def caller(self) -> str:
        return self.name

    def start(self) -> Step:
        return step(start)

    def around(self, call: Step, case: Case, backward: bool, opset: int = OPSET) -> Recipe:
        require(not backward, "no gradient")
        require(case.dtype not in ("float64", "bfloat16"), f"the provider takes no {case.dtype} tensors for this NPU")
        options: dict[str, Any] = {"element_type": element_type_of(case), "opset": opset, "transposed": False}
        if case.dtype in INTEGERS:
            options["quantisation"] = tuple(quantisation_of(case) or _PLAIN_INTEGERS)
            options["opset"] = opset_with_qdq(case, opset)
        builder = step(npu_model, **options)
        node_type = case.op.title().replace("_", "")
        return Recipe(call, step(run, operator=node_type), builder)


def between_transposes(recipe: Recipe) -> Recipe:
    """The recipe of a channels-first call, for an input and a result that have their channels last."""
    assert recipe.builder is not None
    return recipe._replace(builder=step(npu_model, **{**recipe.builder.arguments, "transposed": True}))


FRAMEWORK = Hexagon
