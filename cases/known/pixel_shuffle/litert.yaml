- name: litert-empty-shuffle-has-arbitrary-shape
  backend: [litert, litert@arm64]
  class: defect
  seen_in: 2.4.1
  select: elements=0
  status: [fail, error]
  message:
    - "the result has the shape [0, "
    - "RuntimeError: tflite/util.cc BytesRequired number of elements overflowed"
  cause: >-
    With a batch of no images, XNNPACK gives the output extents that change from process to process, as memory that was
    never written does. They come back as they are, or their product overflows. The built-in kernels give the right shape.
  case: depth_to_space-0x8x2x3-block=2-DCR-float32-NHWC-forward
  cases:
    - depth_to_space-0x8x2x3-block=2-DCR-float32-NCHW-forward
    - depth_to_space-0x8x2x3-block=2-DCR-float32-NHWC-forward
    - space_to_depth-0x2x4x6-block=2-DCR-float32-NCHW-forward
    - space_to_depth-0x2x4x6-block=2-DCR-float32-NHWC-forward
