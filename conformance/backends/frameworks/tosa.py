"""TOSA: a graph around one operator, run by Arm's reference model at the specification's level 8K."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from conformance.backends.environments.setup import Package, Setup
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.conversions import (
    bfloat16_bits,
    from_bfloat16_bits,
    to_channels_first,
    to_channels_last,
)
from conformance.backends.frameworks.native_messages import captured_stderr
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.backends.frameworks.tosa_graph import serialized_graph
from conformance.cases.model import Case
from conformance.hosts.answers import require

_ELEMENT_TYPES = {
    "float16": "FP16",
    "bfloat16": "BF16",
    "float32": "FP32",
    "uint8": "INT8",  # its integer types have no sign of their own
    "int8": "INT8",
    "int32": "INT32",
    "int64": "INT64",
    "bool": "BOOL",
}
_SETUP = Setup(
    "tosa",
    "Arm's reference model of TOSA, a simulator",
    download_mb=107,
    disk_mb=512,
    pypi=(
        Package("tosa-tools==2026.11.0", "Apache-2.0"),
        Package("numpy==2.1.3", "BSD-3-Clause"),  # it takes none later than 2.1
        Package("ml-dtypes==0.5.3", "Apache-2.0"),
    ),
)


def start(device: str) -> tuple[str, str, str]:
    import os
    from importlib.metadata import version

    os.environ["TOSA_MODEL_NO_BACKTRACE"] = "1"  # or it attaches gdb to this process whenever it refuses a graph
    import tosa_tools.tosa_reference_model  # type: ignore[import-not-found]  # noqa: F401

    if device:
        raise NotImplementedError("it has only the reference model")
    return version("tosa-tools"), "Arm's reference model, level 8K", "simulator"


def first_complaint(printed: str) -> str:
    """The model prints a place in its source with the condition that failed, if any, and below that its reason."""
    found = re.search(r" AT \S+ \S+\(\):(.*)\n(.*)", printed)
    return found.group(2) + found.group(1) if found else printed


def evaluate(graph: bytes, x: np.ndarray) -> Any:
    from tosa_tools import tosa_reference_model as model

    with captured_stderr() as printed:
        try:
            outputs, status = model.run(graph, [x], tosa_level="EIGHTK")
        except ValueError as error:
            raise ValueError(f"{error}: {first_complaint(printed())}") from None
        # It returns an array even from a graph that it did not run.
        if status != model.GraphStatus.TOSA_VALID:
            raise RuntimeError(f"{status.name}: {first_complaint(printed())}")
    return outputs[0]


def run(call: Callable[[Any, Any], Any], inputs: dict[str, np.ndarray], element_type: str, transposed: bool) -> Any:
    x = to_channels_last(inputs["x"]).copy() if transposed else inputs["x"]
    graph = serialized_graph(call, x, element_type)
    if element_type == "BF16":
        y = from_bfloat16_bits(evaluate(graph, bfloat16_bits(x)).view(np.uint16), x)
    elif x.dtype == np.uint8:
        y = evaluate(graph, x.view(np.int8)).view(np.uint8)
    else:
        y = evaluate(graph, x)
    return to_channels_first(y) if transposed else y


class Tosa(Framework):
    name = "tosa"
    modules = ("tosa_tools",)
    setups: ClassVar = {"": _SETUP}
    # The specification's limits. Its other checks, such as that of the output's shape, fail only on a wrong graph.
    refusals = (
        r"OpResize: (exceeds maximum dimension|invalid attribute (scale|offset|border)|attribute scale must not be).*"
        r"|scale_[xy]_n / scale_[xy]_d should be smaller than or equal to MAX_SCALE"
        r"|Unsupported rank \d+ for selected TOSA level"
        r"|Tensor x has invalid shape with dimension 0"
    )

    def start(self) -> Step:
        return step(start, device=self.device)

    def process_variables(self) -> dict[str, str]:
        return {"OMP_NUM_THREADS": "1"}

    def around(self, call: Step, case: Case, backward: bool, *, on_images: bool = False) -> Recipe:
        """`call` adds to a graph, from the tensor x to the one that it returns. Images have their channels last."""
        require(not backward, "no gradient")
        require(case.dtype in _ELEMENT_TYPES, f"TOSA has no {case.dtype}")
        transposed = on_images and case.layout == "NCHW"
        return Recipe(call, step(run, element_type=_ELEMENT_TYPES[case.dtype], transposed=transposed))


FRAMEWORK = Tosa
