- name: ncnn-grid-sample-rounds-halves-up
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/016dbb5c41748ed2882a69f3542bbccd6bc70cf4/src/layer/x86/gridsample_nearest_compute_blob.h
  select: op=grid_sample mode=nearest
  model: halves-round-up
  cause: >-
    Nearest takes the later pixel at an exact half, where torch and ONNX take the even one. An identity grid of half the
    size is all such halves.
  case: grid_sample-nearest-1x2x4x8-size=7x9-border-half_pixel-points=halves-float32-NCHW-forward
- name: ncnn-grid-sample-reflects-once
  backend: ncnn
  class: defect
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/10ce44e1a2c118e6bc092e65a447426586dd36f0/src/layer/x86/gridsample_compute_blob.h
  select: op=grid_sample padding=reflection
  model: reflected-once
  cause: >-
    GridSample's reflection folds only once at each end, so a grid value above 3 or below −5 reads the first pixel, as
    do the outer taps of bicubic on a very short axis. With align_corner the AVX code reads zeros there, so a point's
    result depends on its place in the row.
  contradicts: >-
    torch's grid_sample, which pnnx converts to this layer, and whose documentation has reflection repeat until the
    point is inside. With align_corner, ncnn's AVX and scalar code also disagree on one and the same point.
  case: grid_sample-linear-1x1x5x7-size=6x9-reflection-align_corners-points=far_outside-float32-NCHW-forward
- name: ncnn-cubic-explodes-at-huge-points
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  hardware: an x86 CPU, on which a cast that overflows gives the most negative integer
  source: https://github.com/Tencent/ncnn/blob/016dbb5c41748ed2882a69f3542bbccd6bc70cf4/src/layer/x86/gridsample_bicubic_compute_blob.h
  select: op=grid_sample mode=cubic points=huge
  model: fraction-overflows-int32
  cause: >-
    Outside its vectors, cubic takes the fraction from a 32-bit index. From 2^31 pixels on that overflows, and the
    weights are cubes of a huge number, which give results such as 1e31.
  case: grid_sample-cubic-2x3x5x7-size=6x9-border-half_pixel-points=huge-float32-NCHW-forward
- name: ncnn-grid-sample-of-empty-input-crashes
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  select: op=grid_sample invalid=true min_in=0
  status: crash
  message: killed by SIGFPE
  cause: An extractor accepts an image with no pixels for GridSample, and then ends in an arithmetic fault.
  case: grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
- name: ncnn-grid-of-another-rank-crashes
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  select: op=grid_sample invalid=true min_in>0
  status: crash
  message:
    - killed by SIGSEGV
    - killed by SIGABRT *malloc
    - killed by SIGABRT *free()
    - killed by SIGABRT *munmap_chunk()
    - killed by SIGABRT *corrupt
  cause: >-
    GridSample does not compare the rank of its grid with the input's. It then works out more points than it has room
    for, or reads at offsets that it never wrote, which often ends the process.
  case: grid_sample-linear-1x2x4x5-size=3x3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
- name: ncnn-accepts-grid-of-another-rank
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  kind: accepted
  cause: Where a grid of another rank than the input's does not end the process, GridSample reports success.
  case: grid_sample-nearest-1x2x3x4x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
  cases:  # the output depends on memory that it should not have touched
    - grid_sample-linear-1x2x3x4x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x3x4x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x4x5-size=3x3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
