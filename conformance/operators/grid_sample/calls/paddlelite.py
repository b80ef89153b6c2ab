"""Paddle-Lite's grid_sampler, with the attributes that Paddle exports."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.paddlelite import PaddleLite
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.grid_sample.calls.paddle import arguments_of
from conformance.operators.grid_sample.case import OWN_FIELDS, GridSampleCase

CONSUMED = OWN_FIELDS


def grid_sampler(x: np.ndarray, grid: np.ndarray, **attributes: Any) -> Any:
    return "grid_sampler", attributes, {"X": [x], "Grid": [grid]}, ["Output"]


def recipe(framework: PaddleLite, case: GridSampleCase, backward: bool) -> Recipe:
    require(case.dtype == "float32", "its x86 kernels are registered for float32 only")
    require(len(case.shape) == 4 or case.invalid, "its grid_sampler has two spatial axes only")
    has_the_same_extents = case.size == case.shape[2:]
    require(has_the_same_extents or case.invalid, "its grid_sampler checks that the grid has the input's extents")
    return framework.around(step(grid_sampler, **arguments_of(case)), case, backward)
