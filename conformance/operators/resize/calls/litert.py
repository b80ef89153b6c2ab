"""LiteRT's RESIZE_NEAREST_NEIGHBOR and RESIZE_BILINEAR."""

from typing import Any

from conformance.backends.frameworks.litert import LiteRt
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import CHANNELS_LAST, METHOD_AND_SIZING, look_up, size_only
from conformance.operators.resize.case import ResizeCase
from reference.operators.resize import Method

CONSUMED = METHOD_AND_SIZING
PORTED_INPUT = CHANNELS_LAST


def resize_nearest(second_input: list[int], **arguments: Any) -> tuple[int, Any, list[int]]:
    from ai_edge_litert import schema_py_generated as schema

    code, options = schema.BuiltinOperator.RESIZE_NEAREST_NEIGHBOR, schema.ResizeNearestNeighborOptionsT(**arguments)
    return code, options, second_input


def resize_bilinear(second_input: list[int], **arguments: Any) -> tuple[int, Any, list[int]]:
    from ai_edge_litert import schema_py_generated as schema

    code, options = schema.BuiltinOperator.RESIZE_BILINEAR, schema.ResizeBilinearOptionsT(**arguments)
    return code, options, second_input


CALLS: dict[Method, Step] = {
    Method("nearest", "asymmetric", "floor"): step(resize_nearest),
    Method("nearest", "half_pixel", "round_prefer_ceil"): step(resize_nearest, halfPixelCenters=True),
    Method("nearest", "align_corners", "round_prefer_ceil"): step(resize_nearest, alignCorners=True),
    Method("linear", "asymmetric"): step(resize_bilinear),
    Method("linear"): step(resize_bilinear, halfPixelCenters=True),
    Method("linear", "align_corners"): step(resize_bilinear, alignCorners=True),
}


def recipe(framework: LiteRt, case: ResizeCase, backward: bool) -> Recipe:
    function, options = look_up(CALLS, case)
    require(len(case.shape) == 4, "it resizes two spatial axes only")
    size = size_only(case)
    batch, channels = case.shape[:2]
    output_shape = [batch, *(max(m, 1) for m in size), channels]  # an illegal size is for the operator to refuse
    return framework.around(step(function, second_input=size, **options), case, backward, output_shape, on_images=True)
