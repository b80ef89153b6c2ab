"""keras.ops.depth_to_space and keras.ops.space_to_depth. Their manual names no order. On TensorFlow it is DCR."""

from typing import Any

from conformance.backends.frameworks.keras import Keras
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.operators.pixel_shuffle.calls.translating import (
    BLOCK_ORDER_AND_LAYOUT,
    require_block_over_1,
    require_order,
)
from conformance.operators.pixel_shuffle.case import DCR, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT
_DATA_FORMATS = {"NCHW": "channels_first", "NHWC": "channels_last"}


def shuffle(t: Any, name: str, **arguments: Any) -> Any:
    import keras

    return getattr(keras.ops, name)(t, **arguments)


def recipe(framework: Keras, case: ShuffleCase, backward: bool) -> Recipe:
    require_order(case, DCR)
    require_block_over_1(case)
    call = step(shuffle, name=case.op, block_size=case.block, data_format=_DATA_FORMATS[case.layout])
    return framework.around(call, case, backward)
