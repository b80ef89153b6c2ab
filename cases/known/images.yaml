- name: opencv-copies-despite-scale
  backend: opencv
  select: unchanged=true fractional=true
  kind: values
  diagnosis: copy
  cause: Where no extent changes the image is copied, whatever fx and fy are.
  case: resize-linear-1x1x1x4-scale=1x1.1-half_pixel-float32-NHWC-forward-data=ramp
- name: opencv-nearest-exact-ignores-scale
  backend: opencv
  select: mode=nearest rounding=round_prefer_ceil fractional=true
  kind: values
  diagnosis: scale
  cause: INTER_NEAREST_EXACT takes its ratio from the sizes, whatever fx and fy are.
  case: resize-nearest-1x1x1x7-scale=1x4.2-half_pixel-round_prefer_ceil-float32-NHWC-forward-data=ramp
- name: opencv-float64-in-float32
  backend: opencv
  select: dtype=float64 mode=linear,cubic,area
  kind: values
  diagnosis: narrow-arithmetic
  cause: Coordinates and weights are float32 even for float64 images.
  case: resize-area-1x1x1x5-size=1x1-float64-NHWC-forward
- name: opencv-area-with-mixed-directions
  backend: opencv
  select: mode=area grows=true shrinks=true
  kind: values
  cause: If one axis grows, INTER_AREA uses two taps on both, so the axis that shrinks is not averaged.
  case: resize-area-1x1x1x3-size=2x1-float32-NHWC-forward-data=ramp
- name: opencv-area-enlarging-reads-previous-pixel
  backend: opencv
  select: mode=area grows=true shrinks=false max_out>16
  kind: values
  cause: >-
    When enlarging, where an output begins exactly on a pixel's edge and the product rounds just below it,
    INTER_AREA copies the previous pixel.
  case: resize-area-1x1x1x14-size=1x18-float32-NHWC-forward-data=ramp
- name: opencv-area-spreads-nan
  backend: opencv
  select: mode=area grows=true data=nan,inf
  kind: values
  cause: When enlarging, INTER_AREA reads the next pixel even under a weight of zero, and zero times a NaN is a NaN.
  case: resize-area-2x3x5x7-size=8x11-float32-NCHW-forward-data=nan
- name: opencv-cubic-overflows
  backend: opencv
  select: mode=cubic data=near_max
  kind: values
  diagnosis: range
  cause: A partial sum of the cubic taps overflows where the result would fit.
  case: resize-cubic-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=near_max

- name: pillow-uint8-saturates-between-axes
  backend: pillow
  select: dtype=uint8 mode=cubic,lanczos3
  kind: values
  diagnosis: range
  cause: An 8-bit image is resized one axis at a time through an 8-bit buffer, which cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-cubic_a=-0.5-exclude_outside-antialias-uint8-NCHW-forward-data=extremes
