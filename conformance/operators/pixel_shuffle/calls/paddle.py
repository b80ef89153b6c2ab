"""Paddle's pixel_shuffle and pixel_unshuffle."""

from typing import Any

from conformance.backends.frameworks.paddle import Paddle
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.operators.pixel_shuffle.calls.translating import BLOCK_ORDER_AND_LAYOUT, require_order
from conformance.operators.pixel_shuffle.case import CRD, DEPTH_TO_SPACE, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT


def pixel_shuffle(t: Any, block: int, data_format: str) -> Any:
    import paddle

    return paddle.nn.functional.pixel_shuffle(t, upscale_factor=block, data_format=data_format)


def pixel_unshuffle(t: Any, block: int, data_format: str) -> Any:
    import paddle

    return paddle.nn.functional.pixel_unshuffle(t, downscale_factor=block, data_format=data_format)


def recipe(framework: Paddle, case: ShuffleCase, backward: bool) -> Recipe:
    require_order(case, CRD)
    function = pixel_shuffle if case.op == DEPTH_TO_SPACE else pixel_unshuffle
    return framework.around(step(function, block=case.block, data_format=case.layout), case, backward)
