"""Resizes in an ONNX model."""
