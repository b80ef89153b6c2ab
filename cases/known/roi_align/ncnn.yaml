- name: ncnn-roi-align-spreads-first-pixel
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/21e71422d8c70a2d771d4df732caa563209aebd8/src/layer/x86/roialign_x86.cpp
  select: op=roi_align data=nan,inf
  model: outside-reads-first-pixel
  cause: >-
    A sample beyond the image is the image's first pixel times zero. A NaN or an infinity there spoils each bin that has
    such a sample.
  case: roi_align-avg-2x3x15x17-size=4x5-sampling_ratio=1-spatial_scale=1-half_pixel-boxes=straddling-float32-NCHW-forward-data=nan
- name: ncnn-roi-align-accepts-any-rank
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/21e71422d8c70a2d771d4df732caa563209aebd8/src/layer/x86/roialign_x86.cpp
  select: op=roi_align invalid=true
  model: first-plane-pooled
  cause: ROIAlign does not check its input's rank. It takes a matrix for one channel, and of a volume the first slice.
  case: roi_align-avg-1x2x4x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
- name: ncnn-roi-align-of-empty-input-crashes
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  select: op=roi_align invalid=true min_in=0
  status: crash
  message: killed by SIGFPE
  cause: An extractor accepts an image with no pixels for ROIAlign, and then ends in an arithmetic fault.
  case: roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
