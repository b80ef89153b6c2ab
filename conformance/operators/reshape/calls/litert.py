"""LiteRT's RESHAPE."""

from typing import Any

from conformance.backends.frameworks.litert import LiteRt
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO, plain_target
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def reshape(second_input: list[int]) -> tuple[int, Any, list[int]]:
    from ai_edge_litert import schema_py_generated as schema

    code = schema.BuiltinOperator.RESHAPE
    options = schema.ReshapeOptionsT()
    return code, options, second_input


def recipe(framework: LiteRt, case: ReshapeCase, backward: bool) -> Recipe:
    return framework.around(step(reshape, second_input=plain_target(case)), case, backward, list(case.output_shape))
