- &shortcut
  name: torch-shortcut-ignores-scale
  backend: torch
  select: [fractional=true unchanged_axis=true, mode=nearest fractional=true doubled_axis=true]
  kind: values
  diagnosis: scale
  cause: >-
    Where an extent stays the same, or for nearest doubles, a shortcut goes by the sizes and ignores the scale. It
    fires in some kernels and not others, so a nearest gradient may also disagree with its own forward.
  case: resize-nearest-1x1x1x3-scale=1x2.25-asymmetric-floor-float32-NCHW-forward-data=ramp
- name: torch-uint8-saturates-between-axes
  backend: torch
  select: dtype=uint8 mode=cubic,lanczos3
  kind: values
  diagnosis: range
  cause: uint8 is resized one axis at a time through a uint8 buffer, which cuts off the first pass's overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-uint8-NCHW-forward-data=extremes
- name: torch-width-1-reuses-first-row
  backend: torch
  select:
    - out_w=1 out_h>1 direction=forward mode=linear,cubic antialias=true
    - out_w=1 out_h>1 direction=forward mode=lanczos3
    - out_w=1 out_h>1 direction=forward mode=cubic exclude_outside=true
    - out_w=1 out_h>1 dtype=uint8 mode=linear,cubic rank=4
  kind: values
  cause: >-
    With an output width of 1, the separable kernel behind antialias and uint8 gives every row the taps of the first.
  case: resize-linear-1x1x4x1-size=8x1-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=ramp
# The shortcut and the saturation together.
- {<<: *shortcut, select: "dtype=uint8 mode=cubic,lanczos3 fractional=true unchanged_axis=true", diagnosis: []}
- name: torch-float64-nearest-gradient-ties
  backend: torch
  select: mode=nearest direction=backward dtype=float64 rank=5 max_out>=22
  kind: values
  diagnosis: [narrow-coordinates, transpose]
  cause: >-
    For float64 at rank 5 the nearest gradient finds its indices in float32 and the forward does not, so at a tie
    the two choose different pixels.
  case: resize-nearest-1x1x2x1x1-size=82x1x1-asymmetric-floor-float64-NCHW-backward-data=ones
- name: torch-area-gradient-stalls
  backend: torch
  select: mode=adaptive direction=backward dtype=float16,bfloat16 growth>=64
  kind: values
  diagnosis: accumulation
  cause: The gradient of area accumulates in the 16-bit type, so a long sum stops growing.
  case: resize-adaptive-1x1x1x1-size=1x512-bfloat16-NCHW-backward-data=ones
- name: torch-area-sum-overflows
  backend: torch
  select: [mode=adaptive data=near_max dtype!=float16, mode=adaptive data=near_max rank=5]
  kind: values
  diagnosis: range
  cause: Area sums before it divides, and at rank 5 it does so in float16, so a mean that fits the type overflows.
  case: resize-adaptive-1x1x2x2x2-size=1x1x3-float16-NCHW-forward-data=near_max
