- name: hexagon-grid-sample-in-16-bits
  backend: hexagon
  class: documented
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/pull/782
  select: dtype=float32
  model: float32-in-16-bits
  cause: >-
    The NPU computes float32 in 16 bits, as Qualcomm says. On the simulator that includes the grid, so on an axis of
    2,000 pixels a point can move by a quarter of one.
  case: grid_sample-linear-1x1x2x2-size=2x2-border-half_pixel-points=inside-float32-NCHW-forward
- name: hexagon-nearest-point-by-16-bit-fraction
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: mode=nearest
  model: nearest-by-16-bit-fraction
  cause: >-
    On the simulator a position within 1/4096 of a half is taken for that half, and goes to the even pixel. A point of
    +0, at the centre of an even extent, goes to the upper pixel even where that is odd, and one of −0 does not.
  case: grid_sample-nearest-1x2x6x10-size=3x5-border-half_pixel-points=identity-float16-NCHW-forward
- name: hexagon-grid-sample-weighs-nan-as-a-number
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: mode=linear dtype=float16 data=nan,inf
  model: special-values-as-numbers
  cause: The simulator weighs a NaN or an infinity as the large number that its bits would be, so results can be finite.
  case: grid_sample-linear-2x3x5x7-size=6x9-zeros-half_pixel-points=random-float16-NCHW-forward-data=nan
- name: hexagon-accepts-and-then-declines-a-volume
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: mode=nearest,linear rank=5
  status: error
  message:
    - "Fail: * was inserted using the NHWC format as requested by QNNExecutionProvider, but was not selected"
    - "its refusal does not count, since the nearest legal call fails too: Fail: * was inserted using the NHWC format as requested by QNNExecutionProvider, but was not selected"
  cause: >-
    The QNN provider claims a GridSample of a 5-D input for the simulator, has ONNX Runtime convert it to NHWC, and then
    declines the converted node. No session can be made, even with the fall-back to the CPU allowed.
  contradicts: >-
    The QNN provider's own first answer, that it supports the node. ONNX Runtime's error message itself puts this down
    to a possible bug in the layout transformer or in the provider's GetCapability.
  case: grid_sample-linear-1x1x2x2x2-size=2x2x2-zeros-half_pixel-points=random-float16-NCHW-forward
