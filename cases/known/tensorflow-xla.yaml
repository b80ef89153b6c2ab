- name: xla-16-bit-linear-gradient-is-float32
  backend: tensorflow+xla
  class: defect
  seen_in: 2.22.1
  select: mode=linear direction=backward dtype=float16,bfloat16 coordinates!=align_corners
  origin: conversion
  model: float32-read-as-16-bits
  cause: >-
    Under jit_compile=True and without align_corners, the gradient of a bilinear resize is float32 whatever the input's
    type. TensorFlow reads those bytes as a 16-bit tensor, which then holds noise and NaNs.
  contradicts: >-
    The documentation of tf.raw_ops.ResizeBilinearGrad, by which the result has the type of original_image, and eager
    TensorFlow's gradient of the same call.
  upstream: https://github.com/openxla/xla/issues/43052
  case: resize-linear-1x1x1x4-size=1x5-half_pixel-float16-NHWC-backward
- name: xla-16-bit-nearest-has-16-bit-indices
  when: the type rounds the ratio or a coordinate, as float16 does at most sizes, such as 20 to 224
  backend: tensorflow+xla
  class: defect
  seen_in: 2.22.1
  select: mode=nearest dtype=float16,bfloat16
  origin: conversion
  model: nearest-index-in-16-bits
  cause: >-
    Under jit_compile=True, a nearest resize computes its indices in the data's type, so in float16 and bfloat16 it
    picks other pixels than eager TensorFlow.
  contradicts: >-
    Eager TensorFlow's result for the same call, and the compiled result for float32. Which pixel is nearest does not
    depend on the pixels' type.
  case: resize-nearest-1x1x150x2-size=261x3-asymmetric-floor-float16-NHWC-forward
- name: tensorflow-antialias-gradient-needs-float32
  backend: tensorflow+xla
  class: defect
  seen_in: 2.22.1
  source: https://github.com/tensorflow/tensorflow/blob/215850f0cc9855db9c3b66e97fd62518496e0908/tensorflow/core/kernels/image/scale_and_translate_op.cc
  select:
    - direction=backward dtype!=float32 antialias=true
    - direction=backward dtype!=float32 mode=lanczos3,lanczos5,gaussian,mitchell
  origin: source
  status: error
  message: "TypeError: Input 'original_image' of 'ScaleAndTranslateGrad' Op has type"  # as tracing words it
  cause: >-
    With antialias or a Lanczos, Gaussian or Mitchell method, the forward of tf.image.resize takes any type. Its
    gradient passes the input on to ScaleAndTranslateGrad, which takes only float32, and so raises an error.
  contradicts: >-
    The forward of the same tf.image.resize call, whose operator ScaleAndTranslate lists half, bfloat16 and float64
    among its input types, and the gradient of bilinear without antialias, which takes those types.
  case: resize-lanczos3-1x1x1x1-size=1x2-half_pixel-exclude_outside-float16-NHWC-backward
- name: xla-linear-gradient-moves-a-pixel
  backend: tensorflow+xla
  class: defect
  seen_in: 2.22.1
  hardware: a CPU with fused multiply-add
  select: mode=linear direction=backward coordinates!=align_corners
  origin: conversion
  model: window-start-rounded-twice
  cause: >-
    Under jit_compile=True, where an output of a bilinear resize lies exactly on an input pixel, as at a scale of 3, all
    of its gradient may go to a neighbouring pixel. The values fit a window whose start is rounded one way for the
    weights, and another way for the scatter.
  contradicts: >-
    Eager TensorFlow's gradient of the same call, and the compiled forward: an output's gradient goes to a pixel that
    had no weight in it.
  case: resize-linear-1x1x1x5-size=1x11-half_pixel-float32-NHWC-backward-data=ramp
- name: xla-aligned-gradient-of-one-column-has-wrong-shape
  backend: tensorflow+xla
  class: defect
  seen_in: 2.22.1
  select: mode=linear direction=backward coordinates=align_corners in_w=1
  origin: conversion
  kind: shape
  cause: >-
    Under jit_compile=True, with align_corners, a width of 1 that grows and a long filter for the height, the gradient
    of a bilinear resize convolves the width with the height's filter. It then has another shape than the input.
  contradicts: Eager TensorFlow's gradient of the same call. A gradient has the shape of the input.
  case: resize-linear-1x1x2x1-size=17x2-align_corners-float32-NHWC-backward
  cases:  # the output has no shape that a model could be held against
    - resize-linear-1x1x1026x1-size=666x2-align_corners-float16-NCHW-backward
    - resize-linear-1x1x1026x1-size=666x2-align_corners-float32-NCHW-backward
    - resize-linear-1x1x2x1-size=17x2-align_corners-float32-NCHW-backward
    - resize-linear-1x1x2x1-size=17x2-align_corners-float32-NHWC-backward
    - resize-linear-1x8x2x1-size=17x2-align_corners-float32-NCHW-backward
    - resize-linear-1x8x2x1-size=17x2-align_corners-float32-NHWC-backward
- name: xla-linear-gradient-spreads-nan
  backend: tensorflow+xla
  class: limit
  seen_in: 2.22.1
  select: mode=linear direction=backward data=nan,inf coordinates!=align_corners
  origin: conversion
  model: gradient-by-windows-of-three
  cause: The compiled gradient of bilinear scatters windows of three pixels, and zero times a NaN is a NaN.
  case: resize-linear-1x1x1x4-size=1x8-half_pixel-float32-NCHW-backward-data=nan
- name: xla-aligned-gradient-leaves-last-pixel-unwritten
  unless: an axis is very long, such as 300,000 pixels
  backend: tensorflow+xla
  class: defect
  seen_in: 2.22.1
  select: mode=linear direction=backward coordinates=align_corners
  origin: conversion
  cause: >-
    Under jit_compile=True and with align_corners, the gradient of a bilinear resize is a dilated convolution. On an
    axis as long as 300,000 pixels, the last pixel of each channel is whatever the memory held.
  contradicts: Eager TensorFlow's gradient of the same call. A legal call must write all of its output.
  case: resize-linear-1x1x1x1000003-size=1x999-align_corners-float32-NHWC-backward
  cases:
    resize-linear-1x1x1x1000003-size=1x999-align_corners-float32-NCHW-backward: {max_wrong: 1}
    resize-linear-1x1x1x1000003-size=1x999-align_corners-float32-NHWC-backward: {max_wrong: 1}
    resize-linear-1x8x1x1000003-size=1x999-align_corners-float32-NCHW-backward: {max_wrong: 8}
    resize-linear-1x8x1x1000003-size=1x999-align_corners-float32-NHWC-backward: {max_wrong: 8}
- name: xla-linear-gradient-keeps-an-earlier-window
  backend: tensorflow+xla
  class: defect
  seen_in: 2.22.1
  select: mode=linear direction=backward coordinates!=align_corners
  origin: conversion
  model: window-offsets-0-1-0
  cause: >-
    If a process first compiles, with jit_compile=True, the gradient of a bilinear resize from 2 pixels to thousands,
    every later one to 4,096 or more is wrong nearly everywhere, and may end in NaNs. The values fit a window of three
    pixels at the offsets 0, 1, 0 in place of 0, 1, 2. With XLA_FLAGS=--xla_cpu_experimental_ynn_fusion_type= the
    gradient is right.
  contradicts: >-
    Eager TensorFlow's gradient of the same call, and the same compiled call in a fresh process. A result must not
    depend on what was compiled before.
  case: resize-linear-1x1x1x4099-size=1x4100-half_pixel-float32-NHWC-backward
  after: resize-linear-1x1x1x2-size=1x9000-half_pixel-float32-NHWC-backward
