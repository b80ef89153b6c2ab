"""TensorFlow Lite Micro's RESIZE_NEAREST_NEIGHBOR and RESIZE_BILINEAR, which take LiteRT's options."""

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.tflite_micro import TfliteMicro
from conformance.hosts.answers import require
from conformance.operators.resize.calls.litert import CALLS
from conformance.operators.resize.calls.translating import METHOD_AND_SIZING, look_up, size_only
from conformance.operators.resize.case import ResizeCase

CONSUMED = METHOD_AND_SIZING


def recipe(framework: TfliteMicro, case: ResizeCase, backward: bool) -> Recipe:
    function, options = look_up(CALLS, case)
    require(len(case.shape) == 4, "it resizes two spatial axes only")
    size = size_only(case)
    batch, channels = case.shape[:2]
    call = step(function, second_input=size, **options)
    return framework.around(call, case, backward, [batch, *size, channels], on_images=True)
