- name: openvino-samples-an-empty-image
  backend: openvino
  class: limit
  seen_in: 2026.5.1
  select: invalid=true min_in=0
  kind: accepted
  cause: >-
    GridSample accepts an image without pixels, and returns whatever the output's memory held. Its specification says
    nothing of such an image.
  case: grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
  cases:
    - grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-linear-1x2x4x0-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x4x0-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
