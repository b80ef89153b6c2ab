- name: keras-huge-position-reads-first-pixel
  backend: keras
  class: limit
  seen_in: 3.16.0
  hardware: an x86 CPU, on which a cast that overflows gives the most negative integer
  select: op=grid_sample padding=border points=huge,inf
  model: index-overflows-int32
  cause: >-
    map_coordinates casts a position to int32 before it clamps it. From 2^31 on, and at infinity, the cast overflows, and
    fill_mode="nearest" reads the first pixel in place of the last.
  case: grid_sample-linear-2x3x5x7-size=6x9-border-half_pixel-points=huge-float32-NCHW-forward
- name: keras-map-coordinates-gradient-stalls
  backend: keras
  class: limit
  seen_in: 3.16.0
  select: op=grid_sample direction=backward dtype=float16,bfloat16
  model: narrow-sums-by-tap
  cause: The gradient of each gather is summed in the input's 16-bit type, and stalls where many points read one pixel.
  case: grid_sample-nearest-1x2x4x5-size=50x60-zeros-half_pixel-points=pile-bfloat16-NCHW-backward-data=positive
- name: keras-map-coordinates-flushes-subnormals
  backend: keras
  class: documented
  seen_in: 3.16.0
  source: https://github.com/tensorflow/tensorflow/blob/05375294e47e60463cfdec7b8ab78cab6bb7625a/tensorflow/python/kernel_tests/denormal_test.py
  select: op=grid_sample data=subnormal
  model: subnormals-flushed
  cause: TensorFlow's CPU kernels flush subnormals to zero, as its own tests require. Even order=0 multiplies by 1.
  case: grid_sample-nearest-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-forward-data=subnormal
  cases:  # the output is all zeros, as that of any broken kernel may be
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-reflection-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-reflection-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-border-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-border-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-border-half_pixel-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-border-half_pixel-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-align_corners-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-align_corners-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-border-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-border-half_pixel-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-border-half_pixel-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-align_corners-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-align_corners-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-half_pixel-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-half_pixel-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-nearest-1x2x5x6x7-size=4x5x6-reflection-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-nearest-1x2x5x6x7-size=4x5x6-reflection-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-nearest-2x3x9x11-size=8x9-border-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-nearest-2x3x9x11-size=8x9-border-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-nearest-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-nearest-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-forward-data=subnormal
