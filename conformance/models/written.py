"""A model that a route's tool wrote: its nodes as text, and the output that it stands for."""

import math
from collections.abc import Iterator
from typing import Any

from conformance.cases.model import Case, input_of
from conformance.errors import InputError
from conformance.hosts.road import Written
from conformance.models.auditor import Auditor, IllegalNode, Meant, Unresolved
from reference.names import channels_first, in_layout

_VALUES_SHOWN = 10  # of a constant
_LARGEST_EVALUATED = 2**17  # elements. ONNX's evaluator gathers them one by one


def lines_of(written: Written) -> list[str]:
    if not written.form:
        return list(written.lines)
    if written.form == "onnx":
        return list(_onnx_lines(written.model))
    return [_line(node["op"], [], node["attributes"]) for node in written.model] or ["no node"]


def _line(operator: str, inputs: list[str], attributes: dict[str, Any]) -> str:
    return f"{operator}({', '.join([*inputs, *(f'{name}={value}' for name, value in attributes.items())])})"


def _onnx_lines(content: bytes) -> Iterator[str]:
    import onnx
    from onnx import numpy_helper

    from conformance.models.formats.onnx_nodes import value_of

    model = onnx.load_from_string(content)
    tensors = {tensor.name: tensor for tensor in model.graph.initializer}
    tensors |= {node.output[0]: node.attribute[0].t for node in model.graph.node if node.op_type == "Constant"}

    def shown(name: str) -> str:
        if name not in tensors:
            return name or "none"
        if not tensors[name].data_type or math.prod(tensors[name].dims) > _VALUES_SHOWN:
            return "a constant"
        return f"[{', '.join(map(str, numpy_helper.to_array(tensors[name]).ravel()))}]"

    yield f"opset {next(entry.version for entry in model.opset_import if entry.domain in ('', 'ai.onnx'))}"
    for node in model.graph.node:
        if node.op_type != "Constant":
            attributes = {one.name: value_of(one) for one in node.attribute if not one.HasField("t")}
            operator = f"{node.domain}.{node.op_type}".removeprefix(".")
            yield _line(operator, list(map(shown, node.input)), attributes)


def _check_onnx(content: bytes) -> None:
    """Its nodes must fit their opset and their inputs' types. Its shapes may differ from ONNX's, at a tie in a size."""
    import onnx

    from conformance.models.formats.onnx_graph import forget_shapes

    model = onnx.load_from_string(content)
    try:
        onnx.checker.check_model(model)
        forget_shapes(model.graph)
        onnx.shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError) as error:
        raise IllegalNode(str(error).strip().partition("\n")[0]) from None


def meant_by(written: Written, case: Case) -> Meant:
    """What a correct runtime would give for the model. Raises `Unresolved` where that cannot be worked out here."""
    if written.form == "onnx":
        _check_onnx(written.model)
    auditor = case.operator.auditor()
    if case.invalid or auditor is None:
        raise Unresolved("it has no output to compare")
    try:
        if written.form == "onnx":
            return _meant_by_onnx(written.model, case, auditor)
        if len(written.model) != 1:
            raise Unresolved("it is not one node")
        meaning = auditor.read_written(written.form, written.model[0], case)
        return _as_case(meaning, meaning.shape, case, auditor)
    except (InputError, NotImplementedError) as error:
        raise Unresolved(str(error)) from None


def _as_case(meaning: Case, input_shape: tuple[int, ...], case: Case, auditor: Auditor) -> Meant:
    if (input_shape, meaning.dtype) != (case.shape, case.dtype):
        raise Unresolved("its node has another input than the case")
    return auditor.on_inputs_of(meaning, case)


def _meant_by_onnx(content: bytes, case: Case, auditor: Auditor) -> Meant:
    """The model's input has its channels first."""
    import onnx

    from conformance.models.formats.onnx_nodes import nodes_of

    folded = onnx.load_from_string(content)
    own_nodes = [node for node in nodes_of(folded) if node.op in auditor.node_types]
    # ONNX's evaluator has faults of its own in the suite's operators, and knows only their newest opset.
    if not own_nodes:
        return _evaluated(content, case)
    if max(len(folded.graph.node), len(own_nodes)) > 1:
        raise Unresolved("it is not one node")
    (node,) = own_nodes
    if node.case is None:
        raise IllegalNode(node.problem) if node.illegal else Unresolved(node.problem)
    return _as_case(node.case, node.whole.input if node.whole else node.case.shape, case, auditor)


def _evaluated(content: bytes, case: Case) -> Meant:
    from onnx.reference import ReferenceEvaluator

    if max(math.prod(case.shape), math.prod(case.output_shape)) > _LARGEST_EVALUATED:
        raise Unresolved("it is too large for ONNX's evaluator")
    x = channels_first(input_of(case), case.layout)
    further = case.operator.further_inputs(case)

    def input_named(name: str) -> Any:
        """Those of a joint export have a number at the end."""
        return further.get(name.rstrip("_0123456789"), x)

    try:
        evaluator = ReferenceEvaluator(content)
        (output,) = evaluator.run(None, {name: input_named(name) for name in evaluator.input_names})
    except Exception as error:  # its errors have no common base
        raise Unresolved(f"ONNX's evaluator raises {type(error).__name__}") from None
    return Meant(in_layout(output, case.layout))
