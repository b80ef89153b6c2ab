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
    - "killed by SIGABRT * Run:*] Check failed: op_->CheckShape()"
    - "killed by SIGABRT * Run] Check failed: (rois_batch_size == batch_size)"
  case: roi_align-avg-1x2x6x7-size=0x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
- name: paddlelite-pools-an-empty-image
  backend: paddlelite
  class: limit
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/0a1b10ce0736fb40ec2bdb626867e1eea4c4b7b9/lite/kernels/host/roi_align_compute.cc
  select: invalid=true min_in=0
  status: crash
  message: killed by SIGSEGV
  cause: roi_align does not check that its input has pixels, and reads one all the same.
  case: roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
- name: paddlelite-outside-sample-reads-first-pixel
  backend: paddlelite
  class: limit
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/0a1b10ce0736fb40ec2bdb626867e1eea4c4b7b9/lite/kernels/host/roi_align_compute.cc
  select: data=nan,inf
  model: outside-reads-first-pixel
  cause: >-
    A sample beyond the image is the first pixel times zero, so a NaN or an infinity there spoils bins that lie
    anywhere over the edge.
  case: roi_align-avg-2x3x15x17-size=4x5-sampling_ratio=1-spatial_scale=1-half_pixel-boxes=straddling-float32-NCHW-forward-data=nan
