"""OpenVINO's DepthToSpace and SpaceToDepth."""

from typing import Any

from conformance.backends.frameworks.openvino import OpenVino
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.pixel_shuffle.calls.translating import BLOCK_ORDER_AND_LAYOUT, require_channels_first
from conformance.operators.pixel_shuffle.case import CRD, DCR, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT
MODES = {DCR: "blocks_first", CRD: "depth_first"}


def shuffle(t: Any, name: str, **arguments: Any) -> Any:
    import openvino.opset11 as ops

    return getattr(ops, name)(t, **arguments)


def recipe(framework: OpenVino, case: ShuffleCase, backward: bool) -> Recipe:
    require(not framework.variant, "this variant makes linear resizes only")
    require_channels_first(case)
    return framework.around(step(shuffle, name=case.op, mode=MODES[case.order], block_size=case.block), case, backward)
