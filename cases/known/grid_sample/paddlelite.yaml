- name: paddlelite-aborts-on-failed-check
  backend: paddlelite
  class: documented
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/0a1b10ce0736fb40ec2bdb626867e1eea4c4b7b9/lite/utils/log/logging.h
  select: invalid=true
  status: crash
  cause: >-
    A failed check prints its reason and aborts the process. Exceptions are an option of the build, which the wheel
    lacks. A negative size is caught only by the allocator's checks.
  message:
    - "killed by SIGABRT * CheckShape] Check failed: (*_dims.size() == 4UL)"
    - "killed by SIGABRT * CheckShape] Check failed: (grid_dims[*] == x_dims["
  case: grid_sample-linear-1x2x4x5-size=3x3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
- name: paddlelite-last-halves-round-away
  backend: paddlelite
  class: defect
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/454e0faa788b67d4b0ed306b4de2c63e0fc12c9c/lite/kernels/x86/grid_sampler_compute.cc
  select: mode=nearest
  model: last-halves-round-away
  cause: >-
    Nearest rounds a half to even in whole vectors of eight points, and away from zero in the points that are left over.
    So one point gives two different pixels, depending on its place in the grid.
  case: grid_sample-nearest-2x2x5x9-size=5x9-zeros-align_corners-points=halves-float32-NCHW-forward
- name: paddlelite-reflects-one-pixel-to-nan
  backend: paddlelite
  class: defect
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/454e0faa788b67d4b0ed306b4de2c63e0fc12c9c/lite/kernels/x86/grid_sampler_compute.cc
  select: padding=reflection coordinates=align_corners min_in=1
  status: crash
  message: killed by SIGSEGV
  cause: >-
    With aligned corners, an axis of one pixel is reflected with a period of 0. The position is then NaN, which passes
    the test of its range and is used as an index. Paddle's own kernel has a branch for such an axis.
  case: grid_sample-linear-1x1x2x1-size=2x1-reflection-align_corners-points=random-float32-NCHW-forward
- name: paddlelite-crashes-at-nan-point
  backend: paddlelite
  class: defect
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/454e0faa788b67d4b0ed306b4de2c63e0fc12c9c/lite/kernels/x86/grid_sampler_compute.cc
  select: [points=nan, points=inf padding=reflection]
  status: crash
  message: killed by SIGSEGV
  cause: >-
    A NaN in the grid passes the test of its range, and is used as an index. An infinity that is reflected becomes one
    too.
  case: grid_sample-linear-1x1x2x3-size=2x3-zeros-half_pixel-points=nan-float32-NCHW-forward
