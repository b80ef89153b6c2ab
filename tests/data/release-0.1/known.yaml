- name: doubled-gradient
  backend: [kernel, board]
  select: [mode=linear direction=backward coordinates=half_pixel, group=flags direction=backward]
  status: fail
  kind: [values, unwritten]
  diagnosis: gain
  versions: ">=2.1,<3"
  cause: The gradient is twice what it should be.
  case: resize-linear-1x2x4x5-scale=2x2-half_pixel-float32-NCHW-backward
- backend: [kernel, board]
  select: mode=area antialias=false
  status: [error, crash]
  cause: The area unit has no power.
