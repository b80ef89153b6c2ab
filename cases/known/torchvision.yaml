- name: torchvision-overshoot-wraps
  backend: [torchvision, "torchvision:v1"]
  class: defect
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/main/torchvision/transforms/v2/functional/_geometry.py
  select: mode=cubic,lanczos3 dtype=int8,int16
  model: rounding-that-wraps
  cause: >-
    It clamps a filter's overshoot for uint8 alone. In int8 and int16 a value just above the highest becomes the
    lowest.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-int8-NCHW-forward-data=extremes
- name: torchvision-uint16-truncates-and-wraps
  backend: [torchvision, "torchvision:v1"]
  class: defect
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/main/torchvision/transforms/v2/functional/_geometry.py
  select: dtype=uint16
  model: truncation-that-wraps
  cause: >-
    uint16 is missing from the types that it rounds, and is not clamped. A white image comes back a step darker in
    places, and an overshoot turns black.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-uint16-NCHW-forward-data=all_high
