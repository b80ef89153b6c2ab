"""jax.numpy.reshape."""

from typing import Any

from conformance.backends.frameworks.jax import Jax
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO, plain_target
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def reshape(t: Any, shape: list[int]) -> Any:
    import jax

    return jax.numpy.reshape(t, shape)


def recipe(framework: Jax, case: ReshapeCase, backward: bool) -> Recipe:
    return framework.around(step(reshape, shape=plain_target(case)), case, backward)
