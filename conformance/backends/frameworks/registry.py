"""The frameworks by name."""

import importlib

from conformance.backends.frameworks.base import Framework

# Each is a file beside this one, which sets FRAMEWORK.
FRAMEWORK_NAMES = ("torch", "tensorflow", "paddle", "onnxruntime", "openvino", "jax", "litert", "opencv", "pillow")

FRAMEWORKS: dict[str, type[Framework]] = {
    name: importlib.import_module(f"conformance.backends.frameworks.{name}").FRAMEWORK for name in FRAMEWORK_NAMES
}
