"""ONNX's Reshape node."""

from itertools import dropwhile

from conformance.backends.frameworks.hexagon import DROPS_COPIES, Hexagon
from conformance.backends.frameworks.recipe import Recipe
from conformance.hosts.answers import require
from conformance.operators.reshape.calls import onnxruntime
from conformance.operators.reshape.case import ReshapeCase

CONSUMED = onnxruntime.CONSUMED


def _without_leading_ones(shape: tuple[int, ...]) -> list[int]:
    return list(dropwhile(lambda extent: extent == 1, shape))


def _changes_nothing(case: ReshapeCase) -> bool:
    """To the compiler, shapes that differ only in their leading 1s are the same."""
    return _without_leading_ones(case.shape) == _without_leading_ones(case.output_shape)


def recipe(framework: Hexagon, case: ReshapeCase, backward: bool) -> Recipe:
    require(case.invalid or not _changes_nothing(case), DROPS_COPIES)
    return onnxruntime.recipe(framework, case, backward)
