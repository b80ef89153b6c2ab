"""ONNX Runtime with symbolic shapes, and with sizes and scales that arrive at run time."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import numpy as np

from conformance.backends.frameworks.onnxruntime import OPSET, element_type_of, one_node_model, output_of
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.routes.onnxruntime_base import OnnxRuntimeRoute, session_on
from conformance.cases.model import Case, changed
from conformance.hosts.answers import require
from reference.names import shape_in_layout


def symbolic_model(
    call: Callable[[], Any], inputs: dict[str, np.ndarray], element_type: str, opset: int
) -> tuple[bytes, dict[str, np.ndarray]]:
    """A model that holds no extent, and the constants that have become its inputs."""
    import onnx
    from onnx import helper, numpy_helper

    model = onnx.load_from_string(one_node_model(call, inputs, element_type, opset))
    for given in model.graph.input:
        for axis, extent in enumerate(given.type.tensor_type.shape.dim):
            extent.dim_param = f"{given.name}_{axis}"
    constants = {}
    while model.graph.initializer:
        tensor = model.graph.initializer.pop()
        constants[tensor.name] = numpy_helper.to_array(tensor)
        model.graph.input.append(helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims))
    return model.SerializeToString(), constants


def dynamic_model(
    call: Callable[..., Any], inputs: dict[str, np.ndarray], earlier: dict[str, Any] | None, **options: Any
) -> dict[str, Any]:
    """`earlier` has the shapes and the call's arguments of another case, which the session is to run first."""
    model, constants = symbolic_model(call, inputs, **options)
    if earlier is None:
        return {"model": model, "constants": constants, "earlier": None}
    earlier_inputs = {"x": np.ones(earlier["shape"], inputs["x"].dtype)}
    for name, shape in earlier["further_shapes"].items():
        earlier_inputs[name] = np.zeros(shape, inputs[name].dtype)  # which is legal for an index too
    same_model, earlier_constants = symbolic_model(partial(call, **earlier["arguments"]), earlier_inputs, **options)
    if same_model != model:
        raise NotImplementedError("the node holds its sizes or scales in an attribute, so they cannot be inputs")
    return {"model": model, "constants": constants, "earlier": {**earlier_inputs, **earlier_constants}}


@lru_cache(maxsize=256)
def shared_session(model: bytes, provider: str, int64: bool) -> Any:
    session = session_on(model, provider, int64)
    if any(isinstance(extent, int) for extent in session.get_inputs()[0].shape):
        raise NotImplementedError("the session has a fixed extent")
    return session


def run_dynamic(built: dict[str, Any], inputs: dict[str, np.ndarray], provider: str, bfloat16: bool) -> Any:
    session = shared_session(built["model"], provider, inputs["x"].dtype == np.int64)
    earlier = built["earlier"]
    # So that a case which is run alone also meets whatever a session keeps from one call to the next.
    if earlier:
        with suppress(Exception):  # a failure of that call is not this case's
            output_of(session, earlier, earlier["x"] if bfloat16 else None)
    return output_of(session, {**inputs, **built["constants"]}, inputs["x"] if bfloat16 else None)


def describe_dynamic(built: dict[str, Any], _inputs: dict[str, np.ndarray]) -> dict[str, Any]:
    return {"form": "onnx", "model": built["model"]}


class OnnxRuntimeDynamic(OnnxRuntimeRoute):
    route = "dynamic"
    tool = "a change to symbolic shapes"

    def recipe(self, case: Case, backward: bool) -> Recipe:
        recipe = super().recipe(case, backward)
        assert recipe.builder is not None
        earlier = None if case.invalid else self._earlier_call(case, recipe.call)
        return recipe._replace(builder=step(dynamic_model, **{**recipe.builder.arguments, "earlier": earlier}))

    def _earlier_call(self, case: Case, call: Step) -> dict[str, Any]:
        for changes in case.operator.at_other_extents(case):
            other = changed(case, **changes)
            try:
                other_call = super().recipe(other, backward=False).call
            except NotImplementedError:
                continue
            if other_call.function is call.function and other_call.arguments.keys() == call.arguments.keys():
                differing = {
                    name: value for name, value in other_call.arguments.items() if value != call.arguments[name]
                }
                further_shapes = {name: array.shape for name, array in other.operator.further_inputs(other).items()}
                shape = shape_in_layout(other.shape, other.layout)
                return {"shape": shape, "further_shapes": further_shapes, "arguments": differing}
        raise NotImplementedError("no call at other extents has the same node")

    def around(self, call: Step, case: Case, backward: bool, opset: int = OPSET) -> Recipe:
        require(not backward, "no gradient")
        builder = step(dynamic_model, element_type=element_type_of(case), opset=opset, earlier=None)
        return Recipe(call, step(run_dynamic, **self.runner_arguments(case)), builder, step(describe_dynamic))
