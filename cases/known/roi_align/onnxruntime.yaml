- name: onnxruntime-max-takes-a-weighted-tap
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/pull/12136
  select: pooling=max
  model: largest-weighted-tap
  cause: >-
    RoiAlign with mode max takes the largest product of one pixel and its bilinear weight, and not the largest
    interpolated sample. So an image of ones can give 0.25.
  contradicts: >-
    The text of ONNX's RoiAlign, by which each sample is found by bilinear interpolation, and ONNX Runtime's own
    warning, which calls max incorrect at sampling ratios other than 1. ONNX's reference evaluator computes what ONNX
    Runtime does.
  upstream: https://github.com/microsoft/onnxruntime/issues/6146
  case: roi_align-max-1x1x8x8-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=whole-float32-NCHW-forward-data=ones
- name: onnxruntime-outside-sample-reads-first-pixel
  backend: onnxruntime
  class: limit
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/0c83cc28d7ab075f08e7290660ceafec1315cab5/onnxruntime/core/providers/cpu/object_detection/roialign.cc
  select: data=nan,inf
  model: outside-reads-first-pixel
  cause: >-
    A sample beyond the image is the first pixel times zero, so a NaN or an infinity there spoils bins that lie
    anywhere over the edge.
  case: roi_align-avg-2x3x15x17-size=4x5-sampling_ratio=1-spatial_scale=1-half_pixel-boxes=straddling-float32-NCHW-forward-data=nan
- name: onnxruntime-pools-into-no-bins
  backend: onnxruntime
  class: limit
  seen_in: 1.32.0
  select: invalid=true min_out=0
  kind: accepted
  model: no-bins
  cause: An output_height of 0 gives an empty output. ONNX's text gives no range for it.
  case: roi_align-avg-1x2x6x7-size=0x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
- name: onnxruntime-pools-an-empty-image
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/0c83cc28d7ab075f08e7290660ceafec1315cab5/onnxruntime/core/providers/cpu/object_detection/roialign.cc
  select: invalid=true min_in=0
  kind: accepted
  cause: RoiAlign accepts an image whose height or width is 0, and reads the memory beside it.
  contradicts: >-
    ONNX Runtime's own GridSample, which refuses an image without pixels. An invalid input should raise an error, and
    must not lead to a read outside the tensor.
  case: roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
  cases:
    - roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
