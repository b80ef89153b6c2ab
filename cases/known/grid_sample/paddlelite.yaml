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
    The x86 grid_sampler in nearest mode rounds a half to even in whole SIMD vectors of eight points, and away from zero
    in the points that are left over. So a point's result depends on its place in the grid.
  contradicts: >-
    Itself: within one call, the same coordinate gives two different pixels.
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
    With align_corners and reflection padding, the x86 grid_sampler reflects an axis of one pixel with a period of 0.
    The position is then NaN, which passes IsInBound and is used as an index. Paddle's own kernel has a branch for such
    an axis.
  contradicts: >-
    Paddle's own grid_sample, which returns the one pixel for the same call. A legal call must not crash the process.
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
    In the x86 grid_sampler, a NaN in the grid passes IsInBound and is used as an index, which ends in a segmentation
    fault. With reflection padding, an infinity becomes a NaN and does the same.
  contradicts: >-
    The kernel's own IsInBound test, which is there to keep reads inside the input. Paddle's grid_sample takes a NaN in
    the grid without crashing.
  case: grid_sample-linear-1x1x2x3-size=2x3-zeros-half_pixel-points=nan-float32-NCHW-forward
