"""ONNX's DepthToSpace and SpaceToDepth nodes. A channels-last case has them between two transposes."""

from conformance.backends.frameworks.hexagon import DROPS_COPIES, Hexagon, between_transposes
from conformance.backends.frameworks.recipe import Recipe
from conformance.cases.model import changed
from conformance.hosts.answers import require
from conformance.operators.pixel_shuffle.calls import onnxruntime
from conformance.operators.pixel_shuffle.case import ShuffleCase

CONSUMED = onnxruntime.CONSUMED


def recipe(framework: Hexagon, case: ShuffleCase, backward: bool) -> Recipe:
    require(case.block != 1, DROPS_COPIES)
    if case.layout == "NCHW":
        return onnxruntime.recipe(framework, case, backward)
    return between_transposes(onnxruntime.recipe(framework, changed(case, layout="NCHW"), backward))
