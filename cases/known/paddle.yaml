- name: paddle-copies-despite-scale
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/2bcffe98c0ed0d71dbf023e9c3e2714bb23ec27f/paddle/phi/kernels/cpu/interpolate_kernel.cc
  select: unchanged=true fractional=true
  model: copy-if-shape-unchanged
  cause: >-
    Where scale_factor leaves every extent unchanged, such as 1.125 on 4 pixels, interpolate copies the input. At any
    other output size it samples by the scale.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, where scale_factor is used as given unless
    recompute_scale_factor is set. The kernel does use it on such an axis as soon as another axis changes size.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float32-NCHW-forward-data=ramp
- name: paddle-float64-in-float32
  backend: paddle
  class: limit
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/2bcffe98c0ed0d71dbf023e9c3e2714bb23ec27f/paddle/phi/kernels/cpu/interpolate_kernel.cc
  select:
    - dtype=float64 mode=nearest,linear,cubic
    - dtype=float64 mode=adaptive direction=backward
  model: float32-weights
  cause: >-
    The ratio, and in most kernels the weights, are float32 even for float64 data, as is the divisor in area's
    gradient.
  case: resize-linear-1x1x1x2-size=1x4-align_corners-float64-NCHW-forward
- name: paddle-extent-1-has-ratio-0
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/issues/46214
  select: rank=4 mode=linear,cubic min_out=1 antialias=false exclude_outside=false align_corners=false
  model: ratio-0-at-extent-1
  cause: >-
    For a 4-D input, an output height or width of 1 makes the kernel set the ratio of sizes to 0, so bilinear samples
    index 0 and bicubic the coordinate -0.5. Paddle's tests have the same rule, but its documented formula, and its
    kernels for 3-D and 5-D inputs, give the centre.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, whose half-pixel formula (align_mode 0) puts a single output
    at the centre of the input. Paddle's own linear and trilinear kernels sample there.
  upstream: https://github.com/PaddlePaddle/Paddle/issues/46214
  case: resize-linear-1x1x1x5-size=1x1-half_pixel-float32-NCHW-forward-data=ramp_from_5
- name: paddle-linear-gradient-at-extent-1
  backend: paddle
  class: defect
  seen_in: 3.3.1
  select: rank=3 mode=linear direction=backward collapsed_axis=true coordinates=half_pixel,half_pixel_symmetric
  model: ratio-0-at-extent-1
  cause: >-
    With mode='linear' and an output width of 1, the forward samples the centre of the input, but the whole gradient
    goes to index 0.
  contradicts: Its own forward, which reads the centre of the input.
  case: resize-linear-1x1x5-size=1-half_pixel-float32-NCHW-backward-data=ones
- name: paddle-antialias-does-not-align-corners
  backend: paddle
  class: defect
  seen_in: 3.3.1
  select: coordinates=align_corners exclude_outside=true
  model: half-pixel-at-aligned-ratio
  cause: >-
    With antialias=True, align_corners=True changes only the ratio of sizes. The coordinates keep their shift of half a
    pixel, so the corners are not aligned.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, where align_corners=True aligns the centres of the corner
    pixels and keeps their values. It makes no exception for antialias.
  case: resize-linear-1x1x1x2-size=1x3-align_corners-exclude_outside-antialias-float32-NCHW-forward-data=ramp
- name: paddle-area-refuses-scale
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/00595c660581d42a212dba9f20efdb5ddeef2a0a/python/paddle/nn/functional/common.py
  select: mode=adaptive sized_by_scale=true
  status: error
  message: "ValueError: output size can not be None in AREA mode"
  cause: interpolate with mode='area' raises a ValueError when it is given scale_factor in place of size.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, which asks for either size or scale_factor, and makes no
    exception for mode='area'.
  case: resize-adaptive-1x1x2-scale=2-float32-NCHW-forward
- name: paddle-area-refuses-scale
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/00595c660581d42a212dba9f20efdb5ddeef2a0a/python/paddle/nn/functional/common.py
  select: mode=adaptive invalid=true scale!=none
  status: error
  message: "its refusal does not count* ValueError: output size can not be None in AREA mode"
  cause: interpolate with mode='area' raises a ValueError when it is given scale_factor in place of size.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, which asks for either size or scale_factor, and makes no
    exception for mode='area'.
  case: resize-adaptive-1x2x4x4-scale=-1x-1-float32-NCHW-forward-invalid
- name: paddle-area-ignores-data-format
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/00595c660581d42a212dba9f20efdb5ddeef2a0a/python/paddle/nn/functional/common.py
  select: mode=adaptive layout=NHWC
  model: taken-for-channels-first
  cause: >-
    interpolate with mode='area' does not pass data_format on to adaptive pooling. So it resizes the last axes of a
    channels-last input, which include the channels.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, where data_format gives the layout of both input and output,
    and only depth, height and width are resized.
  case: resize-adaptive-1x1x2x2-size=3x3-float32-NHWC-forward
- name: paddle-area-ignores-data-format
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/00595c660581d42a212dba9f20efdb5ddeef2a0a/python/paddle/nn/functional/common.py
  select: mode=adaptive layout=NHWC direction=backward
  status: error
  message: "AssertionError: Tensor shape not match"
  cause: >-
    interpolate with mode='area' does not pass data_format on to adaptive pooling. So it resizes the last axes of a
    channels-last input, which include the channels.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, where data_format gives the layout of both input and output,
    and only depth, height and width are resized.
  case: resize-adaptive-1x1x2x2-size=3x3-float32-NHWC-backward
- name: paddle-area-has-no-rank-check
  backend: paddle
  class: limit
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/00595c660581d42a212dba9f20efdb5ddeef2a0a/python/paddle/nn/functional/common.py
  select: mode=adaptive invalid=true rank>5
  status: error
  message: "a programming error is no refusal: UnboundLocalError: * 'out'"
  cause: >-
    Area has no check for an input of rank 6 or more. The call fails all the same, on a variable that was never set.
  case: resize-adaptive-1x1x2x2x2x2-size=3x3x3x3-float32-NCHW-forward-invalid
- name: paddle-uint8-linear-truncates-weights
  backend: paddle
  class: defect
  seen_in: 3.3.1
  select: rank=3 mode=linear dtype=uint8
  model: lower-neighbour
  cause: >-
    With mode='linear' on uint8, the kernel casts its interpolation weights to uint8, so each output is a copy of its
    lower neighbour.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, which lists uint8 as a type of x, and defines linear as a
    point on the line between two neighbours. Paddle's bilinear and trilinear do blend uint8 pixels.
  case: resize-linear-1x1x3-size=6-half_pixel-uint8-NCHW-forward
- name: paddle-uint8-truncates
  backend: paddle
  class: limit
  seen_in: 3.3.1
  select: rank=4,5 mode=linear dtype=uint8 antialias=false
  model: truncation
  cause: >-
    Bilinear and trilinear round uint8 results down. That darkens an image by half a step, and can turn a constant 255
    into 254.
  case: resize-linear-1x1x64x61-size=101x97-half_pixel-uint8-NCHW-forward
- name: paddle-uint8-saturates-between-axes
  backend: paddle
  class: documented
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/00595c660581d42a212dba9f20efdb5ddeef2a0a/python/paddle/nn/functional/common.py
  select: dtype=uint8 mode=cubic
  model: saturation-between-axes
  cause: >-
    Antialias promises Pillow's result. As there, uint8 is resized one axis at a time through a uint8 buffer, which
    cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-cubic_a=-0.5-exclude_outside-antialias-uint8-NCHW-forward-data=extremes
- name: paddle-gradient-stalls
  backend: paddle
  class: limit
  seen_in: 3.3.1
  select: op=resize direction=backward dtype=float16,bfloat16
  model: narrow-sums-by-pixel
  cause: The gradients accumulate in the 16-bit type, so a long sum stops growing.
  case: resize-nearest-1x1x1x1-size=1x700-asymmetric-floor-bfloat16-NCHW-backward-data=ones
- name: paddle-area-sum-overflows
  backend: paddle
  class: limit
  seen_in: 3.3.1
  select: mode=adaptive data=near_max dtype!=float16
  model: sum-before-dividing
  cause: Area sums before it divides, so a mean that fits the type overflows.
  case: resize-adaptive-1x1x1x2-size=1x1-float32-NCHW-forward-data=near_max
- name: paddle-area-negative-size-crashes
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/00595c660581d42a212dba9f20efdb5ddeef2a0a/python/paddle/nn/functional/common.py
  select: mode=adaptive invalid=true max_out<0
  status: crash
  message: killed by SIGSEGV
  cause: interpolate with mode='area' does not check size, and two negative values end in a segmentation fault.
  contradicts: >-
    The other modes of paddle.nn.functional.interpolate, which refuse a size that is not positive with an error.
  case: resize-adaptive-1x2x4x4-size=-2x-2-float32-NCHW-forward-invalid
- name: paddle-area-accepts-size-0
  backend: paddle
  class: documented
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/00595c660581d42a212dba9f20efdb5ddeef2a0a/python/paddle/nn/functional/common.py
  select:
    - mode=adaptive invalid=true min_out=0
    - mode=adaptive invalid=true scale=0,0.1
  model: empty-result
  cause: Area is documented as a call of adaptive pooling, which gives an empty array for an output extent of 0.
  case: resize-adaptive-1x2x4x4-size=0x0-float32-NCHW-forward-invalid
- name: paddle-infers-beside-zero
  backend: paddle
  class: documented
  seen_in: 3.3.1
  select: op=reshape invalid=true elements=0
  model: empty-result
  cause: >-
    Beside an extent of 0, where -1 could be anything, reshape infers it from the other extents, by a rule of its own
    in its source.
  case: reshape-0x3-target=0x-1-float32-forward-invalid
- name: paddle-accepts-empty-input
  backend: paddle
  class: defect
  seen_in: 3.3.1
  select: op=resize invalid=true elements=0
  kind: accepted
  cause: >-
    interpolate resizes an input of height 0 to an output that has pixels, in area mode and in channels-last nearest and
    bilinear. The output holds NaNs or whatever was in memory.
  contradicts: Paddle's own check in nearest and bilinear, which raises a ValueError for an NCHW input of height 0.
  case: resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
  cases:  # the output is whatever the memory held
    - resize-adaptive-1x2x0x4-size=3x3-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
