- name: torch-onnx-bfloat16-grid-sample-is-invalid
  backend: torch+onnx
  class: defect
  seen_in: 2.13.0
  select: dtype=bfloat16
  origin: conversion
  status: error
  message: "InvalidGraph: * This is an invalid model. Type Error: Type 'tensor(bfloat16)' of input parameter"
  cause: >-
    GridSample takes bfloat16 from opset 22 on. The exporter writes it at earlier ones too, such as its default of 20,
    so the model is invalid.
  contradicts: ONNX's GridSample, whose type constraints include bfloat16 only from opset 22 on.
  case: grid_sample-linear-1x1x2x2-size=2x2-zeros-half_pixel-points=random-bfloat16-NCHW-forward
