- name: jax-rounds-halves-away-from-zero
  backend: jax
  class: documented
  seen_in: 0.10.2
  select: op=grid_sample mode=nearest
  model: halves-round-away-from-zero
  cause: >-
    With order=0, map_coordinates rounds an exact half away from zero, as its source says by name. grid_sample takes the
    even pixel.
  case: grid_sample-nearest-1x2x4x8-size=7x9-zeros-half_pixel-points=halves-float32-NCHW-forward
- name: jax-map-coordinates-gradient-stalls
  backend: jax
  class: limit
  seen_in: 0.10.2
  select: op=grid_sample direction=backward dtype=float16,bfloat16
  model: narrow-sums-by-tap
  cause: The gradient of each gather is summed in the input's 16-bit type, and stalls where many points read one pixel.
  case: grid_sample-nearest-1x2x4x5-size=50x60-zeros-half_pixel-points=pile-bfloat16-NCHW-backward-data=positive
- name: jax-map-coordinates-flushes-subnormals
  backend: jax
  class: documented
  seen_in: 0.10.2
  source: https://github.com/jax-ml/jax/issues/16200
  select: op=grid_sample data=subnormal
  model: subnormals-flushed
  cause: XLA runs on the CPU with subnormals flushed to zero, which its maintainers intend.
  case: grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NCHW-forward-data=subnormal
  cases:  # the output is all zeros, as that of any broken kernel may be
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-reflection-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-reflection-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-half_pixel-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-1x2x5x6x7-size=4x5x6-zeros-half_pixel-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-border-half_pixel-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-zeros-align_corners-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-zeros-half_pixel-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-zeros-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-zeros-half_pixel-points=random-float32-NHWC-backward-data=subnormal
    - grid_sample-linear-1x8x5x6x7-size=4x5x6-zeros-half_pixel-points=random-float32-NHWC-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-border-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-nearest-1x2x5x6x7-size=4x5x6-reflection-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-nearest-2x3x9x11-size=8x9-border-align_corners-points=random-float32-NCHW-backward-data=subnormal
    - grid_sample-nearest-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-backward-data=subnormal
- name: jax-huge-position-has-a-slope
  backend: jax
  class: limit
  seen_in: 0.10.2
  select: op=grid_sample direction=backward_grid points=huge
  model: next-index-wraps
  cause: >-
    From 2^31 on a position's int32 index saturates, and the next one wraps to the first pixel. With mode='nearest' the
    result is still right, but the position gets a gradient where it should have none.
  case: grid_sample-linear-2x3x5x7-size=6x9-border-half_pixel-points=huge-float32-NCHW-backward_grid
