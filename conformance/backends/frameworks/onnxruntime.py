"""ONNX Runtime: a one-node model, run by one provider."""

from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple

import numpy as np

from conformance.backends.frameworks import onnxruntime_webgpu as webgpu
from conformance.backends.frameworks.base import ANY_ARRAY, Framework
from conformance.backends.frameworks.conversions import bfloat16_bits, from_bfloat16_bits
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.cases.quantisation import QUANTISATION_NAMES, quantisation_argument
from conformance.hosts.answers import require

CPU_PROVIDER = "CPUExecutionProvider"
OPSET = 19  # of a model, unless its case needs an older one
_FIRST_QDQ_OPSET, _FIRST_16_BIT_QDQ_OPSET = 10, 21
_ELEMENT_TYPES = {"float32": "FLOAT", "float64": "DOUBLE"}  # the others differ only in being upper case


def element_type_of(case: Case) -> str:
    return _ELEMENT_TYPES.get(case.dtype, case.dtype.upper())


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


def in_a_row(model: Any, nodes: list[Any]) -> Any:
    """The model with these nodes, each from x to y, one after another."""
    for position in range(1, len(nodes)):
        nodes[position - 1].output[0] = nodes[position].input[0] = f"step_{position}"
    del model.graph.node[:]
    model.graph.node.extend(nodes)
    return model.SerializeToString()


def with_qdq(model: Any, node: Any, dtype: Any, quantisation: tuple[Any, ...]) -> list[Any]:
    """The node between a DequantizeLinear and a QuantizeLinear, whose constants are added to the model."""
    from onnx import helper, numpy_helper

    names = ["x_scale", "x_zero_point", "y_scale", "y_zero_point"]
    for place, name in enumerate(names):
        value = np.array(quantisation[place], np.float32 if name.endswith("scale") else dtype)
        model.graph.initializer.append(numpy_helper.from_array(value, name))
    dequantise = helper.make_node("DequantizeLinear", ["x", *names[:2]], ["y"])
    return [dequantise, node, helper.make_node("QuantizeLinear", ["x", *names[2:]], ["y"])]


def qdq_model(
    call: Callable[[], Any], inputs: dict[str, np.ndarray], element_type: str, opset: int, quantisation: tuple[Any, ...]
) -> Any:
    import onnx

    model = onnx.load_from_string(one_node_model(call, inputs, element_type, opset))
    return in_a_row(model, with_qdq(model, model.graph.node.pop(), inputs["x"].dtype, quantisation))


def opset_with_qdq(case: Case, opset: int) -> int:
    if not case.dtype.endswith("16"):
        require(opset >= _FIRST_QDQ_OPSET, f"opset {opset} has no QuantizeLinear")
        return opset
    require(opset == OPSET and case.opset is None, f"opset {opset} quantises to no 16-bit type")
    return _FIRST_16_BIT_QDQ_OPSET


def stored_node(proto: bytes, constants: dict[str, np.ndarray]) -> tuple[Any, dict[str, np.ndarray]]:
    import onnx

    return onnx.NodeProto.FromString(proto), constants


def open_session(model: bytes, provider: str, optimised_file: str = "") -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised, and need not be logged too
    options.optimized_model_filepath = optimised_file
    if provider != CPU_PROVIDER:
        options.add_session_config_entry("session.disable_cpu_ep_fallback", "1")
    return onnxruntime.InferenceSession(model, options, providers=[provider], enable_fallback=0)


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


def run(model: bytes, inputs: dict[str, np.ndarray], provider: str, bfloat16: bool) -> Any:
    return output_of(open_session(model, provider), inputs, inputs["x"] if bfloat16 else None)


class OwnNode(NamedTuple):
    """A node as a user's model has it, from x and its constants to y."""

    proto: bytes
    constants: dict[str, np.ndarray]
    opset: int


class ReadsOnnx(Framework):
    """A runtime that is given ONNX models."""

    builder_modules: ClassVar[tuple[str, ...]] = ("onnx",)

    @property
    def caller(self) -> str:
        return OnnxRuntime.name

    @abstractmethod
    def around(self, call: Step, case: Case, backward: bool, opset: int = OPSET) -> Recipe:
        """`call` returns a node from x and any further inputs to y, and its constant inputs by name."""

    def recipe_of_node(self, case: Case, node: OwnNode) -> Recipe:
        """`case` is what the node means."""
        self.recipe(case, backward=False)  # which declines what the device would not really run
        return self.around(step(stored_node, proto=node.proto, constants=node.constants), case, False, node.opset)


class OnnxRuntime(ReadsOnnx):
    name = "onnxruntime"
    modules: tuple[str, ...] = ("onnxruntime",)
    size_bits = 64
    runner_fields = ANY_ARRAY | QUANTISATION_NAMES
    refusals = (
        r"Could not find an implementation for \w+|'(Linear|Cubic)' mode only supports?"
        r"|Only support \w+ Cubic mode in 4-D cases"
        r"|fallback to CPU EP has been explicitly disabled"
        # Before version 1.15 it cannot read the model.
        r"|Unsupported model IR version: \d+|Unknown model file format version|Opset \d+ is under development"
    )
    default_device_names: ClassVar[tuple[str, ...]] = ("cpu", CPU_PROVIDER.lower())
    setups: ClassVar = {"webgpu": webgpu.SETUP}

    def __init__(self, device: str = "") -> None:
        super().__init__(device)
        self.on_webgpu = self.device.lower() == "webgpu"
        if self.on_webgpu:
            self.refusals = f"{self.refusals}|{webgpu.REFUSALS}"
            self.runner_fields = self.runner_fields & QUANTISATION_NAMES

    @property
    def provider(self) -> str:
        return CPU_PROVIDER if self.on_default_device else self.device

    def start(self) -> Step:
        return step(webgpu.start_webgpu) if self.on_webgpu else step(start_onnxruntime, provider=self.provider)

    def around(self, call: Step, case: Case, backward: bool, opset: int = OPSET) -> Recipe:
        require(not backward, "no gradient")
        if self.on_webgpu:
            runner = step(webgpu.run_on_webgpu)
        else:
            runner = step(run, provider=self.provider, bfloat16=case.dtype == "bfloat16")
        element_type = element_type_of(case)
        if quantised := quantisation_argument(case):
            builder = step(qdq_model, element_type=element_type, opset=opset_with_qdq(case, opset), **quantised)
        else:
            builder = step(one_node_model, element_type=element_type, opset=opset)
        return Recipe(call, runner, builder)


FRAMEWORK = OnnxRuntime
