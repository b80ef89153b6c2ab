"""A model's shuffle as a case."""

import re
from collections.abc import Mapping
from math import prod
from typing import Any, ClassVar

from conformance.cases.inputs import DTYPES
from conformance.cases.model import Case
from conformance.models.auditor import Auditor, DescribedNode, FoundNode, IllegalNode, Reading, Unresolved, case_with
from conformance.models.description import Description, Operation
from conformance.operators.pixel_shuffle.calls.openvino import MODES
from conformance.operators.pixel_shuffle.calls.translating import NODE_TYPES
from conformance.operators.pixel_shuffle.case import CRD, DCR, DEPTH_TO_SPACE, OUTPUT_SHAPE, RANK, SPACE_TO_DEPTH
from conformance.operators.pixel_shuffle.meanings import ShuffleMeanings
from reference.names import shape_in_layout
from reference.operators.pixel_shuffle import ORDERS

_ORDER_OF_MODE = {mode: order for order, mode in MODES.items()}
_AXES_OF_AN_IMAGE = 3
_TRANSPOSES = re.compile(r"aten\.permute(_copy)?\.default|transpose", re.IGNORECASE)
_AXES_WHEN_DECOMPOSED = 6


def _block_in(attributes: Mapping[str, Any], name: str) -> int:
    """A route describes it as text. In a program of torch's it may be the name of another node."""
    try:
        return int(attributes[name])
    except (KeyError, TypeError, ValueError):
        raise Unresolved(f"its {name} is not given as a number") from None


class _ShuffleAuditor(Auditor):
    op: str
    torch_argument: str  # the block's name
    attributes = ("blocksize", "mode")
    dtypes = DTYPES

    def _case(self, shape: tuple[int, ...], dtype: str, block: int, order: str, layout: str = "NCHW") -> Case:
        try:
            OUTPUT_SHAPE[self.op](shape, block)
        except ValueError as error:
            raise IllegalNode(str(error)) from None
        return case_with(op=self.op, shape=shape, dtype=dtype, block=block, order=order, layout=layout)

    def _case_in(self, framework: str, attributes: Mapping[str, Any], shape: tuple[int, ...], dtype: str) -> Case:
        """The shape is in memory order."""
        if framework == "torch":  # all axes before the last three count images
            leading, image = shape[:-_AXES_OF_AN_IMAGE], shape[-_AXES_OF_AN_IMAGE:]
            return self._case((prod(leading), *image), dtype, _block_in(attributes, self.torch_argument), CRD)
        if len(shape) != RANK:
            raise Unresolved(f"its input has {len(shape)} axes, and a case has {RANK}")
        if framework == "litert":
            images, height, width, channels = shape
            return self._case((images, channels, height, width), dtype, _block_in(attributes, "blockSize"), DCR, "NHWC")
        block, mode = _block_in(attributes, "block_size"), str(attributes.get("mode")).lower()
        if mode not in _ORDER_OF_MODE:
            raise Unresolved(f"no case has its mode, {mode}")
        return self._case(shape, dtype, block, _ORDER_OF_MODE[mode])

    def may_be_one(self, operation: Operation, description: Description) -> bool:
        """Decomposed, it is a transpose of six axes between two reshapes. Two of them have the block's extent."""
        if not _TRANSPOSES.fullmatch(operation.op):
            return False
        shape = description.shape_of(operation.link.outputs[0]) or ()
        return len(shape) == _AXES_WHEN_DECOMPOSED and any(shape.count(extent) > 1 for extent in shape if extent > 1)

    def read(self, node: FoundNode) -> Reading:
        order = node.attributes.get("mode", DCR)
        if order not in ORDERS:
            raise IllegalNode(f"its mode is {order!r}, and neither {' nor '.join(ORDERS)}")
        if "blocksize" not in node.attributes:
            raise IllegalNode("it has no blocksize")
        return Reading(self._case(node.shape, node.dtype, node.attributes["blocksize"], order))

    def read_described(self, node: DescribedNode) -> Reading:
        return Reading(self._case_in(node.framework, node.attributes, node.shape, node.dtype))

    def read_written(self, form: str, node: Mapping[str, Any], case: Case) -> Case:
        if not self.reads(form, node["op"]):
            raise Unresolved(f"{node['op']} is no {self.op}")
        return self._case_in(form, node["attributes"], shape_in_layout(case.shape, case.layout), case.dtype)


class DepthToSpaceAuditor(_ShuffleAuditor):
    op = DEPTH_TO_SPACE
    node_types = (NODE_TYPES[op],)
    related = "depthtospace|pixelshuffle"
    described_types: ClassVar = {
        "torch": r"aten\.pixel_shuffle\.default",
        "litert": "DEPTH_TO_SPACE",
        "openvino": "DepthToSpace",
    }
    torch_argument = "upscale_factor"
    meanings = ShuffleMeanings()


class SpaceToDepthAuditor(_ShuffleAuditor):
    op = SPACE_TO_DEPTH
    node_types = (NODE_TYPES[op],)
    related = "spacetodepth|pixelunshuffle"
    described_types: ClassVar = {
        "torch": r"aten\.pixel_unshuffle\.default",
        "litert": "SPACE_TO_DEPTH",
        "openvino": "SpaceToDepth",
    }
    torch_argument = "downscale_factor"
    meanings = ShuffleMeanings()  # of its own, since only nodes that share one are paired


AUDITORS = {auditor.op: auditor for auditor in (DepthToSpaceAuditor(), SpaceToDepthAuditor())}
