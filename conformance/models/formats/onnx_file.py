"""An ONNX file. ONNX Runtime runs the part of it that leads to the audited nodes, on zeros, to show their inputs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, inliner, numpy_helper

from conformance.backends.frameworks.recipe import step
from conformance.backends.registry import installed
from conformance.errors import InputError
from conformance.extras import install_command
from conformance.hosts.answers import BackendFailure, CannotStart, RemoteError
from conformance.models.auditor import auditors
from conformance.models.flow import Flow
from conformance.models.formats.base import Limits, Model, ModelFile, own_process
from conformance.models.formats.onnx_flow import links_of
from conformance.models.formats.onnx_graph import (
    MOST_ELEMENTS_KEPT,
    Seen,
    TensorType,
    dtype_name,
    forget_shapes,
    opset_of,
)
from conformance.models.formats.onnx_nodes import nodes_of, quantisers_around
from conformance.models.inputs import UNNAMED, ModelInput, why_too_large_to_run

_OTHER_FORMATS = "a name that ends in .pt2, .tflite or .xml is read as torch's, LiteRT's or OpenVINO's"
_LONGEST_REASON = 300  # characters


def _load(path: Path) -> Any:
    try:
        model = onnx.load_model_from_string(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except Exception:  # protobuf's own
        raise InputError(f"{path} is not an ONNX model; {_OTHER_FORMATS}") from None
    if not model.graph.node:
        raise InputError(f"{path} is not an ONNX model, or has no nodes")
    try:
        return inliner.inline_local_functions(model) if model.functions else model
    except (RuntimeError, onnx.checker.ValidationError) as error:
        raise InputError(f"{path}: the model's functions cannot be expanded: {error}") from None


def _declared(value: Any) -> ModelInput:
    tensor_type = value.type.tensor_type
    extents = tuple(
        dim.dim_value if dim.HasField("dim_value") and dim.dim_value >= 0 else dim.dim_param or UNNAMED
        for dim in tensor_type.shape.dim
    )
    dtype = dtype_name(tensor_type.elem_type)
    return ModelInput(value.name, extents if tensor_type.HasField("shape") else None, dtype)


def _set_input(graph: Any, one: ModelInput) -> None:
    value = next(value for value in graph.input if value.name == one.name)
    if one.values is None:
        element_type = value.type.tensor_type.elem_type
        extents = [None if extent == UNNAMED else extent for extent in one.extents or ()]
        value.type.CopyFrom(helper.make_tensor_type_proto(element_type, extents))
    else:
        array = np.reshape(one.values, one.shape or ()).astype(one.dtype)
        graph.initializer.append(numpy_helper.from_array(array, one.name))
        graph.input.remove(value)


def _part_for(model: Any, tensors: Sequence[str], flow: Flow) -> bytes:
    """The model that computes these, and nothing else."""
    needed = flow.upstream(tensors)
    part = helper.make_graph(
        [node for node in model.graph.node if needed.intersection(filter(None, node.output))],
        "part",
        [value for value in model.graph.input if value.name in needed],
        [onnx.ValueInfoProto(name=name) for name in tensors],
        [tensor for tensor in model.graph.initializer if tensor.name in needed],
    )
    versions = {"ir_version": model.ir_version, "opset_imports": model.opset_import}
    content: bytes = helper.make_model(part, functions=model.functions, **versions).SerializeToString()
    return content


def run_on_zeros(model: bytes, folder: str, inputs: dict[str, Any], most_kept: int) -> dict[str, Any]:
    """This runs in ONNX Runtime's process. For each output: its type, its shape, and its values if they are few."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    options.add_session_config_entry("session.model_external_initializers_file_folder_path", folder)
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    zeros = {one.name: np.zeros(*inputs[one.name]) for one in session.get_inputs()}
    feeds = {name: onnxruntime.OrtValue.ortvalue_from_numpy(array) for name, array in zeros.items()}
    seen = {}
    for output, value in zip(session.get_outputs(), session.run_with_ort_values(None, feeds), strict=True):
        is_kept = np.prod(value.shape()) <= most_kept and value.data_type() != "tensor(bfloat16)"
        is_kept = is_kept and value.data_type() != "tensor(string)"
        seen[output.name] = value.element_type(), tuple(value.shape()), value.numpy() if is_kept else None
    return seen


class OnnxFile(ModelFile):
    framework = "onnxruntime"

    def __init__(self, path: Path, limits: Limits) -> None:
        super().__init__(path)
        self._model, self._limits = _load(path), limits
        self.opset = opset_of(self._model)
        weights = {tensor.name for tensor in self._model.graph.initializer}
        self.inputs = [_declared(value) for value in self._model.graph.input if value.name not in weights]

    def read(self, inputs: Sequence[ModelInput]) -> Model:
        graph = self._model.graph
        for one in set(inputs) - set(self.inputs):
            _set_input(graph, one)
            forget_shapes(graph)  # those that the exporter recorded may be for another input
        flow = Flow(inputs, links_of(graph))
        return Model(self, inputs, nodes_of(self._model, flow, self._run(inputs, flow)), flow)

    def _wanted(self, flow: Flow) -> list[str]:
        """The tensors at the audited nodes that the graph computes, and whose shapes hold for any data."""
        graph = self._model.graph
        audited = [node for node in graph.node if node.op_type in auditors()]
        quantisers = [one for pair in quantisers_around(graph).values() for one in pair]
        at_the_nodes = {name for node in (*audited, *quantisers) for name in (*node.input, *node.output)}
        computed = [name for node in graph.node for name in node.output if name and name in at_the_nodes]
        return [name for name in computed if not flow.shape_depends_on(name)]

    def _run(self, inputs: Sequence[ModelInput], flow: Flow) -> Seen:
        wanted = self._wanted(flow)
        if not wanted:
            return Seen()
        if not installed(self.framework):
            return Seen(
                trouble=f"ONNX Runtime, which follows more, is not installed: {install_command(self.framework)}"
            )
        if too_large := why_too_large_to_run(inputs):
            return Seen(trouble=f"the model was not run, as {too_large}")

        # What is open decides none of the wanted shapes.
        zeros = {one.name: ([1 if isinstance(n, str) else n for n in one.extents or ()], one.dtype) for one in inputs}
        arguments = _part_for(self._model, wanted, flow), str(self.path.absolute().parent), zeros, MOST_ELEMENTS_KEPT
        try:
            with own_process(self.framework, self._limits) as host:
                seen = host.value_of(step(run_on_zeros), *arguments)
        except (CannotStart, BackendFailure, RemoteError, NotImplementedError) as error:
            return Seen(
                trouble=f"ONNX Runtime could not run the model ({' '.join(str(error).split())[:_LONGEST_REASON]})"
            )
        types = {name: TensorType(element_type, shape) for name, (element_type, shape, _) in seen.items()}
        kept = {name: array for name, (_, _, array) in seen.items() if array is not None}
        return Seen(types, {name: array for name, array in kept.items() if not flow.values_depend_on(name)})
