- name: torch-decomposed-int8-cubic-wraps
  backend: torch+decomposed
  class: defect
  seen_in: 2.13.0
  select: mode=cubic dtype=int8,int16,uint16
  origin: conversion
  model: truncation-that-wraps
  cause: >-
    Eager torch refuses bicubic interpolate on int8 and 16-bit integers. The operator's decomposition takes them, rounds
    towards zero, and lets a result beyond the type's range wrap around. On uint8 it rounds and saturates.
  contradicts: >-
    Eager torch, which raises an error for the same interpolate call, and the same decomposition on uint8, which rounds
    to nearest and saturates.
  case: resize-cubic-2x3x5x7-size=8x11-align_corners-int8-NCHW-forward
- name: torch-decomposed-8-bit-area-wraps
  backend: [torch+decomposed, torch+onnx]
  class: defect
  seen_in: 2.13.0
  select: mode=adaptive dtype=uint8,int8,int16
  origin: conversion
  model: sum-wraps-in-8-bits
  cause: >-
    Eager torch refuses interpolate with mode='area' on uint8, int8 and int16. The operator's decomposition takes them,
    and sums each window in that type, so in uint8 the mean of 171 and 171 is 43.
  contradicts: >-
    Eager torch, which raises an error for the same interpolate call. The decomposition should do so too, or else return
    the mean.
  case: resize-adaptive-2x3x5x7-size=8x11-uint8-NCHW-forward
- name: torch-decomposed-scale-gives-size-0
  backend: [torch+decomposed, torch+onnx]
  class: defect
  seen_in: 2.13.0
  select: op=resize invalid=true min_scale>0 min_scale<1
  origin: conversion
  model: empty-result
  cause: >-
    Eager torch refuses a scale_factor so small that the output's size is 0. The decomposition of interpolate returns an
    empty tensor.
  contradicts: >-
    Eager torch, which raises an error for the same interpolate call because an output's height and width must be above
    0.
  upstream: https://github.com/pytorch/pytorch/issues/197095
  case: resize-linear-1x2x4x4-scale=0.1x0.1-half_pixel-float32-NCHW-forward-invalid
