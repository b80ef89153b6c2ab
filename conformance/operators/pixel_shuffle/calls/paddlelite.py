"""Paddle-Lite's pixel_shuffle. Its wheel has no pixel_unshuffle."""

from typing import Any

import numpy as np

from conformance.backends.frameworks.paddlelite import PaddleLite
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.pixel_shuffle.calls.translating import (
    BLOCK_ORDER_AND_LAYOUT,
    require_channels_first,
    require_order,
)
from conformance.operators.pixel_shuffle.case import CRD, DEPTH_TO_SPACE, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT


def pixel_shuffle(x: np.ndarray, block: int) -> Any:
    return "pixel_shuffle", {"upscale_factor": block}, {"X": [x]}, ["Out"]


def recipe(framework: PaddleLite, case: ShuffleCase, backward: bool) -> Recipe:
    require(case.op == DEPTH_TO_SPACE, f"no {case.op}")
    require_order(case, CRD)
    require_channels_first(case)
    require(case.dtype == "float32", "its kernel is registered for float32 only")
    return framework.around(step(pixel_shuffle, block=case.block), case, backward, kernel_target="Host")
