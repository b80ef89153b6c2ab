"""torch's pixel_shuffle and pixel_unshuffle."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.torch import Torch
from conformance.operators.pixel_shuffle.calls.translating import BLOCK_ORDER_AND_LAYOUT, require_order
from conformance.operators.pixel_shuffle.case import CRD, DEPTH_TO_SPACE, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT
KERNELS = "pixel_(un)?shuffle"


def pixel_shuffle(t: Any, block: int) -> Any:
    import torch

    return torch.nn.functional.pixel_shuffle(t, upscale_factor=block)


def pixel_unshuffle(t: Any, block: int) -> Any:
    import torch

    return torch.nn.functional.pixel_unshuffle(t, downscale_factor=block)


def recipe(framework: Torch, case: ShuffleCase, backward: bool) -> Recipe:
    require_order(case, CRD)
    function = pixel_shuffle if case.op == DEPTH_TO_SPACE else pixel_unshuffle
    return framework.around(step(function, block=case.block), case, backward)
