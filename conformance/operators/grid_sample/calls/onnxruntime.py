"""ONNX's GridSample node."""

from typing import Any

from conformance.backends.frameworks.onnxruntime import ReadsOnnx
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS
FIRST_OPSET, OPSET_OF_ANY_RANK = 16, 20  # the second renames the modes too
_OPSET_OF_BFLOAT16 = 22
_FIRST_MODES = {"nearest": "nearest", "linear": "bilinear", "cubic": "bicubic"}


def grid_sample(**attributes: Any) -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("GridSample", ["x", "grid"], ["y"], **attributes)
    return node, {}


def _opset_of(case: GridSampleCase) -> int:
    """The oldest that can say it, which most runtimes read. ONNX Runtime has a float64 kernel only from 20."""
    if case.dtype == "bfloat16":
        return _OPSET_OF_BFLOAT16
    return OPSET_OF_ANY_RANK if len(case.shape) > 4 or case.dtype == "float64" else FIRST_OPSET


def recipe(framework: ReadsOnnx, case: GridSampleCase, backward: bool) -> Recipe:
    require(not backward, "no gradient")
    require(case.layout == "NCHW", "ONNX GridSample takes its channels first")
    opset = _opset_of(case)
    mode = _FIRST_MODES[case.mode] if opset == FIRST_OPSET else case.mode
    aligned = case.coordinates == "align_corners"
    call = step(grid_sample, mode=mode, padding_mode=case.padding, align_corners=int(aligned))
    return framework.around(call, case, backward, opset)
