"""LiteRT's DEPTH_TO_SPACE and SPACE_TO_DEPTH."""

from typing import Any

from conformance.backends.frameworks.litert import LiteRt
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.mending import nearest_legal
from conformance.hosts.answers import require
from conformance.operators.pixel_shuffle.calls.translating import BLOCK_ORDER_AND_LAYOUT, require_order
from conformance.operators.pixel_shuffle.case import DCR, DEPTH_TO_SPACE, ShuffleCase
from reference.names import shape_in_layout

CONSUMED = BLOCK_ORDER_AND_LAYOUT
# The CPU kernel's check of the type refuses these before the GPU is asked, and gives its reason only in the log.
_TYPES_KEPT_FROM_THE_GPU = ("float16", "float64", "bool")


def depth_to_space(block: int) -> tuple[int, Any, None]:
    from ai_edge_litert import schema_py_generated as schema

    code, options = schema.BuiltinOperator.DEPTH_TO_SPACE, schema.DepthToSpaceOptionsT(blockSize=block)
    return code, options, None


def space_to_depth(block: int) -> tuple[int, Any, None]:
    from ai_edge_litert import schema_py_generated as schema

    code, options = schema.BuiltinOperator.SPACE_TO_DEPTH, schema.SpaceToDepthOptionsT(blockSize=block)
    return code, options, None


def call_for(case: ShuffleCase) -> Step:
    require_order(case, DCR)
    return step(depth_to_space if case.op == DEPTH_TO_SPACE else space_to_depth, block=case.block)


def declared_output(case: ShuffleCase) -> list[int]:
    """A model gives its output a shape. An illegal call has none, so it gets that of the nearest legal one."""
    legal = nearest_legal(case) if case.invalid else case
    return list(shape_in_layout(legal.output_shape, "NHWC"))


def recipe(framework: LiteRt, case: ShuffleCase, backward: bool) -> Recipe:
    require(not (framework.on_gpu and case.dtype in _TYPES_KEPT_FROM_THE_GPU), f"the operator takes no {case.dtype}")
    return framework.around(call_for(case), case, backward, declared_output(case), on_images=True)
