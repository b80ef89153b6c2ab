"""TOSA's RESHAPE. It takes every extent written out, as a compiler has them."""

import numpy as np

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.tosa import Tosa
from conformance.backends.frameworks.tosa_operators import evaluate, one_operator_graph
from conformance.hosts.answers import require
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO, plain_target
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def reshape(x: np.ndarray, shape: list[int]) -> np.ndarray:
    graph = one_operator_graph("RESHAPE", [], x, [("SHAPE", shape)], shape, x.dtype)
    return evaluate(graph, x, x.dtype)


def recipe(framework: Tosa, case: ReshapeCase, backward: bool) -> Recipe:
    # It refuses a -1 in a legal target too, so that refusal would show nothing.
    require(not (case.invalid and -1 in case.target), "it infers no extent")
    shape = plain_target(case) if case.invalid else list(case.output_shape)
    return framework.around(step(reshape, shape=shape), case, backward)
