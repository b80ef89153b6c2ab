- name: openvino-max-is-never-negative
  backend: openvino
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/03e1bc21730cfb8fb413cc588db5366ca10b47de/src/plugins/intel_cpu/src/nodes/roi_align.cpp
  select: pooling=max
  model: max-starts-at-zero
  cause: >-
    In ROIAlign with the mode max, the running maximum starts at 0, so a bin whose samples are all negative gives 0.
  contradicts: The specification of ROIAlign-9, by which the mode max gives the maximum of a bin's interpolated samples.
  case: roi_align-max-1x1x4x4-size=2x2-sampling_ratio=1-spatial_scale=1-half_pixel-boxes=whole-float32-NCHW-forward
- name: openvino-empty-box-is-nan
  backend: openvino
  class: limit
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/03e1bc21730cfb8fb413cc588db5366ca10b47de/src/plugins/intel_cpu/src/nodes/roi_align.cpp
  select: pooling=avg sampling_ratio=0 coordinates=half_pixel
  model: mean-of-no-samples
  cause: >-
    Adaptive sampling takes no sample from a box without height or width, and the mean is then 0 times 1/0. Neither
    specification says what it is. ONNX Runtime and torchvision give 0.
  case: roi_align-avg-3x2x12x8-size=2x2-sampling_ratio=0-spatial_scale=0.25-half_pixel-boxes=empty-float32-NCHW-forward
- name: openvino-outside-sample-reads-first-pixel
  backend: openvino
  class: limit
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/03e1bc21730cfb8fb413cc588db5366ca10b47de/src/plugins/intel_cpu/src/nodes/roi_align.cpp
  select: data=nan,inf
  model: outside-reads-first-pixel
  cause: >-
    A sample beyond the image is the first pixel times zero, so a NaN or an infinity there spoils bins that lie
    anywhere over the edge.
  case: roi_align-avg-2x3x15x17-size=4x5-sampling_ratio=1-spatial_scale=1-half_pixel-boxes=straddling-float32-NCHW-forward-data=nan
- name: openvino-pools-into-no-bins
  backend: openvino
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/60f2208b1af6d2c7833c915803b6ff271bd0520c/docs/articles_en/documentation/openvino-ir-format/operation-sets/operation-specs/detection/roi-align-9.rst
  select: invalid=true min_out=0
  kind: accepted
  model: no-bins
  cause: ROIAlign accepts a pooled_h of 0, and gives an empty output.
  contradicts: >-
    The specification of ROIAlign-9, by which pooled_h is a positive integer. The call is invalid, and the fault is that
    it gets a result and no error.
  case: roi_align-avg-1x2x6x7-size=0x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
- name: openvino-pools-an-empty-image
  backend: openvino
  class: limit
  seen_in: 2026.5.1
  select: invalid=true min_in=0
  kind: accepted
  cause: >-
    ROIAlign accepts an image without pixels, and returns whatever the output's memory held. Its specification says
    nothing of such an image.
  case: roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
  cases:
    - roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
