- name: litert-gpu-empty-shuffle-crashes
  backend: "litert:gpu"
  class: defect
  seen_in: 2.4.1
  select: elements=0
  status: crash
  message: killed by SIGFPE
  cause: >-
    The GPU accelerator accepts DEPTH_TO_SPACE or SPACE_TO_DEPTH with a batch of 0, and the process ends with SIGFPE.
  contradicts: >-
    LiteRT's own built-in CPU kernels, which return an empty tensor for the same model. An accelerator may decline a
    legal model, but must not crash the process.
  case: depth_to_space-0x8x2x3-block=2-DCR-float32-NHWC-forward
