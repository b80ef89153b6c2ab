"""ONNX's Reshape node."""

from conformance.operators.reshape.calls.onnxruntime import CONSUMED, recipe

__all__ = ["CONSUMED", "recipe"]
