- name: paddlelite-shuffle-aborts-on-failed-check
  backend: paddlelite
  class: documented
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/1b4d1384e28dc1273453982080c28217212e4f9b/lite/operators/pixel_shuffle_op.cc
  select: invalid=true
  status: crash
  message: "killed by SIGABRT * Run:*] Check failed: op_->CheckShape()"
  cause: >-
    pixel_shuffle checks for a factor of 0 and for channels that do not divide. As with every operator in the wheel,
    a failed check aborts the process.
  case: depth_to_space-1x10x2x3-block=2-CRD-float32-NCHW-forward-invalid
- name: paddlelite-shuffle-square-overflows
  backend: paddlelite
  class: limit
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/1b4d1384e28dc1273453982080c28217212e4f9b/lite/operators/pixel_shuffle_op.cc
  select: invalid=true block=65536
  status: crash
  message: killed by SIGFPE
  cause: The check of the channels squares the factor in 32 bits, and so divides by zero at 65536.
  case: depth_to_space-1x8x2x3-block=65536-CRD-float32-NCHW-forward-invalid
- name: paddlelite-shuffle-takes-negative-factor
  backend: paddlelite
  class: limit
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/1b4d1384e28dc1273453982080c28217212e4f9b/lite/operators/pixel_shuffle_op.cc
  select: invalid=true block<0
  kind: accepted
  message: it accepted an illegal call and returned TensorWithNegativeExtent
  cause: A negative factor passes the checks, and the output has a negative height and width.
  case: depth_to_space-1x8x2x3-block=-2-CRD-float32-NCHW-forward-invalid
