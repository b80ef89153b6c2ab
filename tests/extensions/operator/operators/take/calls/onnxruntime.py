"""ONNX's Gather, a node with a further input."""

from typing import Any

from conformance.backends.frameworks.onnxruntime import OnnxRuntime
from conformance.backends.frameworks.recipe import Recipe, step
from conformance.cases.model import Case
from conformance.hosts.answers import require

CONSUMED = frozenset(("count",))


def gather() -> tuple[Any, dict[str, Any]]:
    from onnx import helper

    node = helper.make_node("Gather", ["x", "indices"], ["y"], axis=-1)
    constants: dict[str, Any] = {}
    return node, constants


def recipe(framework: OnnxRuntime, case: Case, backward: bool) -> Recipe:
    require(case.shape[-1] >= 128, "Gather wraps an index only once")
    return framework.around(step(gather), case, backward)
