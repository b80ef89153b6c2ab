- name: paddle-roi-gradient-widens-small-boxes
  when: a box is less than a pixel wide or high
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/06c14119e116226bf2b9ff24ff8f60bc05892859/paddle/phi/kernels/cpu/roi_align_grad_kernel.cc
  select: direction=backward coordinates=half_pixel
  model: small-boxes-widened
  cause: >-
    The gradient of roi_align widens a box to at least one pixel even with aligned=True, where the forward does not. So
    for a smaller box it is the gradient of another box.
  contradicts: Its own forward, which with aligned=True leaves a box smaller than one pixel as it is.
  case: roi_align-avg-1x1x6x6-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=subpixel-float32-NCHW-backward
- name: paddle-roi-gradient-cuts-elsewhere
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/06c14119e116226bf2b9ff24ff8f60bc05892859/paddle/phi/kernels/cpu/roi_align_grad_kernel.cc
  select: direction=backward boxes=at_the_cut
  model: gradient-has-its-own-ties
  cause: >-
    The forward and the gradient of roi_align compute a sample's position by two formulas, which round differently.
    Samples more than one pixel outside the image count as 0, so one at that boundary can count in one pass and not in
    the other.
  contradicts: >-
    Its own forward: the gradient must count the same samples that the forward counted.
  case: roi_align-avg-3x2x12x8-size=2x2-sampling_ratio=2-spatial_scale=0.3-half_pixel-boxes=at_the_cut-float32-NCHW-backward
- name: paddle-empty-box-gives-nan
  backend: paddle
  class: limit
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/02a5e4e062d7cdb7e87c62d284b61a9504bf8ee1/paddle/phi/kernels/cpu/roi_align_kernel.cc
  select: direction=forward coordinates=half_pixel sampling_ratio=0
  model: mean-of-no-samples
  cause: >-
    With aligned=True, adaptive sampling gives a box of no width or height no samples, and their mean is 0 times 1/0.
    Paddle-Lite and torchvision give 0.
  case: roi_align-avg-1x1x6x6-size=2x2-sampling_ratio=0-spatial_scale=1-half_pixel-boxes=empty-float32-NCHW-forward
- name: paddle-outside-sample-reads-first-pixel
  backend: paddle
  class: limit
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/02a5e4e062d7cdb7e87c62d284b61a9504bf8ee1/paddle/phi/kernels/cpu/roi_align_kernel.cc
  select: data=nan,inf direction=forward
  model: outside-reads-first-pixel
  cause: >-
    A sample beyond the image is the first pixel times zero, so a NaN or an infinity there spoils bins that lie
    anywhere over the edge.
  case: roi_align-avg-2x3x15x17-size=4x5-sampling_ratio=1-spatial_scale=1-half_pixel-boxes=straddling-float32-NCHW-forward-data=nan
- name: paddle-pools-an-empty-image
  backend: paddle
  class: limit
  seen_in: 3.3.1
  select: invalid=true min_in=0
  kind: accepted
  model: all-zeros
  cause: An input without pixels gives zeros.
  case: roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
  cases:  # zeros say too little
    - roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
