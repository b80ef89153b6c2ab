- name: hexagon-float32-in-16-bits
  backend: hexagon
  class: documented
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/pull/782
  select: dtype=float32
  model: float32-in-16-bits
  cause: >-
    The NPU computes float32 in 16 bits, as Qualcomm says. On the simulator even a copy is rounded, and comes back
    with float32's last bit set. A NaN, an infinity or a larger number comes back as 131,008.
  case: resize-nearest-1x1x1x2-size=1x4-asymmetric-floor-float32-NCHW-forward
- name: hexagon-ratio-from-sizes
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/pull/53
  select: scaled=true mode=nearest,linear
  model: ratio-from-sizes
  cause: >-
    QNN's resize operators take no scale and use output size / input size, while ONNX's Resize uses the given scale. The
    QNN provider declines a cubic resize where the two differ, but runs nearest and linear on the simulator.
  contradicts: >-
    ONNX Resize, whose reference implementation and test resize_downsample_scales_linear compute the coordinates from
    the given scales. The QNN provider's own check for cubic declines a node for this very difference.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float16-NCHW-forward-data=ramp
- name: hexagon-cubic-ignores-kept-aspect-ratio
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: mode=cubic keep_aspect_ratio_policy!=stretch
  model: ratio-from-sizes
  cause: >-
    With keep_aspect_ratio_policy, ONNX computes the coordinates of every axis from one common scale. The QNN provider
    declines a cubic resize whose scales input differs from output size / input size, but runs this one on the
    simulator, which uses the sizes.
  contradicts: >-
    ONNX Resize's keep_aspect_ratio_policy, which defines one scale for all resized axes. ONNX's reference
    implementation computes the coordinates from that scale, and not from the rounded sizes.
  case: resize-cubic-1x1x4x7-size=6x14-half_pixel-float16-NCHW-forward-data=ramp-keep_aspect_ratio_policy=not_larger
- name: hexagon-opset-10-is-half-pixel
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: opset=10
  model: half-pixel-coordinates
  cause: >-
    Resize of opset 10 has asymmetric coordinates, and no attribute for them. The simulator samples it at half-pixel
    coordinates, which are the default of later opsets.
  contradicts: >-
    ONNX's version converter, which turns a Resize of opset 10 into one of opset 11 with asymmetric coordinates. The
    text of opset 10 gives no formula.
  case: resize-linear-1x1x1x2-scale=1x2-asymmetric-float16-NCHW-forward-data=ramp-opset=10
- name: hexagon-nearest-ignores-rounding
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/blob/08b34490c6d0f64654e503ac10109543ab5cf79a/onnxruntime/core/providers/qnn/builder/opbuilder/resize_op_builder.cc
  select: mode=nearest rank=4
  model: rounding-by-convention
  cause: >-
    For 4-D inputs the QNN provider drops nearest_mode, since QNN's ResizeNearestNeighbor has none. The simulator rounds
    asymmetric coordinates down, and others to nearest with halves up, whatever the node asks for.
  contradicts: ONNX Resize's nearest_mode, which chooses the rounding, and by default rounds a half down.
  case: resize-nearest-1x1x1x2-size=1x1-half_pixel-round_prefer_floor-float16-NCHW-forward-data=ramp
- name: hexagon-half-pixel-floor-rounds-to-nearest
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/blob/08b34490c6d0f64654e503ac10109543ab5cf79a/onnxruntime/core/providers/qnn/builder/opbuilder/resize_op_builder.cc
  select: mode=nearest rank=3,5 coordinates=half_pixel rounding=floor
  model: rounding-by-convention
  cause: >-
    For 3-D and 5-D inputs the QNN provider passes nearest_mode on to QNN's Resize. With half_pixel and floor, the
    simulator rounds the coordinates to nearest all the same.
  contradicts: ONNX Resize's nearest_mode, where floor means that the source coordinate is rounded down.
  case: resize-nearest-1x1x2-size=1-half_pixel-floor-float16-NCHW-forward-data=ramp
- name: hexagon-nearest-pytorch-half-pixel-is-asymmetric
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/blob/08b34490c6d0f64654e503ac10109543ab5cf79a/onnxruntime/core/providers/qnn/builder/opbuilder/resize_op_builder.cc
  select: mode=nearest rank=4 coordinates=pytorch_half_pixel
  model: [asymmetric-coordinates, rounding-by-convention]
  cause: >-
    For nearest on 4-D inputs the QNN provider sets half_pixel_centers for half_pixel alone, so the simulator samples
    pytorch_half_pixel at asymmetric coordinates, rounded down.
  contradicts: >-
    ONNX Resize's coordinate_transformation_mode, where pytorch_half_pixel equals half_pixel for an output longer than
    1. The QNN provider's own linear path sets half_pixel_centers for both.
  case: resize-nearest-1x1x1x4-size=1x2-pytorch_half_pixel-round_prefer_ceil-float16-NCHW-forward-data=ramp
- name: hexagon-single-output-is-centred
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/blob/08b34490c6d0f64654e503ac10109543ab5cf79a/onnxruntime/core/providers/qnn/builder/opbuilder/resize_op_builder.cc
  select: mode=linear,cubic coordinates=pytorch_half_pixel min_out=1
  model: half-pixel-coordinates
  cause: >-
    Where an output extent is 1, pytorch_half_pixel means the first pixel, and the QNN provider relies on QNN's Resize
    for that. The simulator samples the centre of the input.
  contradicts: >-
    ONNX Resize's coordinate_transformation_mode, where pytorch_half_pixel gives the coordinate 0 to an output of length
    1. A comment in the QNN provider's resize_op_builder.cc expects the same of QNN's Resize.
  case: resize-linear-1x1x2-size=1-pytorch_half_pixel-float16-NCHW-forward-data=ramp
- name: hexagon-cubic-ignores-exclude-outside
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/blob/08b34490c6d0f64654e503ac10109543ab5cf79a/onnxruntime/core/providers/qnn/builder/opbuilder/resize_op_builder.cc
  select: mode=cubic exclude_outside=true
  model: no-exclude-outside
  cause: >-
    The QNN provider passes exclude_outside on to QNN's Resize, and the simulator's cubic repeats the edge pixels all
    the same.
  contradicts: >-
    ONNX Resize's exclude_outside, which gives samples outside the input no weight, and scales the other weights to a
    sum of 1.
  case: resize-cubic-1x1x1x2-size=1x4-half_pixel-exclude_outside-float16-NCHW-forward-data=ramp
- name: hexagon-trilinear-of-one-channel-is-nan
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select:
    - mode=linear rank=5 channels=1 dtype=float16,float32
    - mode=linear rank=5 channels=1 requantised=true
  model: nan-everywhere
  cause: >-
    With one channel, the simulator's trilinear on floats gives NaN in every element. In float32 that reads as
    -98,304. Integers whose scale changes go the same way, and come back as their lowest value.
  contradicts: >-
    ONNX Resize, in which each output is a weighted average of neighbouring inputs, and so is finite where they are.
  case: resize-linear-1x1x1x1x2-size=1x1x4-half_pixel-float16-NCHW-forward-data=ramp_from_5
  cases:  # the output is all NaN, as that of any broken kernel may be
    - resize-linear-1x1x1x1x2-size=1x1x4-align_corners-float16-NCHW-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-align_corners-float16-NHWC-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-align_corners-float32-NCHW-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-align_corners-float32-NHWC-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-asymmetric-float16-NCHW-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-asymmetric-float16-NHWC-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-asymmetric-float32-NCHW-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-asymmetric-float32-NHWC-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-half_pixel-float16-NCHW-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-half_pixel-float16-NCHW-forward-data=ramp_from_5
    - resize-linear-1x1x1x1x2-size=1x1x4-half_pixel-float16-NHWC-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-half_pixel-float32-NCHW-forward
    - resize-linear-1x1x1x1x2-size=1x1x4-half_pixel-float32-NHWC-forward
    - resize-linear-1x1x2x6x14-size=82x4x2-align_corners-float32-NCHW-forward
    - resize-linear-1x1x2x6x14-size=82x4x2-align_corners-float32-NHWC-forward
    - resize-linear-1x1x2x6x14-size=82x4x2-asymmetric-float32-NCHW-forward
    - resize-linear-1x1x2x6x14-size=82x4x2-asymmetric-float32-NHWC-forward
    - resize-linear-1x1x2x6x14-size=82x4x2-half_pixel-float16-NCHW-forward
    - resize-linear-1x1x2x6x14-size=82x4x2-half_pixel-float32-NCHW-forward
    - resize-linear-1x1x2x6x14-size=82x4x2-half_pixel-float32-NHWC-forward
    - resize-linear-1x1x2x6x14-size=82x4x2-pytorch_half_pixel-float32-NHWC-forward
    - resize-linear-1x1x300x2x3-size=310x3x2-half_pixel-float16-NCHW-forward
    - resize-linear-1x1x300x2x3-size=310x3x2-half_pixel-float16-NHWC-forward
    - resize-linear-1x1x300x2x3-size=310x3x2-half_pixel-float32-NCHW-forward
    - resize-linear-1x1x300x2x3-size=310x3x2-half_pixel-float32-NHWC-forward
    - resize-linear-1x1x300x2x3-size=310x3x2-half_pixel-int8-NCHW-forward-input_scale=0.013-input_zero_point=-20-output_scale=0.035-output_zero_point=5
    - resize-linear-1x1x300x2x3-size=310x3x2-half_pixel-int8-NHWC-forward-input_scale=0.013-input_zero_point=-20-output_scale=0.035-output_zero_point=5
    - resize-linear-1x1x6x6x2-size=1x1x4-align_corners-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-align_corners-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-align_corners-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-align_corners-float32-NHWC-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-asymmetric-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-asymmetric-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-asymmetric-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-asymmetric-float32-NHWC-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-half_pixel-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-half_pixel-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-half_pixel-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=1x1x4-half_pixel-float32-NHWC-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-align_corners-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-align_corners-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-align_corners-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-align_corners-float32-NHWC-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-asymmetric-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-asymmetric-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-asymmetric-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-asymmetric-float32-NHWC-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-half_pixel-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-half_pixel-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-half_pixel-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=4x4x4-half_pixel-float32-NHWC-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-align_corners-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-align_corners-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-align_corners-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-align_corners-float32-NHWC-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-asymmetric-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-asymmetric-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-asymmetric-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-asymmetric-float32-NHWC-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-half_pixel-float16-NCHW-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-half_pixel-float16-NHWC-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-half_pixel-float32-NCHW-forward
    - resize-linear-1x1x6x6x2-size=9x9x4-half_pixel-float32-NHWC-forward
- name: hexagon-trilinear-ignores-depth
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select:
    - mode=linear rank=5 dtype=float16,float32
    - mode=linear rank=5 requantised=true
  model: depth-not-resized
  cause: >-
    The simulator's trilinear on floats, and on integers whose scale changes, resizes the height and the width only. It
    keeps the first slices where the depth shrinks, and adds zeros where it grows.
  contradicts: ONNX Resize's mode, where linear interpolates along every resized axis, and so along the depth too.
  case: resize-linear-1x2x2x1x1-size=3x1x1-half_pixel-float16-NCHW-forward-data=ramp_from_5
- name: hexagon-trilinear-is-always-half-pixel
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: mode=linear rank=5 dtype=float16,float32 coordinates!=half_pixel
  model: half-pixel-at-own-ratio
  cause: >-
    The simulator's trilinear on floats samples at half-pixel centres whatever coordinate_transformation_mode says. With
    align_corners it uses that mode's ratio, and still shifts by half a pixel.
  contradicts: >-
    ONNX Resize's coordinate_transformation_mode, whose formulas for asymmetric and align_corners have no shift of half
    a pixel.
  case: resize-linear-1x2x1x1x2-size=1x1x4-asymmetric-float16-NCHW-forward-data=ramp
- name: hexagon-tricubic-crashes
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: mode=cubic rank=5
  status: crash
  message: killed by SIGSEGV
  cause: >-
    The QNN provider accepts a cubic Resize of a 5-D input for the simulator, and the process ends in a segmentation
    fault.
  contradicts: >-
    ONNX Resize's mode, where cubic covers any number of axes. A legal model must be run or declined, and must not crash
    the process.
  case: resize-cubic-1x1x2x2x2-scale=2x2x2-half_pixel-float16-NCHW-forward
- name: hexagon-linear-weighs-nan-as-a-number
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: mode=linear dtype=float16 data=nan,inf
  model: special-values-as-numbers
  cause: >-
    The simulator's linear takes an infinity for 65,536 and a NaN for 98,304, so the outputs beside one are large and
    finite.
  case: resize-linear-1x1x1x4-size=1x8-asymmetric-float16-NCHW-forward-data=nan
- name: hexagon-8-bit-linear-has-coarse-rows
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: mode=linear dtype=uint8,int8 rank=4,5
  model: row-fraction-in-240ths
  cause: >-
    Between two rows or slices, the simulator's 8-bit linear has its weights in steps of 1/240, which can cost half a
    step beside the rounding. Between two columns it rounds correctly.
  case: resize-linear-1x1x4x1-size=33x1-align_corners-uint8-NCHW-forward-data=extremes
- name: hexagon-nearest-snaps-to-next-pixel
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: mode=nearest longest>10000
  model: nudged-fixed-point
  cause: >-
    The simulator's nearest picks as if its ratio had 32 fractional bits and each coordinate were 2^-16 larger. On a
    long axis it takes the next pixel too early. At the end that pixel is past the input, and the output is what lies
    there: 0 in a fresh process, or what an earlier call left.
  contradicts: >-
    ONNX Resize's nearest_mode, where floor takes the pixel at or below the coordinate. Nearest must return one of the
    input's values, and 0 need not be one.
  case: resize-nearest-1x1x1x2-size=1x131071-asymmetric-floor-float16-NCHW-forward-data=ramp_from_5
- name: hexagon-accepts-and-then-declines
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/blob/08b34490c6d0f64654e503ac10109543ab5cf79a/onnxruntime/core/providers/qnn/builder/opbuilder/resize_op_builder.cc
  select:
    - mode=nearest rank=3,5 coordinates=align_corners rounding=floor
    - dtype=int16 requantised=false
  status: error
  message: "Fail: * was inserted using the NHWC format as requested by QNNExecutionProvider, but was not selected"
  cause: >-
    The QNN provider claims the Resize node for the simulator, has ONNX Runtime convert it to NHWC, and then declines
    the converted node. No session can be made, even with the fall-back to the CPU allowed.
  contradicts: >-
    The QNN provider's own first answer, that it supports the node. ONNX Runtime's error message itself puts this down
    to a possible bug in the layout transformer or in the provider's GetCapability.
  case: resize-nearest-1x1x2-size=3-align_corners-floor-float16-NCHW-forward
- name: hexagon-empty-reshape-crashes
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: op=reshape elements=0
  status: crash
  message: killed by SIGFPE
  cause: With the simulator, a Reshape of an empty tensor to a shape that has a -1 ends the process with SIGFPE.
  contradicts: >-
    ONNX Reshape, which infers a -1 from the element count and the other extents, and does not exclude an empty tensor.
    A legal model must not crash the process.
  case: reshape-2x0x4-target=-1x4-float32-forward
- name: hexagon-empty-reshape-fails
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: op=reshape elements=0
  status: error
  message:
    - "EPFail: * Failed to compose Qnn graph"
    - "EPFail: * Failed to finalize QNN graph"
    - "its refusal does not count, since the nearest legal call fails too: EPFail: * Failed to finalize QNN graph"
  cause: The provider accepts a reshape of an empty tensor for the simulator, and then fails to build its graph.
  case: reshape-2x0x4-target=4x0-float32-forward
- name: hexagon-int64-in-32-bits
  backend: hexagon
  class: documented
  seen_in: 2.7.0
  source: https://github.com/microsoft/onnxruntime/pull/24351
  select: op=reshape dtype=int64
  model: int64-in-32-bits
  cause: The provider casts int64 to int32 and back on purpose, so the simulator returns the low 32 bits of each value.
  case: reshape-2x3x4-target=24-int64-forward
- name: hexagon-nearest-ignores-zero-points
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: mode=nearest rank=4,5 requantised=true dtype=uint8,int8
  model: not-requantised
  cause: >-
    In a quantised nearest Resize whose input and output have one scale but two zero points, the simulator copies the
    stored integers. So the result is off by the difference of the zero points. With two scales it requantises
    correctly.
  contradicts: >-
    ONNX QuantizeLinear, which adds the output's own y_zero_point to each value. The simulator does so itself when the
    two scales differ.
  case: resize-nearest-1x1x1x2-size=1x4-asymmetric-floor-uint8-NCHW-forward-input_scale=1-input_zero_point=0-output_scale=1-output_zero_point=10
- name: hexagon-requantises-16-bits-through-float16
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: dtype=uint16,int16 requantised=true
  model: real-values-in-16-bits
  cause: >-
    Where the output has another scale, the simulator resizes a 16-bit tensor by way of its real values in float16, so
    only 11 of its bits count.
  case: resize-nearest-1x1x1x8-size=1x16-asymmetric-floor-uint16-NCHW-forward-input_scale=1-input_zero_point=0-output_scale=2-output_zero_point=0
- name: hexagon-nearest-volume-requantises-downward
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: mode=nearest rank=5 requantised=true dtype=uint8,int8
  model: requantised-downward
  cause: >-
    On some quantised 5-D inputs the simulator's nearest rounds the requantised value down, where QuantizeLinear rounds
    to nearest. The result is half a quantisation step too low on average.
  contradicts: ONNX QuantizeLinear, which rounds x / y_scale to the nearest integer, with ties to even.
  case: resize-nearest-2x2x3x7x5-size=5x3x8-asymmetric-floor-int8-NCHW-forward-input_scale=0.013-input_zero_point=-20-output_scale=0.035-output_zero_point=5
- name: hexagon-tiny-scale-becomes-0
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: requantised=true dtype=uint8,int8
  model: input-scale-in-float16
  cause: >-
    Where the output has another scale, the simulator acts as if the input's were rounded to float16: 3e-8 acts as 6e-8,
    and with 3e-9 every output is the zero point.
  case: resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NCHW-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
  cases:  # the output is one constant, as that of any broken kernel may be
    - resize-linear-2x3x5x7-size=8x11-half_pixel-int8-NCHW-forward-input_scale=0.000000003-input_zero_point=-5-output_scale=0.000000002-output_zero_point=9
    - resize-linear-2x3x5x7-size=8x11-half_pixel-int8-NHWC-forward-input_scale=0.000000003-input_zero_point=-5-output_scale=0.000000002-output_zero_point=9
    - resize-linear-2x3x5x7-size=8x11-half_pixel-uint8-NCHW-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
    - resize-linear-2x3x5x7-size=8x11-half_pixel-uint8-NHWC-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-int8-NCHW-forward-input_scale=0.000000003-input_zero_point=-5-output_scale=0.000000002-output_zero_point=9
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-int8-NHWC-forward-input_scale=0.000000003-input_zero_point=-5-output_scale=0.000000002-output_zero_point=9
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NCHW-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NHWC-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
