- name: litert-8-bit-nearest-fixed-point
  backend: [litert, "litert:builtin"]
  class: documented
  seen_in: 2.4.1
  source: https://github.com/tensorflow/tensorflow/blob/2acc340784e450158b9b346781e1894c85610793/tensorflow/lite/kernels/internal/resize_nearest_neighbor_test.cc
  select: mode=nearest coordinates=asymmetric dtype=uint8,int8
  model: fixed-point-ratio
  cause: >-
    8-bit nearest without flags rounds its ratio up to 16 fractional bits, so on long axes it reads the next pixel.
    Its own test allows for that.
  case: resize-nearest-1x1x1x135-size=1x1068-asymmetric-floor-uint8-NHWC-forward
- name: litert-flushes-subnormals
  backend: litert
  class: documented
  seen_in: 2.4.1
  source: https://github.com/tensorflow/tensorflow/blob/08df8c40b4376ed012fa3ba03ff3e3068d8d2a94/tensorflow/lite/core/interpreter.cc
  select: mode=linear data=subnormal
  model: subnormals-flushed
  cause: LiteRT suppresses subnormals on purpose, for speed. In this version only the kernel of XNNPACK does so.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
  cases:  # the output is all zeros, as that of any broken kernel may be
    - resize-linear-2x2x13x17-size=5x7-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-asymmetric-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
- name: litert-builtin-linear-overflows-at-edge
  backend: "litert:builtin"
  class: limit
  seen_in: 2.4.1
  select: mode=linear data=near_max
  model: [negative-fraction-at-edge, partial-sums-overflow]
  cause: >-
    At the first edge the built-in kernel weighs one pixel by more than 1 and then takes the excess off, which
    overflows where the result would fit.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=near_max
- name: litert-builtin-int8-linear-reads-past-input
  backend: "litert:builtin"
  class: defect
  seen_in: 2.4.1
  select: mode=linear dtype=int8
  model: ratio-in-10-bits-past-the-end
  cause: >-
    The built-in int8 kernel of RESIZE_BILINEAR rounds its ratio of sizes to 10 fractional bits, so on a long axis the
    source coordinate drifts beyond the last pixel. The lower neighbour's index is not clamped, so the kernel reads past
    the input.
  contradicts: >-
    A legal model must not read memory outside its input tensor. The float32 kernel of the same operator resizes the
    same shapes correctly.
  case: resize-linear-1x1x2200x1-size=3001x1-asymmetric-int8-NCHW-forward
  cases:  # the last outputs are whatever the memory held
    - resize-linear-1x1x1x4100-size=1x2731-align_corners-int8-NHWC-forward
    - resize-linear-1x1x2200x1-size=3001x1-align_corners-int8-NCHW-forward
    - resize-linear-1x1x2200x1-size=3001x1-asymmetric-int8-NCHW-forward
    - resize-linear-1x1x2200x1-size=3001x1-half_pixel-int8-NCHW-forward
    - resize-linear-1x3x2x100-size=3x1283-asymmetric-int8-NCHW-forward
    - resize-linear-1x3x2x100-size=3x1283-asymmetric-int8-NCHW-forward-input_scale=0.013-input_zero_point=-20-output_scale=0.035-output_zero_point=5
    - resize-linear-1x3x2x100-size=3x1283-asymmetric-int8-NCHW-forward-input_scale=0.05-input_zero_point=3-output_scale=0.05-output_zero_point=3
    - resize-linear-1x3x2x100-size=3x1283-asymmetric-int8-NHWC-forward
    - resize-linear-1x3x2x100-size=3x1283-asymmetric-int8-NHWC-forward-input_scale=0.013-input_zero_point=-20-output_scale=0.035-output_zero_point=5
    - resize-linear-1x3x2x100-size=3x1283-asymmetric-int8-NHWC-forward-input_scale=0.05-input_zero_point=3-output_scale=0.05-output_zero_point=3
- name: litert-builtin-int8-linear-drifts
  backend: "litert:builtin"
  class: limit
  seen_in: 2.4.1
  select: mode=linear dtype=int8
  model: ratio-in-10-bits
  cause: >-
    The built-in int8 kernel rounds its ratio to 10 fractional bits, so its coordinates drift by up to a pixel in
    every 2,048 outputs.
  case: resize-linear-1x1x1x224-size=1x299-half_pixel-int8-NHWC-forward
- name: litert-empty-input-crashes
  backend: [litert, "litert:builtin"]
  class: limit
  seen_in: 2.4.1
  source: https://github.com/tensorflow/tensorflow/blob/021bfd4e8001ca9ded726921e90d61594c044419/tensorflow/lite/kernels/resize_nearest_neighbor.cc
  select: op=resize invalid=true elements=0
  status: crash
  message: killed by SIGSEGV
  cause: Nothing checks for an input with no pixels, and reading one ends in a segmentation fault.
  case: resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NHWC-forward-invalid
- name: litert-reshape-infers-zero
  backend: litert
  class: defect
  seen_in: 2.4.1
  source: https://github.com/google/XNNPACK/blob/048916ec3318e2dce914b24a8bb47703b587554c/test/static-reshape.cc
  select: op=reshape invalid=true allow_zero=true
  model: zero-extent-inferred
  cause: >-
    The XNNPACK delegate takes a 0 in RESHAPE's target shape for an extent to infer, so 24 elements reshaped to 0×24
    come back as 1×24. The built-in kernel refuses the same model.
  contradicts: LiteRT's own built-in RESHAPE kernel, which refuses the same model because the element counts differ.
  case: reshape-2x3x4-target=0x24-allow_zero-float32-forward-invalid
- name: litert-accepts-size-0
  backend: [litert, "litert:builtin"]
  class: limit
  seen_in: 2.4.1
  select: invalid=true min_out=0
  model: empty-result
  cause: An output extent of 0 gives an empty array. Its documents neither allow nor forbid that.
  case: resize-nearest-1x2x4x4-size=0x0-asymmetric-floor-float32-NCHW-forward-invalid
- name: litert-infers-beside-zero
  backend: [litert, "litert:builtin"]
  class: documented
  seen_in: 2.4.1
  source: https://github.com/tensorflow/tensorflow/blob/00d5e2ce018a5a3109bd405e884b6367fef36663/tensorflow/lite/kernels/reshape.cc
  select: op=reshape invalid=true elements=0
  model: empty-result
  cause: >-
    Beside an extent of 0, where -1 could be anything, reshape infers it from the other extents, by a rule of its own
    in its source.
  case: reshape-0x3-target=0x-1-float32-forward-invalid
- &not-requantised
  name: litert-linear-does-not-requantise
  backend: "litert:builtin"
  class: documented
  seen_in: 2.4.1
  source: https://github.com/tensorflow/tensorflow/blob/2307c34075d76381d3ff945549f46cd8ed639ce7/tensorflow/lite/g3doc/performance/quantization_spec.md
  select: mode=linear requantised=true dtype=uint8,int8
  model: not-requantised
  cause: >-
    The specification asks for one scale and zero point on both sides. The built-in kernel takes a model that has two
    without a word, and resizes the stored values as they are.
  case: resize-linear-1x1x1x2-size=1x4-half_pixel-int8-NHWC-forward-input_scale=1-input_zero_point=0-output_scale=2-output_zero_point=0
- <<: *not-requantised
  backend: [litert, "litert:builtin"]
  select: mode=linear requantised=true dtype=int16
  case: resize-linear-1x1x1x2-size=1x4-half_pixel-int16-NHWC-forward-input_scale=1-input_zero_point=0-output_scale=2-output_zero_point=0
- name: litert-int16-linear-reads-past-input
  backend: [litert, "litert:builtin"]
  class: defect
  seen_in: 2.4.1
  select: mode=linear dtype=int16
  model: ratio-in-10-bits-past-the-end
  cause: >-
    The int16 kernel of RESIZE_BILINEAR rounds its ratio of sizes to 10 fractional bits, so on a long axis the source
    coordinate drifts beyond the last pixel. The lower neighbour's index is not clamped, so the kernel reads past the
    input.
  contradicts: >-
    A legal model must not read memory outside its input tensor. The float32 kernel of the same operator resizes the
    same shapes correctly.
  case: resize-linear-1x3x2x100-size=3x1283-asymmetric-int16-NHWC-forward
  cases:  # the last outputs are whatever the memory held
    - resize-linear-1x3x2x100-size=3x1283-asymmetric-int16-NCHW-forward
    - resize-linear-1x3x2x100-size=3x1283-asymmetric-int16-NHWC-forward
- name: litert-int16-linear-drifts
  backend: [litert, "litert:builtin"]
  class: limit
  seen_in: 2.4.1
  select: mode=linear dtype=int16
  model: ratio-in-10-bits
  cause: >-
    The int16 kernel rounds its ratio to 10 fractional bits. That costs a hundred steps on a few pixels, and its
    coordinates drift by up to a pixel in every 2,048 outputs.
  case: resize-linear-1x1x1x5-size=1x11-half_pixel-int16-NHWC-forward
- name: litert-nearest-does-not-requantise
  backend: [litert, "litert:builtin"]
  class: limit
  seen_in: 2.4.1
  select: mode=nearest requantised=true
  model: not-requantised
  cause: >-
    Nearest copies the stored values, whatever the output's scale and zero point. The specification, which forbids
    others for bilinear, does not list this operator.
  case: resize-nearest-1x1x1x2-size=1x4-asymmetric-floor-int8-NHWC-forward-input_scale=1-input_zero_point=0-output_scale=2-output_zero_point=0
