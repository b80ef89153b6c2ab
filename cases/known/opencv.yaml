- name: opencv-copies-despite-scale
  backend: [opencv, "opencv:exact"]
  class: defect
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/issues/11779
  select: unchanged=true fractional=true
  model: copy-if-shape-unchanged
  cause: >-
    Where the output has the input's size, cv::resize copies the image, even if fx or fy is not 1. At any other size it
    samples by fx and fy.
  contradicts: >-
    The documentation of cv::resize, in which fx and fy are the scale factors, taken from the sizes only when they are
    0, and its own result wherever the size changes.
  upstream: https://github.com/opencv/opencv/issues/11779
  case: resize-linear-1x1x1x4-scale=1x1.1-half_pixel-float32-NHWC-forward-data=ramp
- name: opencv-nearest-exact-ignores-scale
  unless: extent × scale is not whole
  backend: [opencv, "opencv:exact"]
  class: documented
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/pull/28873
  select: mode=nearest rounding=round_prefer_ceil fractional=true
  model: ratio-from-sizes
  cause: >-
    INTER_NEAREST_EXACT promises Pillow's result, and like Pillow takes its ratio from the sizes, whatever fx and fy
    are.
  case: resize-nearest-1x1x1x7-scale=1x4.2-half_pixel-round_prefer_ceil-float32-NHWC-forward-data=ramp
- name: opencv-float64-in-float32
  backend: [opencv, "opencv:exact"]
  class: limit
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/blob/00ae3faaa5f4f43066b6f4993a828239446fdb17/modules/imgproc/src/resize.cpp
  select: dtype=float64 mode=linear,cubic,area,lanczos4
  model: float32-weights
  cause: Coordinates and weights can be float32 even for float64 images.
  case: resize-area-1x1x1x5-size=1x1-float64-NHWC-forward
- name: opencv-area-with-mixed-directions
  backend: [opencv, "opencv:exact"]
  class: documented
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/issues/21472
  select: mode=area grows=true shrinks=true
  model: area-by-two-taps
  cause: >-
    If one axis grows, INTER_AREA uses two taps on both, so the axis that shrinks is not averaged. A comment in its
    source says that true area needs both axes to shrink.
  case: resize-area-1x1x1x3-size=2x1-float32-NHWC-forward-data=ramp_from_5
- name: opencv-area-drops-slivers
  when: it shrinks to 1,000 pixels or more, at some sizes such as 4,032 to 1,333
  backend: opencv
  class: limit
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/blob/00ae3faaa5f4f43066b6f4993a828239446fdb17/modules/imgproc/src/resize.cpp
  select: mode=area grows=false max_out>=1000
  model: area-drops-slivers
  cause: >-
    When shrinking, INTER_AREA leaves out a pixel of which a box covers a thousandth or less, so those weights do not
    sum to 1. That needs a thousand outputs along an axis.
  case: resize-area-1x1x1x1002-size=1x1001-float32-NHWC-forward
- name: opencv-area-spreads-nan
  backend: [opencv, "opencv:exact"]
  class: limit
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/blob/00ae3faaa5f4f43066b6f4993a828239446fdb17/modules/imgproc/src/resize.cpp
  select: mode=area grows=true data=nan,inf
  model: area-by-two-taps
  cause: When enlarging, INTER_AREA reads the next pixel even under a weight of zero, and zero times a NaN is a NaN.
  case: resize-area-2x3x5x7-size=8x11-float32-NCHW-forward-data=nan
- name: opencv-area-enlarging-reads-previous-pixel
  when: it enlarges, at some sizes such as 14 to 18
  backend: [opencv, "opencv:exact"]
  class: limit
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/blob/00ae3faaa5f4f43066b6f4993a828239446fdb17/modules/imgproc/src/resize.cpp
  select: mode=area grows=true shrinks=false max_out>16
  model: area-by-two-taps
  cause: >-
    When enlarging, where an output begins exactly on a pixel's edge and the product rounds just below it, INTER_AREA
    copies the previous pixel.
  case: resize-area-1x1x1x14-size=1x18-float32-NHWC-forward-data=ramp
- name: opencv-exact-linear-has-8-bit-weights
  when: a ratio is not a power of two
  backend: "opencv:exact"
  class: limit
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/blob/e4d7984aa65b37dccf1c39f6950fe01a2a46a5f7/modules/imgproc/src/resize.cpp
  select: mode=linear dtype=uint8
  model: fraction-rounded-to-8-bits
  cause: For uint8, INTER_LINEAR_EXACT has its weights in steps of 1/256, so results can be off by more than one step.
  case: resize-linear-1x2x3x20-size=4x33-half_pixel-uint8-NHWC-forward
- name: opencv-cubic-overflows
  backend: [opencv, "opencv:exact"]
  class: limit
  seen_in: 5.1.0
  select: mode=cubic data=near_max
  model: partial-sums-overflow
  cause: A partial sum of the cubic taps overflows where the result would fit.
  case: resize-cubic-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=near_max
