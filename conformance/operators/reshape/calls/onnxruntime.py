"""ONNX's Reshape node."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.onnxruntime import OnnxRuntime
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def reshape(shape: list[int], allowzero: int) -> tuple[Any, dict[str, np.ndarray]]:
    from onnx import helper

    node = helper.make_node("Reshape", ["x", "shape"], ["y"], allowzero=allowzero)
    constants = {"shape": np.array(shape, np.int64)}
    return node, constants


def recipe(framework: OnnxRuntime, case: ReshapeCase, backward: bool) -> Recipe:
    return framework.around(step(reshape, shape=list(case.target), allowzero=int(case.allow_zero)), case, backward)
