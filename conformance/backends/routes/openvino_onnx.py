"""ONNX's node, read by OpenVINO's importer."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.onnxruntime import OPSET, ReadsOnnx, element_type_of, one_node_model
from conformance.backends.frameworks.openvino import OpenVino, core, infer
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.routes.base import Route, StopOnRoute
from conformance.cases.model import Case
from conformance.hosts.road import Origin


def run_imported(model: bytes, inputs: dict[str, np.ndarray], device: str, bfloat16: bool) -> Any:
    x, *further = inputs.values()
    return infer(core().read_model(model), x, device, bfloat16, further)


def describe_imported(model: bytes, _inputs: dict[str, np.ndarray]) -> dict[str, Any]:
    """The nodes between the input and the output, without those that only prepare a constant."""
    nodes: list[dict[str, Any]] = []
    node = core().read_model(model).get_results()[0].input_value(0).get_node()
    while node.get_input_size():
        shape = node.get_output_partial_shape(0)
        description = {
            "op": node.get_type_name(),
            "attributes": {name: str(value) for name, value in node.get_attributes().items()},
            "output_shape": list(shape.to_shape()) if shape.is_static else None,
        }
        nodes.insert(0, description)
        node = node.input_value(0).get_node()
    return {"form": "openvino", "model": nodes}


class OpenVinoOnnx(Route, ReadsOnnx, OpenVino):
    route = "onnx"
    tool = "OpenVINO's ONNX importer"
    refusals = (
        r"\w+ - this type of [\w ]+ is not supported|only supports resize on spatial dimensions"
        r"|\w+ is only supported for 4D input tensors"
        f"|{OpenVino.refusals}"
    )
    variants = ()  # the importer picks the mode

    def stops(self) -> list[StopOnRoute]:
        return [self.stop_without_route(Origin.RUNTIME, OpenVino)]

    def around(self, call: Step, case: Case, backward: bool, opset: int = OPSET) -> Recipe:
        runner = step(run_imported, **OpenVino.around(self, call, case, backward).runner.arguments)
        builder = step(one_node_model, element_type=element_type_of(case), opset=opset)
        return Recipe(call, runner, builder, step(describe_imported))
