"""OpenVINO's IR: an .xml file, with its weights in a .bin file of the same name. OpenVINO infers its shapes."""

import re
from typing import Any

import numpy as np

from conformance.backends.frameworks.openvino import core
from conformance.models.formats.described import Reader

_MOST_VALUES = 16
_LATER_INPUTS_STEER = ("Interpolate", "Reshape", "Broadcast", "StridedSlice", "Slice", "Tile", "Pad", "TopK")
_ALL_INPUTS_STEER = ("NonZero", "NonMaxSuppression", "Unique", "Range", "If", "Loop")


def dtype_of(output: Any) -> str:
    """A narrower type than NumPy has keeps OpenVINO's name."""
    name = output.get_element_type().get_type_name()
    kinds = {"f": "float", "bf": "bfloat", "i": "int", "u": "uint"}
    kind = name.rstrip("0123456789")
    return str(kinds[kind] + name[len(kind) :] if kind in kinds else name.replace("boolean", "bool"))


def input_name(output: Any) -> str:
    return str(output.get_any_name() if output.get_names() else output.get_node().get_friendly_name())


def name_of(output: Any) -> str:
    node = output.get_node()
    is_input = node.get_type_name() == "Parameter"
    return input_name(output) if is_input else f"#{node.get_instance_id()}:{output.get_index()}"


def extents_of(output: Any) -> tuple[Any, ...] | None:
    shape = output.get_partial_shape()
    return tuple(one.get_length() if one.is_static else "?" for one in shape) if shape.rank.is_static else None


def declared_inputs(path: str) -> list[dict[str, Any]]:
    inputs = core().read_model(path).inputs
    return [{"name": input_name(one), "extents": extents_of(one), "dtype": dtype_of(one)} for one in inputs]


def with_inputs(path: str, inputs: list[dict[str, Any]]) -> Any:
    import openvino.opset11 as ops
    from openvino import PartialShape

    model = core().read_model(path)
    shapes = {}
    for place, (one, output) in enumerate(zip(inputs, model.inputs, strict=True)):
        if one["values"] is not None:
            constant = ops.constant(np.reshape(one["values"], one["shape"]).astype(one["dtype"]))
            for reader in output.get_target_inputs():
                reader.replace_source_output(constant.output(0))
        elif one["extents"] != extents_of(output):
            shapes[place] = PartialShape([-1 if isinstance(extent, str) else extent for extent in one["extents"]])
    model.reshape(shapes)
    model.validate_nodes_and_infer_types()
    return model


def steering_inputs(node: Any) -> list[Any]:
    op, inputs = node.get_type_name(), node.input_values()
    return list(inputs if op in _ALL_INPUTS_STEER else inputs[1:] if op in _LATER_INPUTS_STEER else [])


def short_values(model: Any) -> dict[str, list[Any]]:
    """Of the tensors that give a node its shape. They are folded in a copy, where a resize of weights may go too."""
    import openvino as ov
    from openvino import passes

    wanted = {}
    for node in model.get_ordered_ops():
        for output in steering_inputs(node):
            if output.get_partial_shape().is_static and np.prod(list(output.get_shape())) <= _MOST_VALUES:
                wanted[name_of(output)] = output
    if not wanted:
        return {}
    copy = ov.Model(list(wanted.values()), model.get_parameters()).clone()
    for node in copy.get_ordered_ops():
        # A compressed constant is marked as not to be folded.
        for mark in [key for key in node.get_rt_info() if "fold" in key.lower()]:
            del node.get_rt_info()[mark]
    manager = passes.Manager()
    manager.register_pass(passes.ConstantFolding())
    manager.run_passes(copy)

    values = {}
    for name, result in zip(wanted, copy.get_results(), strict=True):
        source = result.input_value(0).get_node()
        if source.get_type_name() == "Constant":
            values[name] = source.get_data().ravel().tolist()
    return values


def bodies_of(node: Any) -> list[Any]:
    if node.get_type_name() == "If":
        return [node.get_function(branch) for branch in (0, 1)]
    return [node.get_function()] if node.get_type_name() in ("Loop", "TensorIterator") else []


def operations_of(model: Any, inside: str, audited: str) -> list[dict[str, Any]]:
    operations = []
    for node in model.get_ordered_ops():
        op = node.get_type_name()
        if op in ("Parameter", "Constant", "Result"):
            continue
        link = {"inputs": list(map(name_of, node.input_values())), "outputs": list(map(name_of, node.outputs()))}
        link |= {"steering": list(map(name_of, steering_inputs(node))), "reads_only_shapes": op == "ShapeOf"}
        # Those of other operators may be of types that Python cannot be given.
        attributes = node.get_attributes() if op in _LATER_INPUTS_STEER or re.fullmatch(audited, op) else {}
        attributes["version"] = node.get_type_info().version_id
        operation = {"name": node.get_friendly_name(), "op": op, "attributes": attributes, "link": link}
        operations.append({**operation, "inside": inside})
        for body in bodies_of(node):
            operations += operations_of(body, op, audited)
    return operations


def describe(path: str, inputs: list[dict[str, Any]], audited: str) -> dict[str, Any]:
    model = with_inputs(path, inputs)
    values = short_values(model)
    tensors = {}
    for node in model.get_ordered_ops():
        for output in node.outputs():
            shape = tuple(output.get_shape()) if output.get_partial_shape().is_static else None
            tensors[name_of(output)] = {
                "dtype": dtype_of(output),
                "shape": shape,
                "values": values.get(name_of(output)),
            }
    return {"operations": operations_of(model, "", audited), "tensors": tensors}


READER = Reader("openvino", "OpenVINO's IR", declared_inputs, describe, quantises="FakeQuantize")
