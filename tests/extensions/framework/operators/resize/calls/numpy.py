"""Nearest by indexing. Its ratio is float16, so that the toy has a fault to find."""

from typing import Any

import numpy as np
from conformance.backends.frameworks.numpy import NumPy

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.resize.calls.translating import METHOD_AND_SIZING, look_up, size_only, spatial_axes
from conformance.operators.resize.case import ResizeCase
from reference.operators.resize import Method

CONSUMED = METHOD_AND_SIZING


def nearest(t: Any, size: list[int], axes: list[int]) -> Any:
    for position, axis in enumerate(axes):
        ratio = float(np.float16(t.shape[axis] / size[position]))
        t = t.take((np.arange(size[position]) * ratio).astype(int), axis, mode="clip")
    return t


CALLS = {Method("nearest", "asymmetric", "floor"): nearest}


def recipe(framework: NumPy, case: ResizeCase, backward: bool) -> Recipe:
    require(not case.invalid, "it checks no argument")
    call = step(look_up(CALLS, case), size=size_only(case), axes=list(spatial_axes(case)))
    return framework.around(call, backward)
