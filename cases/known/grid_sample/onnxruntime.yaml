- name: onnxruntime-wild-point-moves-to-first-edge
  backend: onnxruntime
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/pull/28302
  select: points=huge,inf
  model: wild-point-at-first-edge
  cause: >-
    To keep its casts safe, it moves a coordinate that is infinite or over 2^62 pixels away to the first edge, whatever
    its sign. So zeros padding gives a pixel there, and border gives the first pixel in place of the last.
  case: grid_sample-nearest-2x3x5x7-size=6x9-zeros-align_corners-points=inf-float32-NCHW-forward
- name: onnxruntime-far-border-point-is-zero
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/01068bdc63e8bcd7c72d8edb9a203cdbc235fda0/onnxruntime/core/providers/cpu/tensor/grid_sample.cc
  select: mode=linear padding=border points=huge
  model: [wild-point-at-first-edge, next-pixel-rounded]
  cause: >-
    Linear GridSample takes its weights from the distances to two neighbouring pixels, and applies the padding
    afterwards. From 2^24 pixels outside the image, float32 cannot tell the two apart, so both weights can be 0, and so
    is the output.
  contradicts: >-
    ONNX's GridSample, by which padding_mode border gives the border's value at a location outside the image, however
    far.
  case: grid_sample-linear-2x3x5x7-size=6x9-border-half_pixel-points=huge-float32-NCHW-forward
