- name: tosa-bfloat16-nearest-fraction
  backend: tosa
  class: documented
  seen_in: 2026.11.0
  source: https://github.com/arm/tosa-specification/blob/2d0e570fc4715ec9c0a1b8eaf763b69c94c959ae/pseudocode/operators/RESIZE.tosac
  select: mode=nearest dtype=bfloat16
  model: nearest-by-16-bit-fraction
  cause: >-
    The specification divides a coordinate's remainder by the scale's numerator in the data's own type, and the
    simulator follows it. In bfloat16, with a numerator over 256, a fraction just below a half can become one, and
    nearest reads the next pixel.
  case: resize-nearest-1x1x1x2-size=1x257-asymmetric-round_prefer_ceil-bfloat16-NCHW-forward-data=ramp
