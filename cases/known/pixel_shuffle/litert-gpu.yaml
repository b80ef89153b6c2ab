- name: litert-gpu-empty-shuffle-crashes
  backend: "litert:gpu"
  class: defect
  seen_in: 2.4.1
  select: elements=0
  status: crash
  message: killed by SIGFPE
  cause: The GPU accelerator takes on a shuffle of a batch of no images, and ends in an arithmetic fault.
  case: depth_to_space-0x8x2x3-block=2-DCR-float32-NHWC-forward
