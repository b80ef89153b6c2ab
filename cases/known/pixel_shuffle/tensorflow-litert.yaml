- name: tflite-empty-shuffle-has-no-output
  backend: tensorflow+litert
  class: limit
  seen_in: 2.22.1
  select: elements=0
  origin: [runtime, conversion or runtime]  # LiteRT alone fails on these too, in one of two ways
  status: error
  message: "ValueError: Invalid tensor size."
  cause: >-
    For a batch of no images the converter writes a model with no node. LiteRT's interpreter then raises when it is
    asked for the output.
  case: depth_to_space-0x8x2x3-block=2-DCR-float32-NHWC-forward
