- name: opencv-arm-halving-ignores-scale
  backend: opencv@arm64
  class: defect
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/issues/29985
  select: mode=linear dtype=uint8 scale=0.5x0.5 fractional=true channels<=4
  model: ratio-from-sizes
  cause: >-
    On Arm, with fx and fy both 0.5, cv::resize can hand uint8 INTER_LINEAR to KleidiCV, which samples by the ratio of
    the sizes. On x86, and at other scales, it samples by fx and fy. This was seen under the QEMU emulator, and is
    reported upstream from a Cortex-A55.
  contradicts: >-
    The same cv::resize call on x86, and its documentation, in which fx and fy are the scale factors, taken from the
    sizes only when they are 0. The upstream report finds the same disagreement, and holds KleidiCV's result to be the
    right one.
  upstream: https://github.com/opencv/opencv/issues/29985
  case: resize-linear-1x4x2x9-scale=0.5x0.5-half_pixel-uint8-NCHW-forward
- name: opencv-arm-linear-has-7-bit-weights
  backend: opencv@arm64
  class: limit
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/blob/0dd31c3bba49e26298458ce2e18969a31dbd7df8/hal/carotene/src/resize.cpp
  select: mode=linear dtype=uint8 channels=1,4 out_h>=8
  model: fraction-raised-to-7-bits
  cause: >-
    At some sizes, uint8 INTER_LINEAR with 1 or 4 channels goes to Carotene, which cuts the first pixel's weight to
    steps of 1/128, so results can be off by nearly 4. This was seen under QEMU, where the output equals, bit for
    bit, what the source computes.
  case: resize-linear-1x1x1x10-size=8x9-half_pixel-uint8-NCHW-forward-data=extremes
