- name: onnxruntime-crashes-on-an-empty-image
  backend: onnxruntime+graph
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/0c83cc28d7ab075f08e7290660ceafec1315cab5/onnxruntime/core/providers/cpu/object_detection/roialign.cc
  select: invalid=true min_in=0
  status: crash
  message: killed by SIGSEGV
  origin: runtime
  cause: >-
    RoiAlign reads from an image whose height or width is 0. Where that image is another node's output, the process dies
    of a segmentation fault.
  contradicts: >-
    ONNX Runtime's own GridSample, which refuses an image without pixels. An invalid input should raise an error, and
    must not kill the process.
  case: roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
