"""OpenVINO's Reshape."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.openvino import OpenVino
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def reshape(t: Any, shape: list[int], special_zero: bool) -> Any:
    import openvino.opset11 as ops

    return ops.reshape(t, np.array(shape, np.int64), special_zero=special_zero)


def recipe(framework: OpenVino, case: ReshapeCase, backward: bool) -> Recipe:
    require(not framework.variant, "this variant makes linear resizes only")
    return framework.around(step(reshape, shape=list(case.target), special_zero=not case.allow_zero), case, backward)
