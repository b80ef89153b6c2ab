"""tf.nn.depth_to_space and tf.nn.space_to_depth."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.tensorflow import TensorFlow
from conformance.operators.pixel_shuffle.calls.translating import (
    BLOCK_ORDER_AND_LAYOUT,
    require_block_over_1,
    require_order,
)
from conformance.operators.pixel_shuffle.case import DCR, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT


def shuffle(t: Any, name: str, **arguments: Any) -> Any:
    import tensorflow as tf

    return getattr(tf.nn, name)(t, **arguments)


def recipe(framework: TensorFlow, case: ShuffleCase, backward: bool) -> Recipe:
    require_order(case, DCR)
    require_block_over_1(case)
    return framework.around(step(shuffle, name=case.op, block_size=case.block, data_format=case.layout), case, backward)
