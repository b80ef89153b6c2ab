- name: paddle-shuffle-factor-unchecked
  backend: paddle
  class: defect
  seen_in: 3.3.1
  status: [crash, timeout]
  cause: >-
    pixel_shuffle refuses a factor of 0, but not one that is negative or whose square overflows 32 bits, although
    pixel_unshuffle refuses both. With -2 it does not come back from Eigen's transpose. With 65536 it ends in an
    arithmetic fault.
  case: depth_to_space-1x8x2x3-block=65536-CRD-float32-NCHW-forward-invalid
  cases:
    depth_to_space-1x8x2x3-block=65536-CRD-float32-NCHW-forward-invalid: {message: killed by SIGFPE}
    depth_to_space-1x8x2x3-block=-2-CRD-float32-NCHW-forward-invalid: {message: no answer within}
