- name: webgpu-far-point-saturates-its-index
  backend: "onnxruntime:webgpu"
  class: defect
  seen_in: 0.4.0
  source: https://github.com/microsoft/onnxruntime/blob/17ec243792dd89d1e058e6d0f1ecd0e2739da4c2/onnxruntime/core/providers/webgpu/tensor/grid_sample.cc
  select: mode=linear,cubic points=huge dtype=float32
  model: index-saturates
  cause: >-
    The GridSample shader casts a position to a 32-bit index before it applies the padding, and takes its weights from
    the distance to that index. Beyond 2^31 pixels, linear gives 0 in place of the border's value, and cubic can give
    1e30 or, with any padding, NaN.
  contradicts: >-
    ONNX's GridSample, by which padding_mode decides the value at a location outside the image, however far: the
    border's value for border, and 0 for zeros.
  case: grid_sample-cubic-2x3x5x7-size=6x9-border-half_pixel-points=huge-float32-NCHW-forward
- name: webgpu-grid-sample-flushes-subnormals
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
  case: grid_sample-cubic-2x3x9x11-size=8x9-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
  cases:
    - grid_sample-cubic-2x3x9x11-size=8x9-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-cubic-2x3x9x11-size=8x9-reflection-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x3x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-border-half_pixel-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-align_corners-points=random-float32-NCHW-forward-data=subnormal
    - grid_sample-linear-2x8x9x11-size=8x9-zeros-half_pixel-points=random-float32-NCHW-forward-data=subnormal
