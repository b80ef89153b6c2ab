- name: ncnn-shuffle-drops-remainder
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/001470215e44331e403ce22912b66f9005177942/src/layer/reorg.cpp
  select: invalid=true
  model: remainder-dropped
  cause: >-
    PixelShuffle and Reorg divide the channels, or the height and the width, with no check. What does not fill a block
    is left out.
  case: space_to_depth-1x2x5x6-block=2-CRD-float32-NCHW-forward-invalid
- name: ncnn-takes-no-empty-batch
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  class: limit
  seen_in: 1.0.20261020
  select: elements=0
  status: error
  message: "IndexError: cannot do a non-empty take from an empty axes."
  cause: The Python binding raises when it is to make a Mat from a batch of no images, before any layer runs.
  case: depth_to_space-0x8x2x3-block=2-CRD-float32-NCHW-forward
