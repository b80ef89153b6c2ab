- name: torch-empty-unshuffle-keeps-shape
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  select: op=space_to_depth elements=0
  kind: shape
  cause: >-
    On the CPU, pixel_unshuffle returns a copy of an input that has no elements, and so the input's shape. Its manual,
    its meta kernel and its decomposition give the unshuffled shape.
  contradicts: >-
    The documentation of torch.nn.functional.pixel_unshuffle, by which a factor r multiplies the channels by r² and
    divides the height and width by r, and the shape that its meta kernel gives.
  upstream: https://github.com/pytorch/pytorch/pull/192816
  case: space_to_depth-0x2x4x6-block=2-CRD-float32-NCHW-forward
  cases:
    space_to_depth-0x2x4x6-block=2-CRD-float16-NCHW-forward: {message: "the result has the shape [0, 2, 4, 6], not"}
    space_to_depth-0x2x4x6-block=2-CRD-float16-NHWC-forward: {message: "the result has the shape [0, 4, 6, 2], not"}
    space_to_depth-0x2x4x6-block=2-CRD-float32-NCHW-forward: {message: "the result has the shape [0, 2, 4, 6], not"}
    space_to_depth-0x2x4x6-block=2-CRD-float32-NHWC-forward: {message: "the result has the shape [0, 4, 6, 2], not"}
    space_to_depth-0x2x4x6-block=2-CRD-uint8-NCHW-forward: {message: "the result has the shape [0, 2, 4, 6], not"}
    space_to_depth-0x2x4x6-block=2-CRD-uint8-NHWC-forward: {message: "the result has the shape [0, 4, 6, 2], not"}
    space_to_depth-0x8x4x6-block=2-CRD-float16-NCHW-forward: {message: "the result has the shape [0, 8, 4, 6], not"}
    space_to_depth-0x8x4x6-block=2-CRD-float16-NHWC-forward: {message: "the result has the shape [0, 4, 6, 8], not"}
    space_to_depth-0x8x4x6-block=2-CRD-float32-NCHW-forward: {message: "the result has the shape [0, 8, 4, 6], not"}
    space_to_depth-0x8x4x6-block=2-CRD-float32-NHWC-forward: {message: "the result has the shape [0, 4, 6, 8], not"}
    space_to_depth-0x8x4x6-block=2-CRD-uint8-NCHW-forward: {message: "the result has the shape [0, 8, 4, 6], not"}
    space_to_depth-0x8x4x6-block=2-CRD-uint8-NHWC-forward: {message: "the result has the shape [0, 4, 6, 8], not"}
- name: torch-empty-unshuffle-keeps-shape
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  select: op=space_to_depth elements=0 direction=backward
  status: error
  message: "RuntimeError: Mismatch in shape: grad_output[0] has a shape of"  # autograd expects the wrong one
  cause: >-
    On the CPU, pixel_unshuffle returns a copy of an input that has no elements, and so the input's shape. Its manual,
    its meta kernel and its decomposition give the unshuffled shape.
  case: space_to_depth-0x2x4x6-block=2-CRD-float32-NCHW-backward
