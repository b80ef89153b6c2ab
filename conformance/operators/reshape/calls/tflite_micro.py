"""TensorFlow Lite Micro's RESHAPE. It goes by the output's shape in the model, which a converter has worked out."""

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.tflite_micro import TfliteMicro
from conformance.hosts.answers import require
from conformance.operators.reshape.calls.litert import reshape
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO, plain_target
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def recipe(framework: TfliteMicro, case: ReshapeCase, backward: bool) -> Recipe:
    require(not (case.invalid and -1 in case.target), "it takes only static shapes, and infers no extent in them")
    target = plain_target(case)
    output_shape = target if case.invalid else list(case.output_shape)
    return framework.around(step(reshape, second_input=target), case, backward, output_shape)
