- name: webgpu-unchanged-extent-ignores-roi
  backend: "onnxruntime:webgpu"
  class: defect
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/011a3891669060861e0bfe22bd21a38a6e210016/onnxruntime/core/providers/webgpu/tensor/resize_impl.cc
  select: coordinates=tf_crop_and_resize unchanged_axis=true
  model: copy-unchanged-axes
  cause: With tf_crop_and_resize, the Resize shaders copy an axis whose scale is 1, and do not crop it to roi.
  contradicts: >-
    ONNX's Resize, whose formula for tf_crop_and_resize samples each axis between the start and the end that roi gives
    it, whatever the output's size.
  case: resize-linear-1x1x1x2-size=1x2-tf_crop_and_resize-roi=0x0.2x1x0.7-float32-NCHW-forward-data=ramp
- name: webgpu-channels-last-height-not-resized
  backend: "onnxruntime:webgpu"
  class: defect
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/011a3891669060861e0bfe22bd21a38a6e210016/onnxruntime/core/providers/webgpu/tensor/resize_impl.cc
  select: mode=linear,cubic rank=4 layout=NHWC
  model: rows-not-resampled
  cause: >-
    The provider accepts channels-last linear and cubic, but its shaders resample only the last two axes. Output row i
    is input row i, and a taller output reads on into the next image and past the input.
  contradicts: >-
    ONNX's Resize, which transforms the coordinate on every axis, and the CPU provider's result for the same model. A
    legal call must not read past its input.
  case: resize-linear-1x1x2x1-size=1x1-half_pixel-float32-NHWC-forward
- name: webgpu-channels-last-spreads-nan
  backend: "onnxruntime:webgpu"
  class: limit
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/011a3891669060861e0bfe22bd21a38a6e210016/onnxruntime/core/providers/webgpu/tensor/resize_impl.cc
  hardware: a driver that keeps a NaN in a product with zero, as lavapipe does and WebGPU does not promise
  select: data=nan,inf mode=linear rank=4 layout=NHWC
  model: next-channel-read
  cause: >-
    The linear shader takes the channels of a channels-last input for its width, and reads the next channel under a
    weight of zero.
  case: resize-linear-1x2x3x7-size=3x1-half_pixel-float32-NHWC-forward-data=nan
- name: webgpu-float16-cubic-fails
  backend: "onnxruntime:webgpu"
  class: defect
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/011a3891669060861e0bfe22bd21a38a6e210016/onnxruntime/core/providers/webgpu/tensor/resize_impl.cc
  select: mode=cubic dtype=float16
  status: error
  message: "* while running Resize node. * absl::container_internal::raw_hash_map<>::at"
  cause: >-
    Resize is registered for float16, but its cubic shader multiplies an f32 by an f16 and does not compile. The caller
    gets an internal exception, which names the cause only with validationMode set to full.
  contradicts: >-
    ONNX's Resize, which allows float16 in every mode, and the WebGPU provider's own registration, by which it takes the
    node.
  case: resize-cubic-1x1x1x1-size=1x1-half_pixel-float16-NCHW-forward-data=ramp
- name: webgpu-opset-10-nearest-fails-on-volumes
  backend: "onnxruntime:webgpu"
  class: defect
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/011a3891669060861e0bfe22bd21a38a6e210016/onnxruntime/core/providers/webgpu/tensor/resize_impl.cc
  select: mode=nearest opset=10 rank=5
  status: error
  message: "* while running Resize node. * absl::container_internal::raw_hash_map<>::at"
  cause: >-
    At opset 10 the nearest shader reads a scale by an index that suits four axes only, so for five it does not
    compile. The caller gets an internal exception.
  contradicts: >-
    ONNX's Resize of opset 10, which takes a tensor of any rank, and the WebGPU provider's own registration, by which it
    takes the node.
  case: resize-nearest-1x1x2x2x2-scale=1x1x2-asymmetric-floor-float32-NCHW-forward-opset=10
- name: webgpu-coordinate-overflows
  backend: "onnxruntime:webgpu"
  class: defect
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/011a3891669060861e0bfe22bd21a38a6e210016/onnxruntime/core/providers/webgpu/tensor/resize_impl.cc
  select: coordinates=align_corners,asymmetric
  model: index-product-wraps
  cause: >-
    With align_corners, or asymmetric at a whole-number scale, the Resize shaders multiply the output's index by the
    input's length in 32 bits. Where the product passes 2^32 it wraps, and the output starts again from the first pixel.
  contradicts: >-
    ONNX's Resize, whose formulas for align_corners and asymmetric give a coordinate that grows steadily with the
    output's index, however long the axis.
  case: resize-nearest-1x1x46342-size=92684-asymmetric-floor-float32-NCHW-forward
- name: webgpu-nearest-snaps-to-half
  backend: "onnxruntime:webgpu"
  class: documented
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/0626eb71720fab99fe077f15e0aae13de52c039f/onnxruntime/core/providers/cpu/tensor/upsamplebase.h
  select: mode=nearest rounding=round_prefer_ceil,round_prefer_floor
  model: snap-to-half
  cause: The shader rounds a coordinate within 1e-6 of a half as if it were one, as the CPU's kernel does on purpose.
  case: resize-nearest-1x1x3-size=1000003-align_corners-round_prefer_ceil-float32-NHWC-forward
- name: webgpu-flushes-subnormals
  backend: "onnxruntime:webgpu"
  class: documented
  seen_in: 0.4.0
  source: https://github.com/gpuweb/cts/blob/168b98375722ae81a899c40aa61529b6caf777e9/docs/fp_primer.md
  hardware: a driver that flushes float32 subnormals, as lavapipe does
  select: mode=linear,cubic data=subnormal dtype=float32
  model: subnormals-flushed
  cause: >-
    Subnormal float32 inputs count as zero, as WebGPU allows. That may be the software driver's doing, and not the
    shader's.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
  cases:  # the output is all zeros, as that of any broken kernel may be
    - resize-cubic-2x2x13x17-size=5x7-align_corners-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x2x13x17-size=5x7-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-cubic-2x8x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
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
- name: webgpu-scale-gives-size-0
  backend: "onnxruntime:webgpu"
  class: documented
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/449844b3476de77d53c2c439a3f5368646c0f892/onnxruntime/core/providers/webgpu/tensor/upsample.cc
  select: [invalid=true min_scale>0 min_scale<1, invalid=true min_scale>0 min_in=0]
  model: empty-result
  cause: A positive scale that leaves no output gives an empty array. ONNX asks only that a scale be positive.
  case: resize-linear-1x2x4x4-scale=0.1x0.1-half_pixel-float32-NCHW-forward-invalid
