"""A file that its library reads in a process of its own, and the nodes of the description that comes back."""

import itertools
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from conformance.backends.frameworks.recipe import step
from conformance.backends.frameworks.running import FrameworkElsewhere
from conformance.errors import InputError
from conformance.hosts.answers import BackendFailure, RemoteError
from conformance.models.auditor import (
    Auditor,
    DescribedNode,
    FurtherInput,
    Node,
    Reading,
    Unresolved,
    all_auditors,
    is_related,
    quantised_like,
    unknown_shape,
    unknown_values,
)
from conformance.models.description import Description, Operation, Tensor
from conformance.models.flow import Flow, Link
from conformance.models.formats.base import Model, ModelFile
from conformance.models.inputs import ModelInput, why_too_large_to_run

_LONGEST_REASON = 400  # characters


class Reader(NamedTuple):
    """Its functions run in the framework's process, and take the file's path first."""

    framework: str
    format: str  # in words
    declared_inputs: Callable[[str], list[dict[str, Any]]]  # the fields of each `ModelInput`
    # From those fields as they were settled, and a pattern of the operators whose attributes are wanted, to the
    # fields of the `operations` and the `tensors`.
    # Where it ran the model on zeros, `ran` is true. Where it tried and could not, `not_run` says why.
    describe: Callable[[str, list[dict[str, Any]], str], dict[str, Any]]
    quantises: str = ""  # matches the operators that stand around a float node of a quantised model
    keeps_input_order: bool = True
    runs_code: str = ""  # how opening a file may run code from it
    # The backend that must read this file, where it has operators that the framework alone cannot load.
    companion_for: Callable[[Path], str | None] = lambda path: None


class DescribedFile(ModelFile):
    def __init__(self, path: Path, reader: Reader, host: FrameworkElsewhere) -> None:
        super().__init__(path)
        self.framework, self._reader, self._host = reader.framework, reader, host
        self.keeps_input_order = reader.keeps_input_order
        declared = self._ask(reader.declared_inputs, f"cannot be read as {reader.format}")
        self.inputs = [ModelInput(**fields) for fields in declared]

    def _ask(self, function: Callable[..., Any], otherwise: str, *arguments: Any) -> Any:
        try:
            return self._host.value_of(step(function), str(self.path.absolute()), *arguments)
        except (BackendFailure, RemoteError, NotImplementedError) as error:
            raise InputError(f"{self.path} {otherwise}: {' '.join(str(error).split())[:_LONGEST_REASON]}") from None

    def read(self, inputs: Sequence[ModelInput]) -> Model:
        if too_large := why_too_large_to_run(inputs):
            raise InputError(f"{self.path}: {too_large}")
        plain_inputs = [{**one._asdict(), "shape": one.shape} for one in inputs]
        audited = "|".join(filter(None, (one.described_types.get(self.framework) for one in all_auditors())))
        reply = self._ask(self._reader.describe, "cannot be followed with these inputs", plain_inputs, audited)
        operations = [Operation(**{**fields, "link": Link(**fields["link"])}) for fields in reply["operations"]]
        flow = Flow(inputs, (operation.link for operation in operations if not operation.inside))
        tensors = {name: Tensor(**fields) for name, fields in reply["tensors"].items()}
        if reply.get("ran"):
            tensors = {name: _for_any_data(name, tensor, flow) for name, tensor in tensors.items()}
        nodes = _Nodes(self._reader, Description(operations, tensors), flow, reply.get("not_run", ""))
        return Model(self, inputs, nodes.all(), flow, nodes.unread())


def _for_any_data(name: str, tensor: Tensor, flow: Flow) -> Tensor:
    """Without what a run shows only for the zeros that it was given."""
    shape = None if flow.shape_depends_on(name) else tensor.shape
    return tensor._replace(shape=shape, values=None if flow.values_depend_on(name) else tensor.values)


class _Nodes:
    def __init__(self, reader: Reader, description: Description, flow: Flow, not_run: str) -> None:
        self._framework, self._description, self._flow = reader.framework, description, flow
        self._trouble = not_run and f"{reader.framework} could not run the model ({not_run[:_LONGEST_REASON]})"
        self._is_quantised = bool(reader.quantises) and any(
            re.search(reader.quantises, operation.op) for operation in description.operations
        )
        self._composed = {
            operation.link.outputs[0]: (operation, auditor)
            for auditor in all_auditors()
            for operation in auditor.composed_in(self._framework, description)
        }

    def all(self) -> list[Node]:
        composed, nodes = self._composed, []
        for operation in self._description.operations:
            if auditor := next((one for one in all_auditors() if one.reads(self._framework, operation.op)), None):
                nodes.append(self._node(operation, auditor))
            elif is_related(operation.op):
                nodes.append(Node(operation.name, operation.op, None, "the audit does not read it", read=False))
            nodes += [self._node(*composed[output]) for output in operation.link.outputs if output in composed]
        return nodes

    def unread(self) -> list[str]:
        read = {part for operation, _ in self._composed.values() for part in operation.parts}
        others = [operation for operation in self._description.operations if operation.name not in read]
        pairs = itertools.product(others, all_auditors())
        return sorted({one.op for one, auditor in pairs if auditor.may_be_one(one, self._description)})

    def _further_inputs(self, operation: Operation, auditor: Auditor) -> dict[str, FurtherInput]:
        by_place = dict(zip(auditor.further_inputs, operation.link.inputs[1:], strict=False))
        # torch names its arguments, and lists a tensor that it is given twice only once.
        by_name = {name: operation.attributes[name] for name in auditor.further_inputs if name in operation.attributes}
        further = {}
        for what, name in (by_name or by_place).items():
            tensor = self._description.tensors.get(name, Tensor(""))
            why = unknown_shape(self._flow.shape_depends_on(name), self._trouble, what)
            further[what] = FurtherInput(tensor.dtype, tensor.shape, why)
        return further

    def _reading(self, operation: Operation, auditor: Auditor) -> Reading:
        if operation.inside:
            raise Unresolved(f"it lies inside {operation.inside}, where shapes are not followed")
        tensors, inputs = self._description.tensors, operation.link.inputs
        x = tensors.get(inputs[0]) if inputs else None
        if x is None or x.shape is None:
            raise unknown_shape(self._flow.shape_depends_on(inputs[0]) if inputs else "", self._trouble)
        if x.dtype not in auditor.dtypes:
            raise Unresolved(f"no case of this operator has the type {x.dtype}")

        def constant(place: int | str, what: str) -> list[Any] | None:
            if isinstance(place, str):  # an argument of torch's, whose numbers may be other nodes
                written = operation.attributes.get(place)
                return written and [values_of(one, what)[0] if isinstance(one, str) else one for one in written]
            return values_of(inputs[place], what) if place < len(inputs) and inputs[place] else None

        def values_of(name: str, what: str) -> list[Any]:
            if name not in tensors or (values := tensors[name].values) is None:
                raise unknown_values(what, self._flow.values_depend_on(name), self._trouble)
            return values

        output_shape = self._description.shape_of(operation.link.outputs[0])
        further = self._further_inputs(operation, auditor)
        node = DescribedNode(
            self._framework, operation.op, operation.attributes, x.dtype, x.shape, output_shape, constant, further
        )
        reading = auditor.read_described(node)
        y = tensors.get(operation.link.outputs[0])
        if x.quantisation and y and y.quantisation:
            return reading._replace(case=quantised_like(reading.case, x.dtype, x.quantisation, y.quantisation))
        return reading

    def _node(self, operation: Operation, auditor: Auditor) -> Node:
        node = Node(operation.name, operation.op, None, auditor=auditor, link=operation.link, remark=operation.remark)
        try:
            reading = self._reading(operation, auditor)
        except (Unresolved, ValueError) as problem:
            return node._replace(problem=str(problem))
        return node.with_reading(reading)._replace(
            output_shape=self._description.shape_of(operation.link.outputs[0]),
            in_quantised_model=self._is_quantised,
        )
