"""torch.nn.functional.grid_sample."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.torch import Torch
from conformance.hosts.answers import require
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS
KERNELS = "grid_sampler"  # matches the ATen operators that the call ends in
_MODES = {"nearest": "nearest", "linear": "bilinear", "cubic": "bicubic"}


def grid_sample(t: Any, grid: Any, **arguments: Any) -> Any:
    import torch

    return torch.nn.functional.grid_sample(t, grid, **arguments)


def recipe(framework: Torch, case: GridSampleCase, backward: bool) -> Recipe:
    require(case.mode != "cubic" or len(case.shape) == 4, "cubic needs two spatial axes")
    aligned = case.coordinates == "align_corners"
    call = step(grid_sample, mode=_MODES[case.mode], padding_mode=case.padding, align_corners=aligned)
    return framework.around(call, case, backward)
