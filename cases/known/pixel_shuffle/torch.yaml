- name: torch-empty-unshuffle-keeps-shape
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  select: op=space_to_depth elements=0
  kind: shape
  cause: >-
    On the CPU, pixel_unshuffle returns a copy of an input that has no elements, and so the input's shape. Its manual,
    its meta kernel and its decomposition give the unshuffled shape.
  case: space_to_depth-0x2x4x6-block=2-CRD-float32-NCHW-forward
  cases:
    space_to_depth-0x2x4x6-block=2-CRD-float32-NCHW-forward: {message: "the result has the shape [0, 2, 4, 6], not"}
