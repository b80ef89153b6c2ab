- name: jax-spreads-nan
  backend: jax
  class: limit
  seen_in: 0.10.2
  source: https://github.com/jax-ml/jax/blob/063feea1fc9a4902cabc293ea5bf73ba30146487/jax/_src/image/scale.py
  select: op=resize mode!=nearest data=nan,inf
  model: dense-weights
  cause: >-
    Each axis that changes is a product with a dense matrix, and zero times a NaN or an infinity is a NaN, so one
    spoils everything along those axes.
  case: resize-linear-1x1x1x4-size=1x8-half_pixel-float32-NCHW-forward-data=nan
- name: jax-flushes-subnormals
  backend: jax
  class: documented
  seen_in: 0.10.2
  source: https://github.com/jax-ml/jax/issues/16200
  select: op=resize data=subnormal
  model: subnormals-flushed
  cause: XLA runs on the CPU with subnormals flushed to zero, which its maintainers intend.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
- name: jax-nearest-gradient-stalls
  backend: jax
  class: limit
  seen_in: 0.10.2
  select: mode=nearest direction=backward dtype=float16,bfloat16
  model: narrow-sums-by-tap
  cause: The nearest gradient is a scatter that accumulates in the 16-bit type, so a long sum stops growing.
  case: resize-nearest-1x1x1x1-size=1x700-half_pixel-round_prefer_ceil-bfloat16-NCHW-backward-data=ones
- name: jax-nearest-misses-exact-ratio
  backend: jax
  class: limit
  seen_in: 0.10.2
  source: https://github.com/jax-ml/jax/blob/063feea1fc9a4902cabc293ea5bf73ba30146487/jax/_src/image/scale.py
  select: mode=nearest coordinates!=asymmetric,align_corners
  model: reciprocal-of-size
  cause: >-
    Nearest divides by the size last, and the compiled code behaves as if it multiplied by a rounded reciprocal. At
    some sizes a halving, such as 82 to 41, then reads the previous pixel.
  case: resize-nearest-1x1x3x82-size=2x41-half_pixel-round_prefer_ceil-float32-NCHW-forward
- name: jax-cubic-overflows
  backend: jax
  class: limit
  seen_in: 0.10.2
  select: mode=cubic,lanczos3,lanczos5 data=near_max
  model: partial-sums-overflow
  cause: A partial sum of the taps overflows where the result would fit.
  case: resize-cubic-2x2x13x17-size=5x7-align_corners-float32-NCHW-forward-data=near_max
- name: jax-lanczos-flat-centre
  backend: jax
  class: documented
  seen_in: 0.10.2
  source: https://github.com/jax-ml/jax/blob/063feea1fc9a4902cabc293ea5bf73ba30146487/jax/_src/image/scale.py
  select: mode=lanczos3,lanczos5
  model: flat-lanczos-centre
  cause: >-
    Within 0.001 of a pixel the Lanczos weight is taken to be 1, as a comment in its source says. That shows in
    float64.
  case: resize-lanczos3-1x1x1000-size=1001-half_pixel-exclude_outside-float64-NCHW-forward
- name: jax-accepts-size-0
  backend: jax
  class: documented
  seen_in: 0.10.2
  source: https://github.com/jax-ml/jax/issues/7586
  select:
    - invalid=true min_out=0
    - invalid=true scale=0.1
  model: empty-result
  cause: An output extent of 0 gives an empty array, as its own tests require.
  case: resize-linear-1x2x4x4-size=0x0-half_pixel-float32-NCHW-forward-invalid
- name: jax-accepts-negative-size
  backend: jax
  class: limit
  seen_in: 0.10.2
  select: invalid=true min_out<0
  model: empty-result
  cause: A negative output extent is taken for 0, and gives an empty array.
  case: resize-linear-1x2x4x4-size=-2x-2-half_pixel-float32-NCHW-forward-invalid
