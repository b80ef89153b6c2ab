- &scale
  name: openvino-unchanged-extent-ignores-scale
  backend: openvino
  select: fractional=true unchanged_axis=true exclude_outside=false
  kind: values
  diagnosis: [copy, scale]
  cause: An axis whose extent stays the same is copied, whatever its scale.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float32-NCHW-forward-data=ramp
- &antialias
  name: openvino-cubic-ignores-antialias
  backend: openvino
  select: mode=cubic antialias=true exclude_outside=false
  kind: values
  diagnosis: antialias
  cause: The cubic mode accepts antialias and does not apply it.
  case: resize-cubic-1x1x1x8-size=1x4-half_pixel-antialias-float32-NCHW-forward
- name: openvino-pillow-ignores-coefficient
  backend: openvino
  select: mode=cubic exclude_outside=true cubic_a!=-0.5
  kind: values
  cause: bicubic_pillow uses the coefficient -0.5, whatever cube_coeff is.
  case: resize-cubic-1x1x1x4-size=1x7-half_pixel-exclude_outside-antialias-float32-NCHW-forward
- name: openvino-pillow-ignores-scale
  backend: openvino
  select: exclude_outside=true fractional=true
  kind: values
  cause: The Pillow modes take their ratio from the sizes, whatever the scale.
  case: resize-linear-1x1x1x3-scale=1x1.5-half_pixel-exclude_outside-antialias-float32-NCHW-forward
- &single
  name: openvino-float64-in-float32
  backend: openvino
  select: dtype=float64
  kind: values
  diagnosis: narrow-arithmetic
  cause: The CPU plug-in converts float64 tensors to float32, even to reshape them.
  case: reshape-2-target=1x2-float64-forward
- name: openvino-int64-in-int32
  backend: openvino
  select: dtype=int64
  kind: values
  diagnosis: narrow-arithmetic
  cause: The CPU plug-in converts int64 tensors to int32, even to reshape them.
  case: reshape-2-target=1x2-int64-forward
- name: openvino-8-bit-saturates-between-axes
  backend: openvino
  select: dtype=uint8,int8 mode=cubic exclude_outside=true
  kind: values
  diagnosis: range
  cause: bicubic_pillow resizes one axis at a time through an 8-bit buffer, which cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-cubic_a=-0.5-exclude_outside-antialias-uint8-NCHW-forward-data=extremes
- {<<: *single, select: "dtype=float64 data=inf,near_max,subnormal", diagnosis: []}  # beyond float32's range
# Two faults at once, which no single diagnosis verifies.
- {<<: *scale, select: fractional=true unchanged_axis=true dtype=float64, diagnosis: []}
- <<: *antialias
  select:
    - mode=cubic antialias=true exclude_outside=false shrinks=true dtype=float64
    - mode=cubic antialias=true exclude_outside=false shrinks=true fractional=true unchanged_axis=true
  diagnosis: []
