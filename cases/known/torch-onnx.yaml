- name: torch-onnx-old-opsets-are-asymmetric
  backend: ["torch+onnx:opset=10", "torch+onnx:opset=9", "torch+onnx:opset=8", "torch+onnx:opset=7"]
  class: documented
  seen_in: 2.13.0
  select: mode=linear
  origin: conversion
  model: asymmetric-coordinates
  cause: >-
    Before opset 11 ONNX has only asymmetric coordinates, and a half-pixel resize is written as such a node. The
    exporter warns that results may not match until opset 11.
  case: resize-linear-1x1x1x2-size=1x4-half_pixel-float32-NCHW-forward-data=ramp
- name: torch-onnx-opset-10-nearest-rounds-up
  backend: "torch+onnx:opset=10"
  class: documented
  seen_in: 2.13.0
  select: mode=nearest shrinks=true
  origin: conversion or runtime
  model: ceil-when-shrinking
  cause: >-
    Opset 10 does not say how nearest rounds when it shrinks. torch rounds down and ONNX Runtime up, and the exporter
    warns that results may not match until opset 11.
  case: resize-nearest-1x1x1x3-size=1x2-asymmetric-floor-float32-NCHW-forward-data=ramp
- name: torchscript-exporter-ignores-types-of-opset
  backend: "torch+onnx:exporter=torchscript"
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
    ONNX's type constraints at the opset that the exported model declares. AveragePool, for one, takes bfloat16 only
    from opset 22 on.
  case: resize-adaptive-1x1x4x4-size=2x2-bfloat16-NCHW-forward
- name: torch-onnx-antialias-loses-scale
  backend: torch+onnx
  class: defect
  seen_in: 2.13.0
  select: [scaled=true antialias=true, scaled=true exclude_outside=true]
  origin: conversion
  model: ratio-from-sizes
  cause: >-
    For interpolate with antialias=True, the ONNX exporter writes the output's sizes in place of scale_factor, so the
    coordinates go by the ratio of the sizes. Eager torch goes by scale_factor, and so does an export without antialias.
  contradicts: >-
    Eager torch, whose result for the same interpolate call the exported model should reproduce, and the export of that
    call without antialias.
  case: resize-linear-1x1x1x5-scale=1x1.7-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=ramp
- name: torch-onnx-float64-has-float32-ratio
  backend: torch+onnx
  class: limit
  seen_in: 2.13.0
  select: dtype=float64 mode=linear rank=3
  origin: conversion
  model: float32-weights
  cause: >-
    A linear resize of a line is written as gathers and products. The weights among them come from a float32 ratio, even
    for float64 data.
  case: resize-linear-1x2x6-scale=2-align_corners-float64-NCHW-forward
- name: torch-onnx-integer-area-is-invalid
  backend: torch+onnx
  class: defect
  seen_in: 2.13.0
  select: mode=adaptive dtype=int8
  origin: conversion
  status: error
  message: "InvalidGraph: * This is an invalid model. Type Error: Type 'tensor(int8)' of input parameter"
  cause: >-
    Eager torch refuses interpolate with mode='area' on int8. Where the output's sizes divide the input's, the ONNX
    exporter accepts it and writes an int8 AveragePool, so the model is invalid.
  contradicts: >-
    ONNX's AveragePool, which takes only floating-point types at every opset, and eager torch, which raises an error for
    the same call.
  case: resize-adaptive-1x1x4x4-size=2x2-int8-NCHW-forward
- name: torchscript-exporter-crashes-on-empty-reshape
  backend: "torch+onnx:exporter=torchscript"
  class: defect
  seen_in: 2.13.0
  select: op=reshape elements=0
  origin: conversion
  status: crash
  message: [killed by SIGFPE, "its refusal does not count, since the nearest legal call fails too: killed by SIGFPE"]
  cause: >-
    On some reshapes of an empty tensor, the TorchScript exporter kills the process with an arithmetic exception
    (SIGFPE).
  contradicts: >-
    Eager torch, which performs the same reshape. An export should succeed or raise an error, and must not kill the
    process.
  case: reshape-2x0x4-target=4x0-float32-forward
- name: torchscript-exporter-loses-allow-zero
  backend: "torch+onnx:exporter=torchscript"
  class: documented
  seen_in: 2.13.0
  select: op=reshape elements=0
  origin: conversion
  status: error
  message: "Fail: * while running Reshape node. * The input tensor cannot be reshaped to the requested shape"
  cause: >-
    In torch a 0 in a reshape's target is a size of 0. The TorchScript exporter writes a Reshape with allowzero=0, in
    which a 0 copies the input's size. A note in its source says that it leaves allowzero off on purpose, because of a
    fault in ONNX Runtime.
  case: reshape-0x3x4-target=3x4x0-allow_zero-float32-forward
- name: torchscript-exporter-shrinks-with-upsample
  backend: ["torch+onnx:opset=9", "torch+onnx:opset=8", "torch+onnx:opset=7"]
  class: defect
  seen_in: 2.13.0
  select: shrinks=true
  origin: conversion
  status: error
  message: "* Scale value should be greater than or equal to 1"
  cause: >-
    Before opset 10 the TorchScript exporter writes an interpolate that shrinks as an Upsample with a scale below 1,
    which ONNX Runtime refuses.
  contradicts: >-
    ONNX's Upsample, whose scales must be at least 1. The exporter warns that results may differ before opset 11, but
    not that the model is invalid.
  case: resize-linear-1x1x1x4-size=1x2-half_pixel-float32-NCHW-forward
- name: torch-onnx-opset-10-loses-a-row
  when: a size is given, at some such as 375 to 224, and a row or column is then lost
  backend: "torch+onnx:opset=10"
  class: documented
  seen_in: 2.13.0
  select: mode=nearest,linear
  origin: [conversion, conversion or runtime]
  kind: shape
  cause: >-
    Resize of opset 10 has no sizes input, so the exporter writes the ratio of the sizes in float32. Where that rounds
    down, so does the size: a height of 375 becomes 223, and not 224. The exporter warns that results may not match
    until opset 11.
  case: resize-linear-1x1x375x500-size=224x224-half_pixel-float32-NCHW-forward
  cases:  # the output has no shape that a model could be held against
    - resize-linear-1x1x375x500-size=224x224-half_pixel-float16-NCHW-forward
    - resize-linear-1x1x375x500-size=224x224-half_pixel-float16-NHWC-forward
    - resize-linear-1x1x375x500-size=224x224-half_pixel-float32-NCHW-forward
    - resize-linear-1x1x375x500-size=224x224-half_pixel-float32-NHWC-forward
    - resize-linear-1x1x375x500-size=224x224-half_pixel-uint8-NCHW-forward
    - resize-linear-1x1x375x500-size=224x224-half_pixel-uint8-NHWC-forward
    - resize-linear-1x1x3x300-size=2x431-half_pixel-float32-NCHW-forward
    - resize-linear-1x1x3x300-size=2x431-half_pixel-uint8-NCHW-forward
    - resize-linear-1x8x375x500-size=224x224-half_pixel-float16-NCHW-forward
    - resize-linear-1x8x375x500-size=224x224-half_pixel-float16-NHWC-forward
    - resize-linear-1x8x375x500-size=224x224-half_pixel-float32-NCHW-forward
    - resize-linear-1x8x375x500-size=224x224-half_pixel-float32-NHWC-forward
    - resize-linear-1x8x375x500-size=224x224-half_pixel-uint8-NCHW-forward
    - resize-linear-1x8x375x500-size=224x224-half_pixel-uint8-NHWC-forward
    - resize-nearest-1x1x375x500-size=224x224-asymmetric-floor-float16-NCHW-forward
    - resize-nearest-1x1x375x500-size=224x224-asymmetric-floor-float16-NHWC-forward
    - resize-nearest-1x1x375x500-size=224x224-asymmetric-floor-float32-NCHW-forward
    - resize-nearest-1x1x375x500-size=224x224-asymmetric-floor-float32-NHWC-forward
    - resize-nearest-1x1x375x500-size=224x224-asymmetric-floor-uint8-NCHW-forward
    - resize-nearest-1x1x375x500-size=224x224-asymmetric-floor-uint8-NHWC-forward
    - resize-nearest-1x8x375x500-size=224x224-asymmetric-floor-float16-NCHW-forward
    - resize-nearest-1x8x375x500-size=224x224-asymmetric-floor-float16-NHWC-forward
    - resize-nearest-1x8x375x500-size=224x224-asymmetric-floor-float32-NCHW-forward
    - resize-nearest-1x8x375x500-size=224x224-asymmetric-floor-float32-NHWC-forward
    - resize-nearest-1x8x375x500-size=224x224-asymmetric-floor-uint8-NCHW-forward
    - resize-nearest-1x8x375x500-size=224x224-asymmetric-floor-uint8-NHWC-forward
