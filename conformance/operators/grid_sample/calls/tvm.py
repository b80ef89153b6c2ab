"""TVM's grid_sample in Relax."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.tvm import Tvm
from conformance.hosts.answers import require
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS
_METHODS = {"nearest": "nearest", "linear": "bilinear", "cubic": "bicubic"}


def grid_sample(t: Any, grid: Any, grid_axes: list[int], **attributes: Any) -> Any:
    from tvm import relax

    return relax.op.image.grid_sample(t, relax.op.permute_dims(grid, grid_axes), **attributes)


def recipe(framework: Tvm, case: GridSampleCase, backward: bool) -> Recipe:
    require(not backward, "no gradient")
    require(case.layout == "NCHW", "it takes only channels first")
    is_planar = len(case.shape) == 4
    require(case.mode != "cubic" or is_planar, "cubic needs two spatial axes")
    # The grid has x and y on its second axis, as TOPI's docstring and the ONNX importer have it. Relax's docstring
    # puts them last, but then the result has another shape than it says.
    last = len(case.size) + 1
    call = step(
        grid_sample,
        grid_axes=[0, last, *range(1, last)],
        method=_METHODS[case.mode],
        layout="NCHW" if is_planar else "NCDHW",
        padding_mode=case.padding,
        align_corners=case.coordinates == "align_corners",
    )
    return framework.around(call, case, backward)
