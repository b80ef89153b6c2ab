"""ONNX's RoiAlign node, which takes its channels first."""

from conformance.backends.frameworks.hexagon import Hexagon, between_transposes
from conformance.backends.frameworks.recipe import Recipe
from conformance.cases.model import changed
from conformance.operators.roi_align.calls import onnxruntime
from conformance.operators.roi_align.case import RoiAlignCase

CONSUMED = onnxruntime.CONSUMED


def recipe(framework: Hexagon, case: RoiAlignCase, backward: bool) -> Recipe:
    if case.layout == "NCHW":
        return onnxruntime.recipe(framework, case, backward)
    return between_transposes(onnxruntime.recipe(framework, changed(case, layout="NCHW"), backward))
