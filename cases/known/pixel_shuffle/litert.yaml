- name: litert-empty-shuffle-has-arbitrary-shape
  backend: [litert, litert@arm64]
  class: defect
  seen_in: 2.4.1
  select: elements=0
  status: [fail, error]
  message:
    - "the result has the shape [0, "
    - "RuntimeError: tflite/util.cc BytesRequired number of elements overflowed"
    - "ValueError: array is too big"  # from get_tensor, where only the size in bytes overflows
  cause: >-
    For DEPTH_TO_SPACE or SPACE_TO_DEPTH with a batch of 0, the XNNPACK delegate gives the output a shape that changes
    from process to process, as uninitialised memory does. That shape is returned, or its element count overflows and
    raises an error. The built-in kernels give the right shape.
  contradicts: >-
    LiteRT's own built-in DEPTH_TO_SPACE and SPACE_TO_DEPTH kernels, which give the right shape for the same model.
  case: depth_to_space-0x8x2x3-block=2-DCR-float32-NHWC-forward
  cases:
    - depth_to_space-0x8x2x3-block=2-DCR-float16-NCHW-forward
    - depth_to_space-0x8x2x3-block=2-DCR-float16-NHWC-forward
    - depth_to_space-0x8x2x3-block=2-DCR-float32-NCHW-forward
    - depth_to_space-0x8x2x3-block=2-DCR-float32-NHWC-forward
    - depth_to_space-0x8x2x3-block=2-DCR-uint8-NCHW-forward
    - depth_to_space-0x8x2x3-block=2-DCR-uint8-NHWC-forward
    - space_to_depth-0x2x4x6-block=2-DCR-float32-NCHW-forward
    - space_to_depth-0x2x4x6-block=2-DCR-float32-NHWC-forward
