"""The nodes of an ONNX model that are the suite's operators, as cases."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx
from onnx import helper

from conformance.backends.frameworks.onnxruntime import OPSET, OwnNode
from conformance.cases.fields import Fields
from conformance.cases.model import Case
from conformance.models.auditor import (
    Auditor,
    FoundNode,
    IllegalNode,
    Node,
    Reading,
    Unresolved,
    auditors,
    is_related,
    listed_node_types,
    quantised_like,
)
from conformance.models.flow import Flow
from conformance.models.formats.onnx_flow import link_of, links_of, subgraphs_of
from conformance.models.formats.onnx_graph import ONNX_DOMAINS, Graph, Seen, dtype_name

_NOTHING_SEEN = Seen()


def _schema(node: Any, opset: int) -> Any:
    try:
        schema = onnx.defs.get_schema(node.op_type, opset)
    except onnx.defs.SchemaError:
        raise Unresolved(f"opset {opset} has no {node.op_type}") from None
    if schema.deprecated:
        raise Unresolved(f"opset {opset} no longer has {node.op_type}")
    return schema


def _type_name(element_type: int) -> str:
    return str(onnx.TensorProto.DataType.Name(element_type)).lower()


def _check_inputs(node: Any, graph: Graph) -> None:
    defined = _schema(node, graph.opset).inputs
    operator = f"in opset {graph.opset}, {node.op_type}"
    if len(node.input) > len(defined):
        raise Unresolved(f"{operator} has {len(defined)} inputs, not {len(node.input)}")
    for formal, name in itertools.zip_longest(defined, node.input):
        if not name and formal.option != onnx.defs.OpSchema.FormalParameterOption.Optional:
            raise Unresolved(f"{operator} needs the input {formal.name!r}")
        if name in graph.types:
            type_name = _type_name(graph.types[name].element_type)
            if f"tensor({type_name})" not in formal.types:
                raise Unresolved(f"{operator} does not take {type_name} for the input {formal.name!r}")


def value_of(attribute: Any) -> Any:
    value = helper.get_attribute_value(attribute)
    if isinstance(value, float):
        return float(str(np.float32(value)))  # as its author wrote it
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return value


def _attributes(node: Any, opset: int, auditor: Auditor) -> Fields:
    defined = _schema(node, opset).attributes
    attributes = {}
    for attribute in node.attribute:
        if attribute.name not in defined or attribute.type != defined[attribute.name].type.value:
            raise Unresolved(f"in opset {opset}, {node.op_type} has no attribute {attribute.name!r} of this type")
        if attribute.name not in auditor.attributes:
            raise Unresolved(f"the audit does not read its attribute {attribute.name!r}")
        attributes[attribute.name] = value_of(attribute)
    return attributes


def _operator_name(node: Any) -> str:
    """With its domain, unless that is ONNX's own. An ATen node names torch's operator in an attribute."""
    parts = [] if node.domain in ONNX_DOMAINS else [node.domain]
    parts.append(node.op_type)
    if node.op_type == "ATen":
        parts += [attribute.s.decode(errors="replace") for attribute in node.attribute if attribute.name == "operator"]
    return ".".join(parts)


def _reading(node: Any, graph: Graph, auditor: Auditor) -> Reading:
    element_type, shape = graph.type_of(next(iter(node.input), ""))
    dtype = dtype_name(element_type)
    if not dtype:
        raise Unresolved("its input's type is not known")
    attributes = _attributes(node, graph.opset, auditor)
    _check_inputs(node, graph)
    if dtype not in auditor.dtypes:
        raise Unresolved(f"no case of this operator has the type {_type_name(element_type)}")
    named = zip(auditor.further_inputs, node.input[1:], strict=False)
    further = {name: graph.further_input(tensor, name) for name, tensor in named}
    return auditor.read(FoundNode(node, graph, attributes, dtype, shape, further))


def _copy(node: Any) -> Any:
    """Folding takes nodes out of the graph."""
    return onnx.NodeProto.FromString(node.SerializeToString())


def _walk(graph: Any, inside: str = "") -> Iterator[tuple[Any, str]]:
    """Each related node, and what it lies inside."""
    for node in graph.node:
        if is_related(_operator_name(node).removeprefix(f"{node.domain}.")):
            yield _copy(node), inside
        for subgraph in subgraphs_of(node):
            yield from _walk(subgraph, node.op_type)


def quantisers_around(graph: Any) -> dict[str, tuple[Any, Any]]:
    """By an audited node's output: the DequantizeLinear before it and the QuantizeLinear after, where it has both."""
    before = {node.output[0]: node for node in graph.node if node.op_type == "DequantizeLinear" and node.output}
    after = {node.input[0]: node for node in graph.node if node.op_type == "QuantizeLinear" and node.input}
    return {
        node.output[0]: (_copy(before[node.input[0]]), _copy(after[node.output[0]]))
        for node in graph.node
        if node.op_type in auditors() and before.keys() & set(node.input[:1]) and after.keys() & set(node.output[:1])
    }


def _steps(quantiser: Any, graph: Graph) -> tuple[float, int]:
    scales, zero_points = graph.constant(quantiser, 1, "scales"), graph.constant(quantiser, 2, "zero points")
    if not scales or len(scales) > 1:
        raise Unresolved("it has a scale for each channel")
    return float(scales[0]), int(zero_points[0]) if zero_points else 0


def _quantised(case: Case, before: Any, after: Any, graph: Graph) -> Case | None:
    """What the three nodes mean together, where a case can say that."""
    try:
        stored, stored_after = (graph.type_of(name).element_type for name in (before.input[0], after.output[0]))
        dtype = helper.tensor_dtype_to_np_dtype(stored).name
        quantised = quantised_like(case, dtype, _steps(before, graph), _steps(after, graph))
    except Unresolved:
        return None
    return quantised if stored == stored_after and quantised.input_scale else None


def _by_itself(node: Any, graph: Graph, auditor: Auditor) -> OwnNode:
    """With plain names, so that two nodes which say the same are equal."""
    inputs, constants = ["x", *auditor.further_inputs], {}
    for position, name in enumerate(node.input[len(inputs) :], start=len(inputs)):
        inputs.append(name and f"input_{position}")
        if name:  # one that is not a constant is one that the node ignores, or it would have no case
            constants[inputs[-1]] = graph.constants.get(name, np.zeros(0, np.float32))
    alone = helper.make_node(node.op_type, inputs, ["y"])
    alone.attribute.extend(node.attribute)
    # A runtime refuses an opset that is newer than itself, even where this operator has not changed.
    opset = min(graph.opset, max(_schema(node, graph.opset).since_version, OPSET))
    return OwnNode(alone.SerializeToString(), constants, opset)


def _read_node(proto: Any, inside: str, graph: Graph, quantisers: dict[str, tuple[Any, Any]]) -> Node:
    output = next(iter(proto.output), "")
    operator = _operator_name(proto)
    auditor = auditors().get(operator)
    node = Node(proto.name or output, operator, None, auditor=auditor, link=link_of(proto))
    if auditor is None:
        return node._replace(problem=f"the audit reads only ONNX's {listed_node_types('and')}", read=False)
    if inside:
        return node._replace(problem=f"it lies inside {inside}, where shapes are not followed")
    try:
        reading = _reading(proto, graph, auditor)
    except (Unresolved, ValueError) as problem:
        return node._replace(problem=str(problem), illegal=isinstance(problem, IllegalNode))
    return node.with_reading(reading)._replace(
        own=_by_itself(proto, graph, auditor),
        output_shape=graph.types[output].shape if output in graph.types else None,
        quantised=_quantised(reading.case, *quantisers[output], graph) if output in quantisers else None,
    )


def nodes_of(model: Any, flow: Flow | None = None, seen: Seen = _NOTHING_SEEN) -> list[Node]:
    """Each node that is one of the operators or is related to one, as a case or with the reason why it has none.

    The model is left with its constant parts folded.
    """
    found = list(_walk(model.graph))
    for function in model.functions:  # those that could not be expanded, as they are written for another opset
        found += _walk(function, f"the function {function.name}")
    is_quantised = any(node.op_type == "DequantizeLinear" for node in model.graph.node)
    quantisers = quantisers_around(model.graph)
    graph = Graph(model, flow or Flow((), links_of(model.graph)), seen)
    nodes = (_read_node(node, inside, graph, quantisers) for node, inside in found)
    return [node._replace(in_quantised_model=is_quantised) for node in nodes]
