"""OpenVINO's GridSample-9."""

from typing import Any

from conformance.backends.frameworks.openvino import OpenVino
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS
MODES = {"nearest": "nearest", "linear": "bilinear", "cubic": "bicubic"}


def grid_sample(t: Any, grid: Any, **attributes: Any) -> Any:
    import openvino.opset11 as ops

    return ops.grid_sample(t, grid, attributes)


def recipe(framework: OpenVino, case: GridSampleCase, backward: bool) -> Recipe:
    require(not framework.variant, "this variant makes linear resizes only")
    require(case.layout == "NCHW", "GridSample-9 takes its channels first")
    require(len(case.shape) == 4, "GridSample-9 needs two spatial axes")
    # Its specification swaps the two values. Its importer hands ONNX's flag on as it is.
    aligned = case.coordinates == "align_corners"
    call = step(grid_sample, mode=MODES[case.mode], padding_mode=case.padding, align_corners=aligned)
    return framework.around(call, case, backward)
