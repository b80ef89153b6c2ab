- name: paddle-copies-despite-scale
  backend: paddle
  select: unchanged=true fractional=true
  kind: values
  diagnosis: copy
  cause: Where no extent changes the input is copied, whatever the scale.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float32-NCHW-forward-data=ramp
- name: paddle-float64-in-float32
  backend: paddle
  select: ["dtype=float64 mode=linear,cubic", dtype=float64 mode=adaptive direction=backward]
  kind: values
  diagnosis: narrow-arithmetic
  cause: Ratios, coordinates and weights are float32 even for float64 data, as is the divisor in area's gradient.
  case: resize-linear-1x1x1x2-size=1x4-align_corners-float64-NCHW-forward
- name: paddle-extent-1-has-ratio-0
  backend: paddle
  select:
    - rank=4 mode=linear min_out=1 antialias=false coordinates=half_pixel,half_pixel_symmetric
    - rank=4 mode=cubic min_out=1 antialias=false exclude_outside=false coordinates!=align_corners
  kind: values
  cause: >-
    In two dimensions an output extent of 1 gets the ratio 0, so bilinear samples index 0 and bicubic the
    coordinate -0.5, where half-pixel means the centre.
  case: resize-linear-1x1x1x5-size=1x1-half_pixel-float32-NCHW-forward-data=ramp
- name: paddle-extent-1-differs-by-rank
  backend: paddle
  select: rank=3,5 mode=linear flags=true collapsed_axis=true align_corners=false align_mode=0
  kind: values
  diagnosis: coordinates
  cause: >-
    Linear and trilinear sample the centre at an output extent of 1, where bilinear and the 2021 operator, which
    the align flags stand for, sample index 0.
  case: resize-linear-1x1x5-size=1-align_corners=false-align_mode=0-float32-NCHW-forward-data=ramp
- name: paddle-linear-gradient-at-extent-1
  backend: paddle
  select: rank=3 mode=linear direction=backward collapsed_axis=true coordinates=half_pixel,half_pixel_symmetric
  kind: values
  cause: At an output extent of 1, one-dimensional linear samples the centre, and its gradient goes to index 0.
  case: resize-linear-1x1x5-size=1-half_pixel-float32-NCHW-backward-data=ones
- name: paddle-area-ignores-data-format
  backend: paddle
  select: mode=adaptive layout=NHWC
  status: [fail, error]
  cause: Area does not pass data_format on, so it pools the last axes of a channels-last input.
  case: resize-adaptive-1x1x2x2-size=3x3-float32-NHWC-forward
- name: paddle-uint8-linear-truncates-weights
  backend: paddle
  select: rank=3 mode=linear dtype=uint8
  kind: values
  cause: One-dimensional linear casts its weights to uint8, which makes it pick the lower neighbour.
  case: resize-linear-1x1x3-size=6-half_pixel-uint8-NCHW-forward
- name: paddle-uint8-saturates-between-axes
  backend: paddle
  select: dtype=uint8 mode=cubic
  kind: values
  diagnosis: range
  cause: Antialiased uint8 is resized one axis at a time through a uint8 buffer, which cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-cubic_a=-0.5-exclude_outside-antialias-uint8-NCHW-forward-data=extremes
- name: paddle-gradient-stalls
  backend: paddle
  select: direction=backward dtype=float16,bfloat16 growth>=64
  kind: values
  diagnosis: accumulation
  cause: The gradients accumulate in the 16-bit type, so a long sum stops growing.
  case: resize-nearest-1x1x1x1-size=1x512-asymmetric-floor-bfloat16-NCHW-backward-data=ones
- name: paddle-area-sum-overflows
  backend: paddle
  select: mode=adaptive data=near_max dtype!=float16
  kind: values
  diagnosis: range
  cause: Area sums before it divides, so a mean that fits the type overflows.
  case: resize-adaptive-1x1x1x2-size=1x1-float32-NCHW-forward-data=near_max
- name: paddle-area-negative-size-crashes
  backend: paddle
  select: mode=adaptive invalid=true max_out<0
  status: crash
  cause: Area does not check its size, and two negative extents end in a segmentation fault.
  case: resize-adaptive-1x2x4x4-size=-2x-2-float32-NCHW-forward-invalid
