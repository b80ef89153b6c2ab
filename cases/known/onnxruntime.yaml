- name: onnxruntime-unchanged-extent-ignores-scale
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/019089af06aa642f8539b4e91795869132e7a545/onnxruntime/core/providers/cpu/tensor/upsample.cc
  select: fractional=true unchanged=true
  model: copy-if-shape-unchanged
  cause: >-
    Where no extent changes, so that the output has the input's shape, Resize copies the input, even if a scale is not
    1.
  contradicts: >-
    ONNX's reference evaluator, which resamples by the given scales even where a size stays the same, and ONNX Runtime
    itself, which goes by them wherever a size changes. The text of ONNX's Resize is less clear, since it also calls the
    scale the ratio of the two lengths.
  case: resize-linear-1x1x1x8-scale=1x1.1-half_pixel-float32-NCHW-forward-data=ramp
- name: onnxruntime-antialias-copies-unchanged-axis
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/17724ec2114675d03a86f1f888dd5974fbf4840d/onnxruntime/core/providers/cpu/tensor/upsample_antialias.h
  select:
    - fractional=true unchanged_axis=true antialias=true
    - fractional=true unchanged_axis=true mode=cubic layout=NHWC
  model: copy-unchanged-axes
  cause: >-
    The antialiasing kernel of Resize, which also serves channels-last cubic, copies each axis whose size stays the
    same, even if its scale is not 1.
  contradicts: >-
    ONNX's reference evaluator, which resamples by the given scales even where a size stays the same, and ONNX Runtime
    itself, which goes by them wherever a size changes. The text of ONNX's Resize is less clear, since it also calls the
    scale the ratio of the two lengths.
  case: resize-linear-1x1x1x4-scale=2x1.125-half_pixel-antialias-float32-NCHW-forward-data=ramp
- name: onnxruntime-unchanged-extent-ignores-roi
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/019089af06aa642f8539b4e91795869132e7a545/onnxruntime/core/providers/cpu/tensor/upsample.cc
  select: coordinates=tf_crop_and_resize unchanged_axis=true
  model: copy-unchanged-axes
  cause: With tf_crop_and_resize, Resize copies an axis whose size stays the same, and does not crop it to roi.
  contradicts: >-
    ONNX's Resize, whose formula for tf_crop_and_resize samples each axis between the start and the end that roi gives
    it, whatever the output's size.
  case: resize-linear-1x1x1x4-size=1x4-tf_crop_and_resize-roi=0x0.2x1x0.7-float32-NCHW-forward-data=ramp
- name: onnxruntime-integer-cubic-fails
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/b0bca631c3c0d2bfbd219dc75f709ffa2658347a/onnxruntime/core/providers/cpu/tensor/upsample.cc
  select: mode=cubic dtype=uint8,int8 antialias=false
  status: error
  message: "* while running Resize node. * Tensor type mismatch"
  cause: >-
    Resize is registered for 8-bit integers, but its cubic kernel writes the output as float and fails on the type
    mismatch.
  contradicts: >-
    ONNX's Resize, which allows uint8 and int8 in every mode, and ONNX Runtime itself, which accepts the model and runs
    the same resize with antialias=1.
  case: resize-cubic-1x1x2x2-size=3x3-half_pixel-uint8-NCHW-forward
- name: onnxruntime-8-bit-linear-truncates
  backend: onnxruntime
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/0115663273d02043eccc42bf48bf309de89a647f/onnxruntime/test/providers/cpu/tensor/resize_op_test.cc
  select: mode=linear dtype=uint8,int8 antialias=false
  model: truncation
  cause: >-
    8-bit linear rounds towards zero, as its own tests expect. That darkens an image by half a step, and can turn a
    constant 255 into 254. Channels last, it also cuts the fractions to 10 bits.
  case: resize-linear-1x1x64x61-size=101x97-half_pixel-uint8-NCHW-forward
- name: onnxruntime-8-bit-linear-truncates
  backend: onnxruntime
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/0115663273d02043eccc42bf48bf309de89a647f/onnxruntime/test/providers/cpu/tensor/resize_op_test.cc
  select: mode=linear dtype=uint8,int8 antialias=false rank=4 layout=NHWC
  model: [fraction-cut-to-10-bits, truncation]
  cause: >-
    8-bit linear rounds towards zero, as its own tests expect. That darkens an image by half a step, and can turn a
    constant 255 into 254. Channels last, it also cuts the fractions to 10 bits.
  case: resize-linear-1x2x64x61-size=101x97-half_pixel-uint8-NHWC-forward
- name: onnxruntime-int8-antialias-clamps-at-0
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/17724ec2114675d03a86f1f888dd5974fbf4840d/onnxruntime/core/providers/cpu/tensor/upsample_antialias.h
  select:
    - dtype=int8 antialias=true
    - dtype=int8 mode=cubic layout=NHWC
  model: int8-saturated-as-uint8
  cause: >-
    The antialiasing kernel, which also serves channels-last cubic, clamps int8 to the range of uint8. Negative
    results become 0, and an overshoot past 127 wraps.
  contradicts: >-
    ONNX's Resize, which allows int8 and makes each output a weighted average of nearby inputs. An image of one negative
    value should keep that value.
  case: resize-linear-1x1x1x5-size=1x7-half_pixel-antialias-int8-NCHW-forward
- name: onnxruntime-uint8-saturates-between-axes
  backend: onnxruntime
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/17724ec2114675d03a86f1f888dd5974fbf4840d/onnxruntime/core/providers/cpu/tensor/upsample_antialias.h
  select:
    - dtype=uint8 mode=cubic antialias=true
    - dtype=uint8 mode=cubic layout=NHWC
  model: saturation-between-axes
  cause: >-
    The antialiasing kernel follows Pillow, as its source says. It resizes one axis at a time through a uint8 buffer,
    which cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-antialias-uint8-NCHW-forward-data=extremes
- name: onnxruntime-extrapolation-wraps
  backend: onnxruntime
  class: limit
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/019089af06aa642f8539b4e91795869132e7a545/onnxruntime/core/providers/cpu/tensor/upsample.cc
  select: coordinates=tf_crop_and_resize dtype=uint8,int8 extrapolation!=0
  model: extrapolation-cast
  cause: >-
    The extrapolation value is cast to an 8-bit type with neither rounding nor saturation, so -3.5 becomes 253 and 300
    becomes 44 in uint8.
  case: resize-nearest-1x1x2-size=3-tf_crop_and_resize-roi=-0.15x1.3-extrapolation=-3.5-round_prefer_ceil-uint8-NCHW-forward
- name: onnxruntime-channels-last-spreads-nan
  backend: onnxruntime
  class: limit
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/019089af06aa642f8539b4e91795869132e7a545/onnxruntime/core/providers/cpu/tensor/upsample.cc
  select: data=nan,inf mode=linear layout=NHWC unchanged_axis=true
  model: next-channel-read
  cause: >-
    With the height unchanged, a channels-last input is taken for channels-first, and the next channel is read under a
    weight of zero.
  case: resize-linear-1x2x9x9-size=9x17-half_pixel-float32-NHWC-forward-data=nan
- name: onnxruntime-channels-last-cubic-crop
  backend: onnxruntime
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/17724ec2114675d03a86f1f888dd5974fbf4840d/onnxruntime/core/providers/cpu/tensor/upsample_antialias.h
  select:
    - coordinates=tf_crop_and_resize mode=cubic layout=NHWC
    - coordinates=tf_crop_and_resize antialias=true layout=NHWC
  model: extrapolation-at-channels-first-offsets
  cause: >-
    For a channels-last input with tf_crop_and_resize, the antialiasing kernel of Resize, which also serves cubic,
    writes extrapolation_value at the offsets that a channels-first output would have.
  contradicts: >-
    ONNX's Resize, by which extrapolation_value goes to exactly those outputs whose coordinate lies outside the input.
    The same crop of a channels-first input gets that right.
  case: resize-cubic-1x2x3x2-size=9x6-tf_crop_and_resize-roi=-0.15x-0.15x1.3x1.3-extrapolation=10-float32-NHWC-forward
- name: onnxruntime-nearest-snaps-to-half
  backend: onnxruntime
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/0626eb71720fab99fe077f15e0aae13de52c039f/onnxruntime/core/providers/cpu/tensor/upsamplebase.h
  select: mode=nearest rounding=round_prefer_ceil,round_prefer_floor
  model: snap-to-half
  cause: On purpose, a coordinate within 1e-6 of a half is rounded as if it were one.
  case: resize-nearest-1x1x3-size=1000003-align_corners-round_prefer_ceil-float32-NHWC-forward
- name: onnxruntime-scale-gives-size-0
  backend: onnxruntime
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/019089af06aa642f8539b4e91795869132e7a545/onnxruntime/core/providers/cpu/tensor/upsample.cc
  select: [invalid=true min_scale>0 min_scale<1, invalid=true min_scale>0 min_in=0]
  model: empty-result
  cause: A positive scale that leaves no output gives an empty array. ONNX asks only that a scale be positive.
  case: resize-linear-1x2x4x4-scale=0.1x0.1-half_pixel-float32-NCHW-forward-invalid
