- name: torchvision-roi-align-in-16-bits
  backend: torchvision
  class: limit
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/1b8baa56ab00269919f905cff03372bac06e8e81/torchvision/csrc/ops/cpu/roi_align_kernel.cpp
  select: dtype=float16
  model: every-step-in-16-bits
  cause: >-
    The CPU kernels compute in float16, down to the scale. A sample on a long axis is off by a pixel or more, a long sum
    stalls, and a sum of large values overflows before it is divided.
  case: roi_align-avg-1x1x3x200-size=2x7-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float16-NCHW-forward
- name: torchvision-roi-align-sums-overflow
  backend: torchvision
  class: limit
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/1b8baa56ab00269919f905cff03372bac06e8e81/torchvision/csrc/ops/cpu/roi_align_kernel.cpp
  select: dtype=float32,float64 data=near_max,signed_near_max,signed_half_max
  model: partial-sums-overflow
  cause: A bin's samples are added before they are divided. That sum, or a gradient's, overflows where the result would fit.
  case: roi_align-avg-1x2x9x11-size=3x4-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-data=signed_near_max
- &overflowed-box
  name: torchvision-roi-align-overflowed-box
  unless: a box's corner times spatial_scale is beyond 65,504
  backend: torchvision
  class: defect
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/072a51fe1f0453dde796026dcb04d0cdc4270bd5/torchvision/csrc/ops/cpu/roi_align_common.h
  select: dtype=float16 spatial_scale>1
  status: crash
  message: killed by SIGSEGV
  cause: >-
    The CPU kernels scale a box in float16. Where a corner overflows, the samples' positions are NaN. They pass the test
    for lying outside the image, and are used as indices. That kills the process, or gives NaN. Adaptive sampling can raise an
    error about the size of a vector instead.
  contradicts: >-
    The same call in float32, which gives 0 for a sample outside the image. The boxes and the scale are finite, so the
    call is legal, and must not kill the process.
  case: roi_align-avg-1x1x4x20000-size=2x2-sampling_ratio=1-spatial_scale=1024-half_pixel-boxes=outside-float16-NCHW-forward
- <<: *overflowed-box
  status: fail
  message: []
  model: overflowed-boxes-give-nan
  case: roi_align-avg-1x1x20000x4-size=2x2-sampling_ratio=1-spatial_scale=1024-half_pixel-boxes=outside-float16-NCHW-forward
- <<: *overflowed-box
  select: dtype=float16 spatial_scale>1 sampling_ratio=0
  status: error
  message: "ValueError: cannot create std::vector larger than max_size()"
  case: roi_align-avg-1x1x1x4100-size=7x7-sampling_ratio=0-spatial_scale=7-half_pixel-boxes=outside-float16-NCHW-forward-box_count=23
- name: torchvision-outside-sample-reads-first-pixel
  backend: torchvision
  class: limit
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/072a51fe1f0453dde796026dcb04d0cdc4270bd5/torchvision/csrc/ops/cpu/roi_align_common.h
  select: data=nan,inf direction=forward
  model: outside-reads-first-pixel
  cause: >-
    A sample beyond the image is the first pixel times zero, so a NaN or an infinity there spoils bins that lie
    anywhere over the edge.
  case: roi_align-avg-2x3x15x17-size=4x5-sampling_ratio=1-spatial_scale=1-half_pixel-boxes=straddling-float32-NCHW-forward-data=nan
- name: torchvision-pools-into-no-bins
  backend: torchvision
  class: limit
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/1b8baa56ab00269919f905cff03372bac06e8e81/torchvision/csrc/ops/cpu/roi_align_kernel.cpp
  select: invalid=true min_out=0
  kind: accepted
  model: no-bins
  cause: An output size of 0 gives an empty output. Its documentation gives no range for it.
  case: roi_align-avg-1x2x6x7-size=0x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
- name: torchvision-pools-a-volume
  backend: torchvision
  class: defect
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/1b8baa56ab00269919f905cff03372bac06e8e81/torchvision/csrc/ops/cpu/roi_align_kernel.cpp
  select: invalid=true rank=5
  kind: accepted
  model: fifth-axis-ignored
  cause: >-
    roi_align does not check that its input has four axes. Given five, it reads the start of the tensor as a batch of
    images whose shape is the first four sizes.
  contradicts: >-
    The documentation of torchvision.ops.roi_align, which gives input the shape [N, C, H, W]. The call is invalid, and
    the fault is that it gets a result and no error.
  case: roi_align-avg-1x2x4x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
- name: torchvision-roi-align-reads-outside
  backend: torchvision
  class: defect
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/1b8baa56ab00269919f905cff03372bac06e8e81/torchvision/csrc/ops/cpu/roi_align_kernel.cpp
  select: invalid=true
  kind: accepted
  cause: >-
    roi_align checks neither that a box's batch index is in range nor that the image has pixels, and reads the memory
    beside the input.
  contradicts: >-
    The documentation of torchvision.ops.roi_align, by which a box's first column is an index from 0 to N − 1. An
    invalid call should raise an error, and must not read outside its tensors.
  upstream: https://github.com/pytorch/vision/issues/4828
  case: roi_align-avg-2x2x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=missing_image-float32-NCHW-forward-invalid
  cases:
    - roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
    - roi_align-avg-2x2x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=missing_image-float32-NCHW-forward-invalid
