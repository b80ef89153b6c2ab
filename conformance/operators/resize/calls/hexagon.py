"""ONNX's Resize node, with its channels first: the QNN provider resizes only the axes after the second."""

from conformance.backends.frameworks.hexagon import Hexagon, between_transposes
from conformance.backends.frameworks.recipe import Recipe
from conformance.cases.model import changed
from conformance.operators.resize.calls import onnxruntime
from conformance.operators.resize.case import ResizeCase

CONSUMED = onnxruntime.CONSUMED


def recipe(framework: Hexagon, case: ResizeCase, backward: bool) -> Recipe:
    if case.layout == "NCHW":
        return onnxruntime.recipe(framework, case, backward)
    return between_transposes(onnxruntime.recipe(framework, changed(case, layout="NCHW"), backward))
