"""ONNX's Reshape node."""

from conformance.backends.frameworks.hexagon import DROPS_COPIES, Hexagon
from conformance.backends.frameworks.recipe import Recipe
from conformance.hosts.answers import require
from conformance.operators.reshape.calls import onnxruntime
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = onnxruntime.CONSUMED


def recipe(framework: Hexagon, case: ReshapeCase, backward: bool) -> Recipe:
    require(case.invalid or case.output_shape != case.shape, DROPS_COPIES)
    return onnxruntime.recipe(framework, case, backward)
