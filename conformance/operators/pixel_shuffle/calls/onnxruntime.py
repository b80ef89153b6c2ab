"""ONNX's DepthToSpace and SpaceToDepth nodes."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.onnxruntime import OPSET, ReadsOnnx
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.cases.model import Case
from conformance.operators.pixel_shuffle.calls.translating import (
    BLOCK_ORDER_AND_LAYOUT,
    NODE_TYPES,
    require_channels_first,
)
from conformance.operators.pixel_shuffle.case import DCR, DEPTH_TO_SPACE, SPACE_TO_DEPTH, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT
_FIRST_OPSET_WITH_MODE = {DEPTH_TO_SPACE: 11, SPACE_TO_DEPTH: 28}


def shuffle(node_type: str, **attributes: Any) -> tuple[Any, dict[str, np.ndarray]]:
    from onnx import helper

    node = helper.make_node(node_type, ["x"], ["y"], **attributes)
    return node, {}


def first_opset(case: Case) -> int:
    """That can say the case's order."""
    return 1 if case.order == DCR else _FIRST_OPSET_WITH_MODE[case.op]


def recipe(framework: ReadsOnnx, case: ShuffleCase, backward: bool) -> Recipe:
    require_channels_first(case)
    mode = {} if case.order == DCR else {"mode": case.order}
    call = step(shuffle, node_type=NODE_TYPES[case.op], blocksize=case.block, **mode)
    return framework.around(call, case, backward, max(OPSET, first_opset(case)))
