- name: inductor-gradient-to-one-column-does-not-compile
  unless: the input has one row and the output one column
  backend: torch+compile
  class: defect
  seen_in: 2.13.0
  hardware: a CPU with vector instructions, such as AVX2, and more than one thread
  select: direction=backward out_w=1
  origin: conversion
  status: error
  message: "InductorError: AssertionError:"
  cause: >-
    With an output width of 1, Inductor vectorises the scatter in the backward of interpolate along the output's height.
    From an input of one row, the scatter's index is then a scalar, and on several threads the C++ code generator
    asserts that it is a vector.
  contradicts: >-
    Eager torch, which computes the gradient of the same interpolate call. A legal program should not fail an internal
    assertion of the compiler.
  upstream: https://github.com/pytorch/pytorch/pull/185325
  # The id decides whether the call gets neighbours. This seed gives it none, since they change what is vectorised.
  case: resize-linear-1x64x1x2-size=2x1-half_pixel-float32-NCHW-backward-seed=4
- name: inductor-int8-cubic-truncates
  backend: torch+compile
  class: defect
  seen_in: 2.13.0
  select: mode=cubic dtype=int8,int16,uint16
  origin: [runtime, conversion]  # where no result overshoots, it is the decomposition's own output
  model: truncation-that-may-wrap
  cause: >-
    Eager torch refuses bicubic interpolate on int8 and 16-bit integers. Under torch.compile the call runs and rounds
    towards zero, as its decomposition does, and a result beyond the type's range is saturated or wraps around.
  contradicts: >-
    Eager torch, which raises an error for the same interpolate call, and bicubic on uint8, which rounds to nearest and
    saturates.
  case: resize-cubic-1x3x101x97-size=49x47-align_corners-int8-NCHW-forward
- name: inductor-accepts-empty-input
  backend: torch+compile
  class: defect
  seen_in: 2.13.0
  select: op=resize invalid=true elements=0
  origin: runtime
  kind: accepted
  cause: >-
    Eager torch refuses to interpolate an input with no pixels, and so does the decomposition. The code that Inductor
    generates has no such check, and returns an output of the requested size.
  contradicts: >-
    Eager torch, which raises an error for the same interpolate call because an input's height and width must be above
    0.
  upstream: https://github.com/pytorch/pytorch/issues/197095
  case: resize-linear-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
  cases:  # no input has values from which the output could follow
    - resize-adaptive-1x2x0x4-size=3x3-float32-NCHW-forward-invalid
    - resize-cubic-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
- name: inductor-8-bit-area-wraps
  backend: torch+compile
  class: defect
  seen_in: 2.13.0
  select: mode=adaptive dtype=uint8,int8,int16
  origin: [runtime, conversion]
  model: sum-and-count-wrap
  cause: >-
    Eager torch refuses interpolate with mode='area' on uint8, int8 and int16. Under torch.compile the call runs, and
    keeps a window's sum and its pixel count in that type, so the mean of a large white image is 7. In 8 bits a window
    of 256 pixels has a count of 0, and the division kills the process.
  contradicts: >-
    Eager torch, which raises an error for the same interpolate call. The compiled call should do so too, or else return
    the mean, and must not kill the process.
  case: resize-adaptive-1x1x520x520-size=1x2-uint8-NHWC-forward-data=all_high
- name: inductor-8-bit-area-wraps
  backend: torch+compile
  class: defect
  seen_in: 2.13.0
  select: mode=adaptive dtype=uint8,int8
  status: crash
  message: killed by SIGFPE
  cause: >-
    Eager torch refuses interpolate with mode='area' on uint8, int8 and int16. Under torch.compile the call runs, and
    keeps a window's sum and its pixel count in that type, so the mean of a large white image is 7. In 8 bits a window
    of 256 pixels has a count of 0, and the division kills the process.
  contradicts: >-
    Eager torch, which raises an error for the same interpolate call. The compiled call should do so too, or else return
    the mean, and must not kill the process.
  case: resize-adaptive-1x1x32x32-size=2x2-uint8-NHWC-forward
