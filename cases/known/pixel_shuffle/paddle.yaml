- name: paddle-shuffle-factor-unchecked
  backend: paddle
  class: defect
  seen_in: 3.3.1
  status: [crash, timeout]
  cause: >-
    pixel_shuffle refuses an upscale_factor of 0, but not one that is negative or whose square overflows 32 bits. With
    -2 the call hangs in Eigen's transpose. With 65536 the process ends with SIGFPE.
  contradicts: >-
    Paddle's own pixel_unshuffle, which raises a ValueError for both factors, and pixel_shuffle's own refusal of a
    factor of 0.
  case: depth_to_space-1x8x2x3-block=65536-CRD-float32-NCHW-forward-invalid
  cases:
    depth_to_space-1x8x2x3-block=65536-CRD-float32-NCHW-forward-invalid: {message: killed by SIGFPE}
    depth_to_space-1x8x2x3-block=-2-CRD-float32-NCHW-forward-invalid: {message: no answer within}
