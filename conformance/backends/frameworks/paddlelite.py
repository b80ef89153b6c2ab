"""Paddle-Lite's x86 kernels: a program of one operator, run by the full predictor."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from conformance.backends.environments.setup import Package, Setup
from conformance.backends.frameworks.base import Framework
from conformance.backends.frameworks.conversions import negative_extents
from conformance.backends.frameworks.paddle_program import message_classes, one_operator_program
from conformance.backends.frameworks.recipe import Recipe, Step, step
from conformance.cases.model import Case
from conformance.hosts.answers import require

_SETUP = Setup(
    "paddlelite",
    "Paddle-Lite's x86 kernels",
    download_mb=145,
    disk_mb=470,
    pypi=(
        Package("paddlelite==2.12", "Apache-2.0"),
        Package("numpy==1.21.6", "BSD-3-Clause"),
        Package("protobuf==4.24.4", "BSD-3-Clause"),
    ),
    conda=(Package("python=3.7", "PSF-2.0"),),  # the newest for which there is a Linux wheel
    notice="Paddle-Lite's wheel is for x86-64 only. It includes Intel's MKL and OpenMP libraries, under Intel's terms.",
)


def start() -> tuple[str, str]:
    from paddlelite import lite

    return lite.CxxPredictor().get_version().lstrip("v"), "cpu, x86 kernels"


def open_predictor(program: bytes, target: str) -> Any:
    from paddlelite import lite

    config = lite.CxxConfig()
    config.set_model_buffer(program, len(program), b"", 0)  # it has no weights
    config.set_valid_places([lite.Place(getattr(lite.TargetType, target), lite.PrecisionType.FP32)])
    return lite.create_paddle_predictor(config)


def require_kernel(predictor: Any, kind: str, target: str) -> None:
    """The optimised program names each operator's kernel. For other targets the wheel has kernels that do nothing."""
    from paddlelite import lite

    with tempfile.TemporaryDirectory() as folder:
        predictor.save_optimized_pb_model(folder)
        program = message_classes()["Program"].FromString(Path(folder, "model").read_bytes())
    kernels = [
        attribute.s  # operator/alias/target/precision/layout
        for operator in program.blocks[0].ops
        for attribute in operator.attrs
        if operator.type not in ("feed", "fetch") and attribute.name == "__@kernel_type_attr@__"
    ]
    wanted = f"{kind}/def/{int(getattr(lite.TargetType, target))}/"
    if len(kernels) != 1 or not kernels[0].startswith(wanted):
        raise NotImplementedError(f"it chose the kernels {kernels}, and not the {target} kernel of {kind}")


def predict(predictor: Any, inputs: dict[str, list[np.ndarray]]) -> Any:
    arrays = [array for slot in inputs.values() for array in slot]
    for column, array in enumerate(arrays):
        predictor.get_input(column).from_numpy(array)
    predictor.run()
    output = predictor.get_output(0)
    if any(extent < 0 for extent in output.shape()):
        return negative_extents()
    return output.numpy().copy()  # the memory is the predictor's


def run(call: Callable[..., Any], inputs: dict[str, np.ndarray], kernel_target: str) -> Any:
    kind, attributes, operator_inputs, outputs = call(**inputs)
    predictor = open_predictor(one_operator_program(kind, attributes, operator_inputs, outputs), "X86")
    require_kernel(predictor, kind, kernel_target)
    return predict(predictor, operator_inputs)


class PaddleLite(Framework):
    name = "paddlelite"
    modules = ("paddlelite",)
    size_bits = 32
    default_device_names = ("cpu", "x86")
    setups: ClassVar = {"": _SETUP}

    def start(self) -> Step:
        return step(start)

    def around(self, call: Step, case: Case, backward: bool, kernel_target: str = "X86") -> Recipe:
        """`call` takes the inputs, and returns the operator's type, attributes, inputs by slot and output slots."""
        require(not backward, "no gradient")
        return Recipe(call, step(run, kernel_target=kernel_target))


FRAMEWORK = PaddleLite
