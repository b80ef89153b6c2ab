- name: jax-spreads-nan
  backend: jax
  select: op=resize mode!=nearest data=nan,inf
  kind: values
  diagnosis: spread
  cause: Each axis is a dense matrix product, and zero times a NaN or an infinity is a NaN, so one spoils its plane.
  case: resize-linear-1x1x1x4-size=1x8-half_pixel-float32-NCHW-forward-data=nan
- name: jax-flushes-subnormals
  backend: jax
  select: op=resize data=subnormal dtype!=float16
  kind: values
  diagnosis: range
  cause: XLA runs on the CPU with subnormals flushed to zero.
  case: resize-linear-1x1x2x2-size=3x3-half_pixel-float32-NCHW-forward-data=subnormal
- name: jax-nearest-gradient-stalls
  backend: jax
  select: mode=nearest direction=backward dtype=float16,bfloat16 growth>=64
  kind: values
  diagnosis: accumulation
  cause: The nearest gradient is a scatter that accumulates in the 16-bit type, so a long sum stops growing.
  case: resize-nearest-1x1x1x1-size=1x512-half_pixel-round_prefer_ceil-bfloat16-NCHW-backward-data=ones
- name: jax-lanczos-flat-centre
  backend: jax
  select: mode=lanczos3,lanczos5 dtype=float64 longest>=250
  kind: values
  diagnosis: narrow-arithmetic
  cause: Within 0.001 of a pixel the Lanczos weight is taken to be 1, which is too coarse for float64.
  case: resize-lanczos3-1x1x1000-size=1001-half_pixel-exclude_outside-float64-NCHW-forward
