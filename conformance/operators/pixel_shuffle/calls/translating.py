"""From the meaning of a case to the terms of a framework."""

from conformance.hosts.answers import require
from conformance.operators.pixel_shuffle.case import DEPTH_TO_SPACE, SPACE_TO_DEPTH, ShuffleCase

BLOCK_ORDER_AND_LAYOUT = frozenset(("block", "order", "layout"))
NODE_TYPES = {DEPTH_TO_SPACE: "DepthToSpace", SPACE_TO_DEPTH: "SpaceToDepth"}  # ONNX's


def require_order(case: ShuffleCase, order: str) -> None:
    require(case.order == order, f"it has only the order {order}")


def require_channels_first(case: ShuffleCase) -> None:
    require(case.layout == "NCHW", "it takes only tensors whose channels come first")


def require_block_over_1(case: ShuffleCase) -> None:
    require(case.block != 1, "it asks for a block of at least 2")
