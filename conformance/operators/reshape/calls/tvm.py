"""TVM's relax.op.reshape."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.tvm import Tvm
from conformance.hosts.answers import require
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def reshape(t: Any, shape: list[int]) -> Any:
    from tvm import relax

    return relax.op.reshape(t, shape)


def recipe(framework: Tvm, case: ReshapeCase, backward: bool) -> Recipe:
    require(not case.allow_zero or 0 not in case.target, "0 always copies an extent")
    return framework.around(step(reshape, shape=list(case.target)), case, backward)
