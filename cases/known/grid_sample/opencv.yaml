- name: opencv-remap-in-32nds
  when: there are 2 channels or over 4
  backend: opencv
  class: limit
  seen_in: 5.1.0
  source: https://github.com/opencv/opencv/issues/25937
  select:
    - op=grid_sample mode=linear channels=2
    - op=grid_sample mode=linear channels>4
  model: positions-in-32nds
  cause: >-
    With 2 channels, as in a flow field, or with more than 4, linear remap rounds each position to 1/32 of a pixel. With
    1, 3 or 4 it does not.
  case: grid_sample-linear-1x2x3x4-size=3x3-border-half_pixel-points=random-float32-NHWC-forward
- name: opencv-remap-index-saturates
  backend: opencv
  class: limit
  seen_in: 5.1.0
  select:
    - op=grid_sample mode=linear points=huge channels=2
    - op=grid_sample mode=linear points=huge channels>4
  model: [positions-in-32nds, index-saturates-in-int16]
  cause: >-
    With 2 channels or more than 4, linear remap holds a position's whole part in 16 bits. A point more than 32,767
    pixels out is reflected from there, and not from where it lies.
  case: grid_sample-linear-2x2x5x9-size=5x9-reflection-half_pixel-points=huge-float32-NCHW-forward
- name: opencv-cubic-remap-stops-reflecting
  backend: opencv
  class: defect
  seen_in: 5.1.0
  select: op=grid_sample mode=cubic padding=reflection
  model: positions-limited
  cause: >-
    cv::remap with INTER_CUBIC clamps a position to between −m and 2m, where m is the axis's length and at least 16, and
    only then reflects it. So further out it repeats one value, where nearest and linear go on reflecting.
  contradicts: >-
    cv::remap with INTER_NEAREST and INTER_LINEAR, which go on reflecting under the same borderMode. Its documentation
    sets no such limit for INTER_CUBIC.
  case: grid_sample-cubic-1x1x5x7-size=6x9-reflection-half_pixel-points=far_outside-float32-NHWC-forward
- name: opencv-remap-extrapolates-at-huge-positions
  backend: opencv
  class: limit
  seen_in: 5.1.0
  select: op=grid_sample mode=linear padding=reflection points=huge channels=1,3,4
  model: fraction-overflows-int32
  cause: >-
    From 2^31 pixels on, the 32-bit index no longer follows the position, and linear remap takes their difference for
    the fraction. With a reflected border the result is then about as large as the position.
  case: grid_sample-linear-2x3x5x7-size=6x9-reflection-align_corners-points=huge-float32-NCHW-forward
- name: opencv-arm-remap-extrapolates-past-the-border
  backend: opencv@arm64
  class: limit
  seen_in: 5.1.0
  select: op=grid_sample mode=linear padding=border points=huge,inf channels=1,3,4
  model: fraction-overflows-int32
  cause: >-
    On Arm, linear remap gives a result about as large as the position from 2^31 pixels on with BORDER_REPLICATE too.
    On x86 it gives the edge. This was seen under QEMU.
  case: grid_sample-linear-2x3x5x7-size=6x9-border-half_pixel-points=huge-float32-NCHW-forward
