"""ncnn's Reshape layer."""

from conformance.backends.frameworks.ncnn import Ncnn
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.hosts.answers import require
from conformance.operators.reshape.calls.translating import TARGET_AND_ZERO, plain_target
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = TARGET_AND_ZERO
_AXES_BY_RANK = {1: "w", 2: "hw", 3: "chw", 4: "cdhw"}


def reshape(**extents: int) -> tuple[str, dict[int, int]]:
    numbers = {"w": 0, "h": 1, "d": 11, "c": 2}
    return "Reshape", {numbers[axis]: extent for axis, extent in extents.items()}


def _target(case: ReshapeCase) -> list[int]:
    """Its 0 copies the extent of the same name, which is the one in the same place only if the rank stays."""
    if len(case.target) == len(case.shape) and not case.allow_zero:
        return list(case.target)
    target = plain_target(case)
    require(0 not in target, "0 copies an extent")
    return target


def _stays_in_place(case: ReshapeCase) -> bool:
    """Only the first axis is packed and padded in memory, so nothing moves while that and the rank stay."""
    same_rank = len(case.output_shape) == len(case.shape)
    return not case.invalid and same_rank and case.output_shape[0] == case.shape[0]


def recipe(framework: Ncnn, case: ReshapeCase, backward: bool) -> Recipe:
    require(len(case.shape) in _AXES_BY_RANK and len(case.target) in _AXES_BY_RANK, "a Mat has one to four axes")
    extents = dict(zip(_AXES_BY_RANK[len(case.target)], _target(case), strict=True))
    require(not (framework.on_vulkan and _stays_in_place(case)), "the layer hands its input on, and runs no shader")
    return framework.around(step(reshape, **extents), case, backward)
