"""ncnn's PixelShuffle and Reorg layers."""

from conformance.backends.frameworks.ncnn import Ncnn
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.operators.pixel_shuffle.calls.translating import BLOCK_ORDER_AND_LAYOUT
from conformance.operators.pixel_shuffle.case import CRD, DCR, DEPTH_TO_SPACE, SPACE_TO_DEPTH, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT
_LAYERS = {DEPTH_TO_SPACE: "PixelShuffle", SPACE_TO_DEPTH: "Reorg"}
_MODES = {CRD: 0, DCR: 1}


def shuffle(layer: str, block: int, mode: int) -> tuple[str, dict[int, int]]:
    return layer, {0: block, 1: mode}


def recipe(framework: Ncnn, case: ShuffleCase, backward: bool) -> Recipe:
    call = step(shuffle, layer=_LAYERS[case.op], block=case.block, mode=_MODES[case.order])
    return framework.around(call, case, backward, on_images=True)
