- name: onnxruntime-webgpu-shuffle-takes-any-channels
  backend: "onnxruntime:webgpu"
  class: defect
  seen_in: 0.4.0
  select: op=depth_to_space invalid=true
  model: remainder-not-skipped
  cause: >-
    On WebGPU, DepthToSpace does not check that the channels are a multiple of blocksize squared. It reads its
    channels-last copy of the input as if each pixel had the next lower multiple, and so mixes the pixels up. With too
    few channels it returns no elements.
  contradicts: >-
    The CPU provider, which refuses the same model, and ONNX's DepthToSpace, whose defining reshape needs the channels
    to be a multiple of blocksize squared.
  case: depth_to_space-1x10x2x3-block=2-DCR-float32-NCHW-forward-invalid
