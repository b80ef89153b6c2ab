"""The adapters by name. Each is a file beside this one, which sets FRAMEWORK."""

import importlib
from collections.abc import Iterable

from conformance.backends.frameworks.base import Framework

# A user's plug-in or export may have had the name of any later backend before that was built in, and keeps it.
FIRST_NAMES = ("torch", "tensorflow", "paddle", "onnxruntime", "openvino", "jax", "litert", "opencv", "pillow")
# Each is an extra of that name, and `port` writes its calls.
FRAMEWORK_NAMES = (*FIRST_NAMES, "torchvision", "keras", "skimage", "scipy")
# `conformance install` sets each up in an environment of its own.
DEVICE_RUNTIME_NAMES = ("hexagon", "ncnn", "paddlelite", "tosa", "tflite-micro", "tvm")


def module_name(framework: str) -> str:
    return framework.replace("-", "_")


def _adapters(names: Iterable[str]) -> dict[str, type[Framework]]:
    return {name: importlib.import_module(f"{__package__}.{module_name(name)}").FRAMEWORK for name in names}


FRAMEWORKS = _adapters(FRAMEWORK_NAMES)
ADAPTERS = FRAMEWORKS | _adapters(DEVICE_RUNTIME_NAMES)
