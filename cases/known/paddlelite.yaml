# Paddle-Lite runs Paddle's models, so Paddle's definition of an operator counts as its documentation.
- &kernel
  name: paddlelite-bilinear-ignores-scale
  backend: paddlelite
  class: defect
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/da7c6a9912a6673d0e0abaeddceaca15a046d507/lite/backends/x86/math/interpolate.cc
  select: mode=linear fractional=true layout=NCHW
  model: ratio-from-sizes
  cause: >-
    On x86, bilinear_interp_v2 is bound to the kernel of the older bilinear_interp, so it steps through the input by
    input size / output size even when a scale is given.
  contradicts: >-
    Paddle's CPU kernel for bilinear_interp_v2, and Paddle-Lite's own nearest_interp_v2, which both step through the
    input by 1/scale. The operator's description mentions only input size / output size.
  case: resize-linear-1x1x1x3-scale=1x1.5-asymmetric-float32-NCHW-forward
- <<: *kernel
  name: paddlelite-bilinear-prefers-scale-attribute
  select: mode=linear scale_tensor!=none
  model: scale-before-scale-tensor
  cause: >-
    Given both a scale attribute and a Scale tensor, the x86 kernel of bilinear_interp_v2 takes the output's size from
    the attribute.
  contradicts: >-
    Paddle's description of bilinear_interp_v2, which puts the Scale input before the scale attribute, and Paddle-Lite's
    own shape inference in interpolate_v2_op.cc, which does so too.
  case: resize-linear-1x1x1x1-scale=1x1-scale_tensor=1x2-align_corners=false-align_mode=1-float32-NCHW-forward
- <<: *kernel
  name: paddlelite-bilinear-reads-one-scale
  select: mode=linear scale_tensor!=none
  model: first-of-scale-tensor
  cause: >-
    The x86 kernel of bilinear_interp_v2 scales both the height and the width by the first value of a Scale tensor that
    has two.
  contradicts: >-
    Paddle-Lite's own shape inference in interpolate_v2_op.cc, and Paddle's CPU kernel, which both take the width's
    scale from the second value.
  case: resize-linear-1x1x1x1-scale_tensor=1x2-align_corners=false-align_mode=1-float32-NCHW-forward
- <<: *kernel
  name: paddlelite-nearest-does-not-copy
  class: limit
  select: mode=nearest flags=true unchanged=true layout=NCHW
  model: scale-despite-unchanged-shape
  cause: >-
    Where a scale changes no extent, Paddle's kernel copies the input, and Paddle-Lite's nearest still samples by the
    scale. The same model then gives two results.
  contradicts: ""
  case: resize-nearest-1x1x1x2-scale=1x1.25-align_corners=false-align_mode=1-float32-NCHW-forward
- <<: *kernel
  name: paddlelite-nearest-reads-past-the-end
  class: limit
  select: mode=nearest has_out_size=true align_corners=false
  model: nearest-past-the-end
  cause: >-
    Beside OutSize a scale still sets nearest's ratio, and the index is not clamped. Outputs beyond n × scale come from
    the next row, or from past the input.
  contradicts: ""
  case: resize-nearest-1x1x2x2-scale=1x1-out_size=1x3-align_corners=false-align_mode=1-float32-NCHW-forward
- <<: *kernel
  name: paddlelite-ignores-layout
  class: limit
  select: op=resize layout=NHWC
  model: axes-2-and-3-resized
  cause: >-
    The kernels are registered for NCHW, and the layout attribute has no effect. An NHWC model runs with no error, and
    has its width and its channels resized.
  contradicts: ""
  case: resize-nearest-1x1x1x1-size=1x2-asymmetric-floor-float32-NHWC-forward
- <<: *kernel
  name: paddlelite-ignores-rank
  class: limit
  select: op=resize rank>4
  model: axes-2-and-3-resized
  cause: >-
    The kernels read four extents and do not check the rank. Paddle's nearest of rank 5 runs with no error and returns
    rank 4, as does an illegal input of rank 6.
  contradicts: ""
  case: resize-nearest-1x1x1x1x1-size=1x1x1-asymmetric-floor-float32-NCHW-forward
- <<: *kernel
  name: paddlelite-pooling-sum-overflows
  class: limit
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/21bdd27d420fd01899056d3b323d3015dd8c7eda/lite/backends/x86/math/pooling.cc
  select: mode=adaptive data=near_max
  model: sum-before-dividing
  cause: Adaptive pooling sums before it divides, so a mean that fits the type overflows.
  contradicts: ""
  case: resize-adaptive-1x1x1x2-size=1x1-float32-NCHW-forward-data=near_max
- <<: *kernel
  name: paddlelite-pooling-index-overflows
  class: limit
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/454e0faa788b67d4b0ed306b4de2c63e0fc12c9c/lite/backends/x86/math/pooling.h
  select: mode=adaptive longest>46340
  model: window-overflows-int32
  cause: >-
    Adaptive pooling finds a window from the int32 product of the output's index and the input's extent. Where that
    overflows, the window is empty or lies before the input.
  contradicts: ""
  case: resize-adaptive-1x1x1x46341-size=1x46341-float32-NCHW-forward
- <<: *kernel
  name: paddlelite-accepts-size-0
  class: limit
  select:
    - op=resize invalid=true min_out=0
    - op=resize invalid=true min_scale>0 min_scale<1
    - op=resize invalid=true min_scale>0 min_in=0
  model: empty-result
  cause: An output extent of 0 gives an empty array.
  contradicts: ""
  case: resize-nearest-1x2x4x4-size=0x0-asymmetric-floor-float32-NCHW-forward-invalid
- name: paddlelite-returns-negative-extents
  backend: paddlelite
  class: limit
  seen_in: "2.12"
  select: [op=resize invalid=true max_out<0, op=resize invalid=true scale=inf]
  kind: accepted
  message: it accepted an illegal call and returned TensorWithNegativeExtent
  cause: >-
    Two negative extents have a positive product, so the allocator's checks pass, and the output has those extents. An
    infinite scale becomes such extents in nearest.
  case: resize-nearest-1x2x4x4-size=-2x-2-asymmetric-floor-float32-NCHW-forward-invalid

- &aborts
  name: paddlelite-aborts-on-failed-check
  backend: paddlelite
  class: documented
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/0a1b10ce0736fb40ec2bdb626867e1eea4c4b7b9/lite/utils/log/logging.h
  select: op=resize invalid=true
  status: crash
  message:
    - "killed by SIGABRT * InferShapeImpl] Check failed: (scale_* > 0)"
    - "killed by SIGABRT * Run:*] Check failed: op_->CheckShape()"
    - "killed by SIGABRT * Malloc] Check failed: size:"
    - "killed by SIGABRT * Malloc] Check failed: (offset + size > size)"
    - "killed by SIGABRT * malloc] Check failed: p: * not enough for mallocing 184467"  # a negative count of bytes
  cause: >-
    A failed check prints its reason and aborts the process. Exceptions are an option of the build, which the wheel
    lacks. A negative size is caught only by the allocator's checks.
  case: resize-nearest-1x2x4x4-scale=0x0-asymmetric-floor-float32-NCHW-forward-invalid
- <<: *aborts
  select: op=reshape invalid=true
  message: "killed by SIGABRT * ValidateShape] Check failed:"
  case: reshape-2x3x4-target=5x5-float32-forward-invalid
- <<: *aborts
  select: mode=nearest rank=5 flags=true
  message:
    - "killed by SIGABRT * InferShapeImpl] Check failed: (OutSize_dims[0] == 2): 3!==2"
    - "killed by SIGABRT * InferShapeImpl] Check failed: (SizeTensor.size() == 2u): 3!==2"
  case: resize-nearest-1x1x1x1x1-out_size=1x1x1-align_corners=false-align_mode=1-float32-NCHW-forward
- name: paddlelite-reads-missing-input
  backend: paddlelite
  class: limit
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/da7c6a9912a6673d0e0abaeddceaca15a046d507/lite/backends/x86/math/interpolate.cc
  status: [crash, fail]
  message:
    - killed by SIGSEGV
    # At rank 2 the height and the width are whatever follows the shape in memory, so the reads may succeed.
    - it accepted an illegal call and returned an array of shape [4, 4, 3, 3]
  cause: >-
    Interpolation does not check its input's shape. One with no pixels, or of rank 2, is read all the same, which ends
    in a segmentation fault.
  case: resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
  cases:
    - resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-nearest-4x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
    - resize-nearest-4x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-linear-4x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
    - resize-linear-4x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
- name: paddlelite-pooling-accepts-empty-input
  backend: paddlelite
  class: limit
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/0a1b10ce0736fb40ec2bdb626867e1eea4c4b7b9/lite/operators/pool_op.cc
  kind: accepted
  cause: Adaptive pooling takes an input with no pixels, and returns NaNs.
  case: resize-adaptive-1x2x0x4-size=3x3-float32-NCHW-forward-invalid
  cases:
    - resize-adaptive-1x2x0x4-size=3x3-float32-NCHW-forward-invalid

- name: paddlelite-reshape-keeps-minus-1
  backend: paddlelite
  class: limit
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/0a1b10ce0736fb40ec2bdb626867e1eea4c4b7b9/lite/operators/reshape_op.cc
  select: op=reshape elements=0
  kind: [type, accepted]
  message: "it *returned TensorWithNegativeExtent"
  cause: >-
    An input with an extent of 0 is taken for one whose shape is not known yet, so -1 is not inferred. It stays in the
    result's shape, with no error.
  case: reshape-0-target=-1-float32-forward
- name: paddlelite-bool-output-has-stride-0
  backend: paddlelite
  class: defect
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/0257615ec6eb1898b1418cd0c34ba494d42fe2f3/lite/api/paddle_place.h
  kind: values
  cause: >-
    The table of element sizes in paddle_place.h lacks bool. So Tensor.numpy() of a bool output has strides of 0, and
    every element reads as the first. The tensor's memory is right.
  contradicts: The tensor's own memory, which holds the right values. Tensor.numpy() must return what the tensor holds.
  case: reshape-2x3x4-target=0x-1-bool-forward
  cases:
    reshape-2x3x4-target=0x-1-bool-forward: {digest: 550f07d3}
    reshape-2x3x4-target=4x3x2-bool-forward: {digest: 550f07d3}
    reshape-3x257x130-target=-1x2-bool-forward: {digest: "a2d3e6d2"}
    reshape-4x128x256-target=-1x2-bool-forward: {digest: "5e1b5abb"}
