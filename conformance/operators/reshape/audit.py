"""A model's reshape as a case."""

from collections.abc import Sequence
from typing import Any, ClassVar

from conformance.cases.inputs import DTYPES
from conformance.models.auditor import Auditor, DescribedNode, FoundNode, IllegalNode, Reading, case_with
from reference.operators.reshape import resolve_target

_TARGET = "target's values"


def _reading(node: FoundNode | DescribedNode, target: Sequence[Any], allow_zero: bool) -> Reading:
    try:
        resolve_target(node.shape, tuple(map(int, target)), allow_zero)
    except ValueError as error:
        raise IllegalNode(str(error)) from None
    return Reading(case_with(op="reshape", dtype=node.dtype, shape=node.shape, target=target, allow_zero=allow_zero))


class ReshapeAuditor(Auditor):
    node_types = ("Reshape",)
    related = "reshape"
    attributes = ("shape", "allowzero")
    dtypes = DTYPES
    described_types: ClassVar = {
        "torch": r"aten\.(reshape|view|view_copy|_unsafe_view)\.default",
        "litert": "RESHAPE",
        "openvino": "Reshape",
    }
    is_routine = True

    def read(self, node: FoundNode) -> Reading:
        target = node.attributes.get("shape") or node.graph.constant(node.proto, 1, _TARGET) or []
        return _reading(node, target, bool(node.attributes.get("allowzero")))

    def read_described(self, node: DescribedNode) -> Reading:
        if node.framework == "torch":
            target = node.constant("shape", _TARGET) or node.constant("size", _TARGET) or []
        else:
            target = node.constant(1, _TARGET) or node.attributes.get("newShape") or []
        # A zero copies the input's extent only where OpenVINO says so.
        return _reading(node, target, allow_zero=0 in target and not node.attributes.get("special_zero"))
