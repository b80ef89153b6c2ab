- name: litert-gpu-empty-output-crashes
  backend: "litert:gpu"
  class: defect
  seen_in: 2.4.1
  select:
    - op=reshape elements=0
    - op=resize mode=nearest invalid=true min_out=0
  status: crash
  message: killed by SIGFPE
  cause: >-
    The GPU accelerator accepts an operator whose output has no elements, and the process dies of an integer division
    (SIGFPE) in the accelerator's library. That happens on legal reshapes too.
  contradicts: >-
    LiteRT's own CPU kernels, which run a legal reshape of an empty tensor. An accelerator may decline a legal model,
    but must not crash the process.
  case: reshape-2x0x4-target=4x0-float32-forward
- name: litert-gpu-empty-batch-fails
  backend: "litert:gpu"
  class: limit
  seen_in: 2.4.1
  select: op=reshape elements=0
  status: error
  message:
    - "RuntimeError: * Failed to modify graph with delegate"
    - "its refusal does not count, since the nearest legal call fails too: RuntimeError: * Failed to modify graph with delegate"
  cause: >-
    The GPU accelerator takes on a reshape from a batch of 0 to a batch of 0, and then cannot generate its shader. Its
    log says "Unable to parse bc coord for BATCH axis".
  case: reshape-0x3x4-target=0x7-allow_zero-float32-forward
- name: litert-gpu-accepts-empty-input
  backend: "litert:gpu"
  class: defect
  seen_in: 2.4.1
  select: op=resize invalid=true elements=0
  status: fail
  kind: accepted
  cause: >-
    A resize of an input with no pixels fails WebGPU's validation, which LiteRT only logs. The run reports success, and
    returns an output of zeros.
  contradicts: LiteRT's own log, which records WebGPU's validation error for a run that is reported as a success.
  case: resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
  cases:  # the output is all zeros, as that of any broken kernel may be
    - resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
- name: litert-gpu-flushes-subnormals
  backend: "litert:gpu"
  class: documented
  seen_in: 2.4.1
  source: https://github.com/gpuweb/cts/blob/168b98375722ae81a899c40aa61529b6caf777e9/docs/fp_primer.md
  hardware: a driver that flushes float32 subnormals, as lavapipe does
  select: mode=linear data=subnormal dtype=float32
  model: subnormals-flushed
  cause: >-
    Subnormal float32 inputs count as zero, as WebGPU allows. That may be the software driver's doing, and not the
    shader's.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
  cases:  # the output is all zeros, as that of any broken kernel may be
    - resize-linear-2x2x13x17-size=5x7-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-asymmetric-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-asymmetric-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
- name: litert-gpu-difference-overflows
  backend: "litert:gpu"
  class: limit
  seen_in: 2.4.1
  hardware: a driver that blends in float16 as a + (b − a) × t, as lavapipe does
  select: mode=linear dtype=float16 data=signed_near_max
  model: difference-overflows
  cause: >-
    In half precision, the difference of two large neighbours of opposite signs overflows, though every result fits.
    That may be the software driver's doing, and not the shader's.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float16-NHWC-forward-data=signed_near_max
- name: litert-gpu-real-values-underflow
  backend: "litert:gpu"
  class: limit
  seen_in: 2.4.1
  hardware: a driver that keeps float16's subnormals, as lavapipe does
  select: requantised=true
  model: real-values-subnormal
  cause: >-
    At its default precision, the accelerator holds a quantised tensor's real values in float16. With a scale far
    below 6e-8, many stored values become one.
  case: resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NHWC-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
  cases:  # further out, the output says too little to rule out another fault
    - resize-linear-2x3x5x7-size=8x11-half_pixel-int8-NCHW-forward-input_scale=0.000000003-input_zero_point=-5-output_scale=0.000000002-output_zero_point=9
    - resize-linear-2x3x5x7-size=8x11-half_pixel-int8-NHWC-forward-input_scale=0.000000003-input_zero_point=-5-output_scale=0.000000002-output_zero_point=9
    - resize-linear-2x3x5x7-size=8x11-half_pixel-uint8-NCHW-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
    - resize-linear-2x3x5x7-size=8x11-half_pixel-uint8-NHWC-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-int8-NCHW-forward-input_scale=0.000000003-input_zero_point=-5-output_scale=0.000000002-output_zero_point=9
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-int8-NHWC-forward-input_scale=0.000000003-input_zero_point=-5-output_scale=0.000000002-output_zero_point=9
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NCHW-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NHWC-forward-input_scale=0.000000003-input_zero_point=123-output_scale=0.000000002-output_zero_point=137
- name: litert-gpu-real-values-overflow
  backend: "litert:gpu"
  class: limit
  seen_in: 2.4.1
  hardware: a driver that turns an overflow into an end of the type, as lavapipe does
  select: requantised=true
  model: real-values-overflow
  cause: >-
    At its default precision, the accelerator holds a quantised tensor's real values in float16. One beyond 65,504
    overflows, as may the difference of two, and the outputs there are one end of the type, whatever their sign.
  case: resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NHWC-forward-input_scale=900-input_zero_point=140-output_scale=1300-output_zero_point=124
  cases:  # further out, the output says too little to rule out another fault
    - resize-linear-2x3x5x7-size=8x11-half_pixel-int8-NCHW-forward-input_scale=900-input_zero_point=12-output_scale=1300-output_zero_point=-4
    - resize-linear-2x3x5x7-size=8x11-half_pixel-int8-NHWC-forward-input_scale=900-input_zero_point=12-output_scale=1300-output_zero_point=-4
    - resize-linear-2x3x5x7-size=8x11-half_pixel-uint8-NCHW-forward-input_scale=900-input_zero_point=140-output_scale=1300-output_zero_point=124
    - resize-linear-2x3x5x7-size=8x11-half_pixel-uint8-NHWC-forward-input_scale=900-input_zero_point=140-output_scale=1300-output_zero_point=124
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-int8-NCHW-forward-input_scale=900-input_zero_point=12-output_scale=1300-output_zero_point=-4
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-int8-NHWC-forward-input_scale=900-input_zero_point=12-output_scale=1300-output_zero_point=-4
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NCHW-forward-input_scale=900-input_zero_point=140-output_scale=1300-output_zero_point=124
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-uint8-NHWC-forward-input_scale=900-input_zero_point=140-output_scale=1300-output_zero_point=124
