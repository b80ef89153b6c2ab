- name: tensorflow-bicubic-table
  backend: [tensorflow, keras]
  class: limit
  seen_in: 2.22.0
  source: https://github.com/tensorflow/tensorflow/blob/023ab92b0a2b63392214443c20f3279bb75845d4/tensorflow/core/kernels/image/resize_bicubic_op.cc
  select: mode=cubic antialias=false
  model: fraction-rounded-to-10-bits
  cause: ResizeBicubic takes its weights from a table of 1,024 steps, so results are off by up to about 1e-3.
  case: resize-cubic-1x1x1x2-size=1x3-half_pixel-cubic_a=-0.5-exclude_outside-float32-NHWC-forward-data=ramp
- name: tensorflow-antialias-gradient-needs-float32
  backend: [tensorflow, keras]
  class: defect
  seen_in: 2.22.0
  source: https://github.com/tensorflow/tensorflow/blob/215850f0cc9855db9c3b66e97fd62518496e0908/tensorflow/core/kernels/image/scale_and_translate_op.cc
  select:
    - direction=backward dtype!=float32 antialias=true
    - direction=backward dtype!=float32 mode=lanczos3,lanczos5,gaussian,mitchell
  status: error
  message: "InvalidArgumentError: cannot compute ScaleAndTranslateGrad as input #1(zero-based) was expected to be a float tensor"
  cause: >-
    With antialias or a Lanczos, Gaussian or Mitchell method, the forward of tf.image.resize takes any type. Its
    gradient passes the input on to ScaleAndTranslateGrad, which takes only float32, and so raises an error.
  contradicts: >-
    The forward of the same tf.image.resize call, whose operator ScaleAndTranslate lists half, bfloat16 and float64
    among its input types, and the gradient of bilinear without antialias, which takes those types.
  case: resize-lanczos3-1x1x1x1-size=1x2-half_pixel-exclude_outside-float16-NHWC-backward
- name: tensorflow-nearest-gradient-stalls
  backend: [tensorflow, keras]
  class: limit
  seen_in: 2.22.0
  select: mode=nearest direction=backward dtype=float16,bfloat16
  model: narrow-sums-by-pixel
  cause: The nearest gradient accumulates in the 16-bit type, so a long sum stops growing.
  case: resize-nearest-1x1x1x1-size=1x700-asymmetric-floor-bfloat16-NHWC-backward-data=ones
- name: tensorflow-flushes-subnormals
  backend: [tensorflow, keras]
  class: documented
  seen_in: 2.22.0
  source: https://github.com/tensorflow/tensorflow/blob/05375294e47e60463cfdec7b8ab78cab6bb7625a/tensorflow/python/kernel_tests/denormal_test.py
  select: op=resize data=subnormal
  model: subnormals-flushed
  cause: The CPU kernels run with subnormals flushed to zero, as its own tests require.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
  cases:  # the output is all zeros, as that of any broken kernel may be
    - resize-area-2x2x13x17-size=5x7-float32-NCHW-forward-data=subnormal
    - resize-area-2x3x5x7-size=8x11-float32-NCHW-forward-data=subnormal
    - resize-area-2x3x5x7-size=8x11-float32-NHWC-forward-data=subnormal
    - resize-area-2x8x5x7-size=8x11-float32-NCHW-forward-data=subnormal
    - resize-area-2x8x5x7-size=8x11-float32-NHWC-forward-data=subnormal
    - resize-cubic-2x2x13x17-size=5x7-align_corners-float32-NCHW-backward-data=subnormal
    - resize-cubic-2x2x13x17-size=5x7-align_corners-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x2x13x17-size=5x7-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-cubic-2x2x13x17-size=5x7-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-align_corners-float32-NCHW-backward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-align_corners-float32-NHWC-backward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NCHW-backward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-align_corners-float32-NCHW-backward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-align_corners-float32-NHWC-backward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NCHW-backward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-half_pixel-cubic_a=-0.5-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-lanczos3-2x2x13x17-size=5x7-half_pixel-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-lanczos3-2x2x13x17-size=5x7-half_pixel-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-lanczos3-2x3x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NCHW-backward-data=subnormal
    - resize-lanczos3-2x3x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=subnormal
    - resize-lanczos3-2x3x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-lanczos3-2x3x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-lanczos3-2x8x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NCHW-backward-data=subnormal
    - resize-lanczos3-2x8x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=subnormal
    - resize-lanczos3-2x8x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-lanczos3-2x8x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-align_corners-float32-NHWC-backward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-asymmetric-float32-NHWC-backward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-half_pixel-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-half_pixel-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-half_pixel-float32-NHWC-backward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NCHW-backward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NHWC-backward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float32-NCHW-backward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float32-NHWC-backward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NCHW-backward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-backward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NHWC-backward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NCHW-backward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NHWC-backward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-asymmetric-float32-NCHW-backward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-asymmetric-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-asymmetric-float32-NHWC-backward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NCHW-backward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NHWC-backward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-exclude_outside-antialias-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NCHW-backward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NHWC-backward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-align_corners-round_prefer_ceil-float32-NCHW-backward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-align_corners-round_prefer_ceil-float64-NCHW-backward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-asymmetric-floor-float32-NHWC-backward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-asymmetric-floor-float64-NHWC-backward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-half_pixel-round_prefer_ceil-float32-NCHW-backward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-half_pixel-round_prefer_ceil-float64-NCHW-backward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-align_corners-round_prefer_ceil-float32-NHWC-backward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-align_corners-round_prefer_ceil-float64-NHWC-backward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-float32-NCHW-backward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-float32-NHWC-backward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-float64-NCHW-backward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-half_pixel-round_prefer_ceil-float32-NCHW-backward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-half_pixel-round_prefer_ceil-float32-NHWC-backward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-half_pixel-round_prefer_ceil-float64-NHWC-backward-data=subnormal
    - resize-nearest-2x8x5x7-size=8x11-asymmetric-floor-float32-NCHW-backward-data=subnormal
    - resize-nearest-2x8x5x7-size=8x11-asymmetric-floor-float32-NHWC-backward-data=subnormal
    - resize-nearest-2x8x5x7-size=8x11-half_pixel-round_prefer_ceil-float32-NCHW-backward-data=subnormal
    - resize-nearest-2x8x5x7-size=8x11-half_pixel-round_prefer_ceil-float32-NHWC-backward-data=subnormal
- name: tensorflow-antialias-spreads-nan
  backend: [tensorflow, keras]
  class: limit
  seen_in: 2.22.0
  source: https://github.com/tensorflow/tensorflow/blob/215850f0cc9855db9c3b66e97fd62518496e0908/tensorflow/core/kernels/image/scale_and_translate_op.cc
  select:
    - data=nan,inf antialias=true
    - data=nan,inf mode=lanczos3,lanczos5,gaussian,mitchell
  model: padded-windows
  cause: ScaleAndTranslate pads each window to one length with zero weights, and zero times a NaN is a NaN.
  case: resize-linear-1x2x9x9-size=9x17-half_pixel-exclude_outside-antialias-float32-NHWC-forward-data=nan
- name: tensorflow-area-sum-overflows
  backend: tensorflow
  class: limit
  seen_in: 2.22.0
  source: https://github.com/tensorflow/tensorflow/blob/023ab92b0a2b63392214443c20f3279bb75845d4/tensorflow/core/kernels/image/resize_area_op.cc
  select: mode=area data=near_max dtype!=float16
  model: sum-before-dividing
  cause: Area sums before it divides, so a mean that fits float32 overflows.
  case: resize-area-1x1x1x2-size=1x1-float32-NHWC-forward-data=near_max
- name: tensorflow-infers-beside-zero
  backend: tensorflow
  class: documented
  seen_in: 2.22.0
  source: https://github.com/tensorflow/tensorflow/blob/a37ddd9c789d6f96597687992a88d961d3c3eae8/tensorflow/core/kernels/reshape_op.h
  select: op=reshape invalid=true elements=0
  model: empty-result
  cause: >-
    Beside an extent of 0, where -1 could be anything, reshape infers it from the other extents, by a rule of its own
    in its source.
  case: reshape-0x3-target=0x-1-float32-forward-invalid
