"""TensorFlow Lite Micro's DEPTH_TO_SPACE and SPACE_TO_DEPTH, which take LiteRT's options."""

from conformance.backends.frameworks.recipe import Recipe
from conformance.backends.frameworks.tflite_micro import TfliteMicro
from conformance.operators.pixel_shuffle.calls import litert
from conformance.operators.pixel_shuffle.case import ShuffleCase

CONSUMED = litert.CONSUMED


def recipe(framework: TfliteMicro, case: ShuffleCase, backward: bool) -> Recipe:
    return framework.around(litert.call_for(case), case, backward, litert.declared_output(case), on_images=True)
