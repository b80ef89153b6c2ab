- name: tflite-micro-linear-overflows-at-edge
  backend: tflite-micro
  class: limit
  seen_in: 0.dev20261023182759
  source: https://github.com/tensorflow/tflite-micro/blob/776203ce8608ffcc4d5deaf0482e23e17f90441a/tensorflow/lite/micro/kernels/internal/reference/resize_bilinear.h
  select: mode=linear data=near_max
  model: four-products-overflow
  cause: >-
    At the first edge the kernel weighs one pixel by more than 1 and then takes the excess off, which overflows where
    the result would fit.
  case: resize-linear-1x1x1x1-size=2x2-half_pixel-float32-NCHW-forward-data=near_max
- name: tflite-micro-int8-linear-reads-past-input
  backend: tflite-micro
  class: defect
  seen_in: 0.dev20261023182759
  source: https://github.com/tensorflow/tflite-micro/blob/776203ce8608ffcc4d5deaf0482e23e17f90441a/tensorflow/lite/micro/kernels/internal/reference/resize_bilinear.h
  select: mode=linear dtype=int8
  model: ratio-in-10-bits-past-the-end
  cause: >-
    The int8 kernel of RESIZE_BILINEAR rounds its ratio of sizes to 10 fractional bits, so on a long axis the source
    coordinate drifts beyond the last pixel. The lower neighbour's index is not clamped, so the kernel reads past the
    input.
  contradicts: >-
    A legal model must not read memory outside its input tensor. The float32 kernel of the same operator resizes the
    same shapes correctly.
  case: resize-linear-1x1x2200x1-size=3001x1-asymmetric-int8-NCHW-forward
  cases:  # the last outputs are whatever the memory held
    - resize-linear-1x1x1x4100-size=1x2731-align_corners-int8-NHWC-forward
    - resize-linear-1x1x2200x1-size=3001x1-align_corners-int8-NCHW-forward
    - resize-linear-1x1x2200x1-size=3001x1-asymmetric-int8-NCHW-forward
    - resize-linear-1x1x2200x1-size=3001x1-half_pixel-int8-NCHW-forward
- name: tflite-micro-int8-linear-drifts
  backend: tflite-micro
  class: limit
  seen_in: 0.dev20261023182759
  source: https://github.com/tensorflow/tflite-micro/blob/776203ce8608ffcc4d5deaf0482e23e17f90441a/tensorflow/lite/micro/kernels/internal/reference/resize_bilinear.h
  select: mode=linear dtype=int8
  model: ratio-in-10-bits
  cause: >-
    The int8 kernel rounds its ratio to 10 fractional bits, so its coordinates drift by up to a pixel in every 2,048
    outputs.
  case: resize-linear-1x1x1x5-size=1x11-half_pixel-int8-NCHW-forward
- name: tflite-micro-empty-input-crashes
  backend: tflite-micro
  class: defect
  seen_in: 0.dev20261023182759
  source: https://github.com/tensorflow/tflite-micro/blob/a5b235186eab114d9d6d4c07a5399e947d9c82ff/docs/error_handling_guide.md
  select: op=resize invalid=true elements=0
  status: crash
  message: killed by SIGSEGV
  cause: The resize kernels do not check for an input with no pixels, and reading one ends in a segmentation fault.
  contradicts: >-
    TFLite Micro's error handling guide (docs/error_handling_guide.md), which asks a kernel to validate tensor shapes in
    Prepare so that Eval is safe.
  case: resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
- name: tflite-micro-third-size-aborts
  backend: tflite-micro
  class: defect
  seen_in: 0.dev20261023182759
  source: https://github.com/tensorflow/tflite-micro/blob/a5b235186eab114d9d6d4c07a5399e947d9c82ff/docs/error_handling_guide.md
  select: mode=linear invalid=true rank=4 out_d>0
  status: crash
  message: killed by SIGABRT * in invoke
  cause: >-
    RESIZE_BILINEAR does not check that its size tensor holds two values, and with three it aborts the process during
    Invoke.
  contradicts: >-
    TFLite Micro's error handling guide (docs/error_handling_guide.md), which asks a kernel to validate tensor shapes in
    Prepare so that Eval is safe. RESIZE_NEAREST_NEIGHBOR makes this check.
  case: resize-linear-1x2x4x4-size=3x3x3-half_pixel-float32-NCHW-forward-invalid
- name: tflite-micro-linear-does-not-requantise
  backend: tflite-micro
  class: documented
  seen_in: 0.dev20261023182759
  source: https://github.com/tensorflow/tensorflow/blob/2307c34075d76381d3ff945549f46cd8ed639ce7/tensorflow/lite/g3doc/performance/quantization_spec.md
  select: mode=linear requantised=true
  model: not-requantised
  cause: >-
    The specification asks for one scale and zero point on both sides. The kernel takes a model that has two
    without a word, and resizes the stored values as they are.
  case: resize-linear-1x1x1x2-size=1x4-half_pixel-int8-NHWC-forward-input_scale=1-input_zero_point=0-output_scale=2-output_zero_point=0
- name: tflite-micro-nearest-does-not-requantise
  backend: tflite-micro
  class: limit
  seen_in: 0.dev20261023182759
  select: mode=nearest requantised=true
  model: not-requantised
  cause: >-
    Nearest copies the stored values, whatever the output's scale and zero point. The specification, which forbids
    others for bilinear, does not list this operator.
  case: resize-nearest-1x1x1x2-size=1x4-asymmetric-floor-int8-NHWC-forward-input_scale=1-input_zero_point=0-output_scale=2-output_zero_point=0
