"""ONNX's GridSample node, which takes its channels first."""

from conformance.backends.frameworks.hexagon import Hexagon, between_transposes
from conformance.backends.frameworks.recipe import Recipe
from conformance.cases.model import changed
from conformance.operators.grid_sample.calls import onnxruntime
from conformance.operators.grid_sample.case import GridSampleCase

CONSUMED = onnxruntime.CONSUMED


def recipe(framework: Hexagon, case: GridSampleCase, backward: bool) -> Recipe:
    if case.layout == "NCHW":
        return onnxruntime.recipe(framework, case, backward)
    return between_transposes(onnxruntime.recipe(framework, changed(case, layout="NCHW"), backward))
