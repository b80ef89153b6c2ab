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
- name: torch-grid-sample-offsets-wrap
  backend: "torch+onnx:exporter=torchscript"  # its tracer runs torch's own kernel, though the result is not exported
  class: defect
  seen_in: 2.13.0
  hardware: memory that is not mapped just before the input, which is a matter of chance
  source: https://github.com/pytorch/pytorch/blob/012b0570fec072411fbb8e00480a2d2a252e5a19/aten/src/ATen/native/cpu/GridSamplerKernel.cpp
  select: dtype=float16,bfloat16 rank=4 elements>32768
  origin: conversion
  status: crash
  message: killed by SIGSEGV * in grid_sample
  cause: >-
    The 2-D CPU kernel of grid_sample holds its offsets in integers as wide as the data. With float16 or bfloat16 they
    wrap around 32,768 elements into an image, so the forward reads other pixels or other memory, and the backward
    writes there. An extent of 32,768 or more wraps too, and pixels along it are then taken for padding.
  case: grid_sample-linear-1x8x300x300-size=8x8-zeros-half_pixel-points=pile-float16-NHWC-forward
