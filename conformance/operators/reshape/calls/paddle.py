"""paddle.reshape."""

from typing import Any

from conformance.backends.frameworks.paddle import Paddle
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO


def reshape(t: Any, shape: list[int]) -> Any:
    import paddle

    return paddle.reshape(t, shape=shape)


def reshape_by_tensor(t: Any, shape: list[int]) -> Any:
    import paddle

    return paddle.reshape(t, shape=paddle.to_tensor(shape))


def reshape_by_tensors(t: Any, shape: list[int]) -> Any:
    import paddle

    return paddle.reshape(t, shape=[paddle.to_tensor(extent) for extent in shape])


def recipe(framework: Paddle, case: ReshapeCase, backward: bool) -> Recipe:
    require(not case.allow_zero or 0 not in case.target, "0 always copies an extent")
    if case.shape_tensor:
        function = reshape_by_tensors
    elif case.shape_input:
        function = reshape_by_tensor
    else:
        function = reshape
    return framework.around(step(function, shape=list(case.target)), case, backward)
