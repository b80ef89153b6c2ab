"""torch.reshape."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.torch import Torch
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO, plain_target
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def reshape(t: Any, shape: list[int]) -> Any:
    import torch

    return torch.reshape(t, shape=shape)


def recipe(framework: Torch, case: ReshapeCase, backward: bool) -> Recipe:
    return framework.around(step(reshape, shape=plain_target(case)), case, backward)
