- &unchanged
  name: onnxruntime-unchanged-extent-ignores-scale
  backend: onnxruntime
  select: fractional=true unchanged_axis=true
  kind: values
  diagnosis: [copy, scale]
  cause: An axis whose extent stays the same is copied, whatever its scale.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float32-NCHW-forward-data=ramp
- name: onnxruntime-unchanged-extent-ignores-roi
  backend: onnxruntime
  select: coordinates=tf_crop_and_resize unchanged_axis=true
  kind: values
  cause: An axis whose extent stays the same is copied, whatever its region of interest.
  case: resize-linear-1x1x1x4-size=1x4-tf_crop_and_resize-roi=0x0.2x1x0.7-float32-NCHW-forward-data=ramp
- name: onnxruntime-integer-cubic-fails
  backend: onnxruntime
  select: mode=cubic dtype=uint8,int8 antialias=false
  status: error
  cause: Cubic is registered for 8-bit integers, but writes its output as float and fails on the type mismatch.
  case: resize-cubic-1x1x2x2-size=3x3-half_pixel-uint8-NCHW-forward
- name: onnxruntime-int8-antialias-clamps-at-0
  backend: onnxruntime
  select: [dtype=int8 antialias=true, dtype=int8 mode=cubic layout=NHWC]
  kind: values
  cause: The antialiasing kernel, which also serves channels-last cubic, clamps int8 to the range of uint8.
  case: resize-linear-1x1x1x2-size=1x3-half_pixel-antialias-int8-NCHW-forward-data=negative
- name: onnxruntime-uint8-saturates-between-axes
  backend: onnxruntime
  select: dtype=uint8 mode=cubic
  kind: values
  diagnosis: range
  cause: The antialiasing kernel resizes one axis at a time through a uint8 buffer, which cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-antialias-uint8-NCHW-forward-data=extremes
- name: onnxruntime-extrapolation-wraps
  backend: onnxruntime
  select: coordinates=tf_crop_and_resize dtype=uint8,int8 extrapolation<0
  kind: values
  diagnosis: edge
  cause: The extrapolation value is cast to an 8-bit type with neither rounding nor saturation.
  case: resize-nearest-1x1x2-size=3-tf_crop_and_resize-roi=-0.15x1.3-extrapolation=-3.5-round_prefer_ceil-uint8-NCHW-forward
- name: onnxruntime-channels-last-spreads-nan
  backend: onnxruntime
  select: data=nan,inf mode=linear layout=NHWC unchanged_axis=true
  kind: values
  diagnosis: spread
  cause: >-
    With the height unchanged, a channels-last input is taken for channels-first, and neighbouring channels are read
    under a weight of zero.
  case: resize-linear-1x2x3x7-size=3x1-half_pixel-float32-NHWC-forward-data=nan
- name: onnxruntime-channels-last-cubic-crop
  backend: onnxruntime
  select: coordinates=tf_crop_and_resize mode=cubic layout=NHWC grows=true
  kind: values
  cause: Channels-last cubic writes the extrapolation value at the offsets of a channels-first output.
  case: resize-cubic-1x2x3x2-size=9x6-tf_crop_and_resize-roi=-0.15x-0.15x1.3x1.3-extrapolation=10-float32-NHWC-forward
- name: onnxruntime-nearest-snaps-to-half
  backend: onnxruntime
  select: mode=nearest rounding=round_prefer_ceil,round_prefer_floor max_out>131072
  kind: values
  cause: A coordinate within about 1e-6 of a half is rounded as if it were one, which is more than float32 needs.
  case: resize-nearest-1x1x3-size=1000003-align_corners-round_prefer_ceil-float32-NHWC-forward
# With the saturation of uint8.
- {<<: *unchanged, select: fractional=true unchanged_axis=true dtype=uint8 mode=cubic, diagnosis: []}
