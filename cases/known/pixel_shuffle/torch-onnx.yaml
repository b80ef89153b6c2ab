- name: torchscript-exporter-ignores-types-of-opset
  backend: ["torch+onnx:opset=10", "torch+onnx:opset=12", "torch+onnx:opset=11", "torch+onnx:opset=9",
    "torch+onnx:opset=8", "torch+onnx:opset=7"]
  class: defect
  seen_in: 2.13.0
  select: dtype=bfloat16
  origin: conversion
  status: error
  message: "InvalidGraph: * This is an invalid model. Type Error: Type 'tensor(bfloat16)' of input parameter"
  cause: >-
    The TorchScript exporter writes a bfloat16 node at an opset in which that operator does not take bfloat16, so the
    model is invalid.
  contradicts: >-
    ONNX's type constraints at the opset that the exported model declares. Reshape and DepthToSpace take bfloat16 only
    from opset 13 on.
  case: depth_to_space-1x4x1x1-block=2-CRD-bfloat16-NCHW-forward
