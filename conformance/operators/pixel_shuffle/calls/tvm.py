"""Relax's pixel_shuffle and, for the meanings that Relax has no operator for, those of TVM's operator library TOPI."""

from typing import Any

from conformance.backends.frameworks.recipe import Recipe, step
from conformance.backends.frameworks.tvm import Tvm
from conformance.hosts.answers import require
from conformance.operators.pixel_shuffle.calls.translating import BLOCK_ORDER_AND_LAYOUT, require_order
from conformance.operators.pixel_shuffle.case import CRD, DCR, SPACE_TO_DEPTH, ShuffleCase

CONSUMED = BLOCK_ORDER_AND_LAYOUT
_TOPI_MODES = {DCR: "DCR", CRD: "CDR"}  # as its documentation spells them


def pixel_shuffle(t: Any, block: int) -> Any:
    from tvm import relax

    return relax.op.nn.pixel_shuffle(t, upscale_factor=block)


def from_topi(t: Any, name: str, **arguments: Any) -> Any:
    from tvm import relax, topi

    return relax.BlockBuilder.current().emit_te(getattr(topi.nn, name), t, **arguments)


def recipe(framework: Tvm, case: ShuffleCase, backward: bool) -> Recipe:
    require(not backward, "no gradient is registered for these operators")
    if case.op == SPACE_TO_DEPTH:
        require_order(case, DCR)
        call = step(from_topi, name=case.op, block_size=case.block, layout=case.layout)
    elif (case.order, case.layout) == (CRD, "NCHW"):
        call = step(pixel_shuffle, block=case.block)
    else:
        call = step(from_topi, name=case.op, block_size=case.block, layout=case.layout, mode=_TOPI_MODES[case.order])
    return framework.around(call, case, backward)
