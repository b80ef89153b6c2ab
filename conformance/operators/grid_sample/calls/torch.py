"""torch.nn.functional.grid_sample."""

import math
from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.torch import Torch
from conformance.cases.inputs import to_type
from conformance.hosts.answers import require
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase
from reference.names import HALVES

CONSUMED = OWN_FIELDS
KERNELS = "grid_sampler"  # matches the ATen operators that the call ends in
_MODES = {"nearest": "nearest", "linear": "bilinear", "cubic": "bicubic"}
_PIXELS_IN_INT16 = 2**15


def grid_sample(t: Any, grid: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.grid_sample(t, grid, **arguments)


def _may_write_outside(case: GridSampleCase) -> bool:
    """The kernel for two axes holds its offsets and its last index in as few bits as the data has."""
    if case.dtype not in HALVES or len(case.shape) != 4 or case.gradient_of != "x":
        return False
    extents = case.shape[2:]
    last_index_rounds_up = any(float(to_type(n - 1.0, case.dtype)) >= n for n in extents)
    return math.prod(extents) > _PIXELS_IN_INT16 or (last_index_rounds_up and case.padding != "zeros")


def recipe(framework: Torch, case: GridSampleCase, backward: bool) -> Recipe:
    require(case.mode != "cubic" or len(case.shape) == 4, "cubic needs two spatial axes")
    aligned = case.coordinates == "align_corners"
    call = step(grid_sample, mode=_MODES[case.mode], padding_mode=case.padding, align_corners=aligned)
    return framework.around(call, case, backward)._replace(damages_heap=backward and _may_write_outside(case))
