- name: torchvision-overshoot-wraps
  backend: [torchvision, "torchvision:v1"]
  class: defect
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/main/torchvision/transforms/v2/functional/_geometry.py
  select: mode=cubic,lanczos3 dtype=int8,int16
  model: rounding-that-wraps
  cause: >-
    Bicubic and Lanczos can give values beyond the input's range, and resize clamps them for uint8 alone. In int8 and
    int16 a value just above the highest becomes the lowest.
  contradicts: The same resize on uint8, which torchvision clamps to the type's range before it casts back from float32.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-int8-NCHW-forward-data=extremes
- name: torchvision-uint16-truncates-and-wraps
  backend: [torchvision, "torchvision:v1"]
  class: defect
  seen_in: 0.28.0
  source: https://github.com/pytorch/vision/blob/main/torchvision/transforms/v2/functional/_geometry.py
  select: dtype=uint16
  model: truncation-that-wraps
  cause: >-
    resize computes in float32, and uint16 is missing from the types that it rounds before it casts back. It is not
    clamped either. A white image comes back a step darker in places, and a value above 65,535 turns black.
  contradicts: >-
    The same resize on uint8, int8, int16, int32 and int64, which torchvision rounds to nearest. The documentation of
    decode_image does warn that support for uint16 is limited, and advises converting to float.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-uint16-NCHW-forward-data=all_high
