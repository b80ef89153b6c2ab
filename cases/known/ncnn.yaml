- name: ncnn-unchanged-extent-ignores-scale
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  class: documented
  seen_in: 1.0.20261020
  select: mode=linear fractional=true unchanged_axis=true
  model: copy-unchanged-axes
  cause: >-
    Linear ignores the scale on an axis whose extent stays the same, and nearest copies where no extent changes. The
    source, in interp.cpp, keeps this on purpose. Cubic honours the scale.
  case: resize-linear-1x1x2-scale=1.2-half_pixel-float32-NCHW-forward-data=ramp
- name: ncnn-unchanged-extent-ignores-scale
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  class: documented
  seen_in: 1.0.20261020
  select: mode=nearest fractional=true unchanged=true
  model: copy-if-shape-unchanged
  cause: >-
    Linear ignores the scale on an axis whose extent stays the same, and nearest copies where no extent changes. The
    source, in interp.cpp, keeps this on purpose. Cubic honours the scale.
  case: resize-nearest-1x1x2-scale=1.2-asymmetric-floor-float32-NCHW-forward-data=ramp
- name: ncnn-cubic-spreads-nan-at-edge
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/1c0c3887e21e4fb6e66f603b21a33794f627f85b/src/layer/vulkan/shader/interp_bicubic_coeffs.comp
  select: mode=cubic data=nan,inf
  model: cubic-window-moved-inside
  cause: >-
    At an edge, cubic moves its four taps inside the image and weighs the extra pixels by zero, so a NaN or an infinity
    among those spoils an output that does not depend on it.
  case: resize-cubic-1x2x4-size=2-half_pixel-float32-NCHW-forward-data=nan
- name: ncnn-float16-coordinates
  backend: "ncnn:vulkan16"
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/25b9736f82b3c0662d3b5025692c7a1b844319b0/src/layer/vulkan/shader/interp.comp
  select: op=resize
  model: coordinates-in-float16
  cause: >-
    With use_fp16_arithmetic, which is on by default, the shaders hold the output's index, the ratio and the coordinate
    in float16. Nearest reads the wrong pixel already at 48 to 47, and linear and cubic sample at the wrong place.
  case: resize-nearest-1x1x1x48-size=1x47-asymmetric-floor-float16-NCHW-forward-data=ramp
- name: ncnn-float16-coordinates-overflow
  backend: "ncnn:vulkan16"
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/25b9736f82b3c0662d3b5025692c7a1b844319b0/src/layer/vulkan/shader/interp.comp
  select: longest>65504
  model: [coordinates-in-float16, coordinates-overflow-float16]
  cause: >-
    Beyond 65,504 a float16 index or coordinate is infinite. What those outputs then hold, a NaN or a wrong number, is
    up to the driver.
  case: resize-linear-1x1x67000-size=7-align_corners-float16-NHWC-forward
- name: ncnn-float16-cubic-polynomial
  backend: "ncnn:vulkan16"
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/1c0c3887e21e4fb6e66f603b21a33794f627f85b/src/layer/vulkan/shader/interp_bicubic_coeffs.comp
  select: mode=cubic
  model: cubic-polynomial-in-float16
  cause: >-
    With use_fp16_arithmetic, the cubic's polynomial is written out in float16, at coordinates that are in float16 too.
    Terms as large as 15 cancel, which leaves the two outer weights, at most 0.11 in size, off by as much as 0.015.
  case: resize-cubic-1x1x1x2-scale=1x2.25-half_pixel-float16-NCHW-forward-data=ramp
- name: ncnn-vulkan-flushes-subnormals
  backend: "ncnn:vulkan"
  class: limit
  seen_in: 1.0.20261020
  hardware: a Vulkan driver that flushes float32 subnormals, as lavapipe does
  select: mode=linear,cubic data=subnormal
  model: subnormals-flushed
  cause: >-
    Linear and cubic give zeros for float32 subnormals. This may be the driver's doing: ncnn's shaders neither flush
    them nor ask that they be kept.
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
    - resize-linear-2x2x13x17-size=5x7-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-align_corners-float32-NHWC-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NCHW-forward-data=subnormal
    - resize-linear-2x8x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=subnormal
- name: ncnn-bfloat16-cast-flushes-subnormals
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  source: https://github.com/Tencent/ncnn/blob/0819e3a25cc04adf1feaaa9a8ca88c265bdd5cf5/src/layer/x86/cast_bf16.h
  hardware: a CPU with bfloat16 instructions
  kind: values
  cause: >-
    On a CPU with bfloat16 instructions, such as AVX512_BF16, a net's cast of its input to bfloat16 flushes subnormals,
    so nearest and reshape do not copy them. What is left of a channel after its blocks of eight elements is kept.
  case: reshape-2x3x8-target=0x-1-bfloat16-forward-data=subnormal
  cases:
    reshape-2x3x8-target=0x-1-bfloat16-forward-data=subnormal: {digest: f85bec3a}
    resize-nearest-2x2x13x17-size=5x7-asymmetric-floor-bfloat16-NHWC-forward-data=subnormal: {digest: a8f4c09c}
    resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-bfloat16-NCHW-forward-data=subnormal: {digest: dc2e0261}
- name: ncnn-empty-input-crashes
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  class: defect
  seen_in: 1.0.20261020
  select: elements=0
  status: crash
  message: killed by SIGFPE
  cause: Extractor::input accepts a Mat with no elements, and the process then ends with SIGFPE.
  contradicts: >-
    Extractor::input and Extractor::extract, which net.h documents as reporting success or failure by their return
    value. A reshape of an empty tensor is a valid operation, and must not crash the process.
  case: reshape-2x0x4-target=-1x4-float32-forward
- name: ncnn-negative-size-corrupts-heap
  backend: ncnn
  class: limit
  seen_in: 1.0.20261020
  select: op=resize invalid=true min_out<0 max_out>0
  status: [crash, fail]
  message:
    - killed by SIGSEGV
    - killed by SIGABRT *malloc
    - killed by SIGABRT *free()
    - killed by SIGABRT *invalid fastbin entry
    - killed by SIGABRT *munmap_chunk()
    - killed by SIGABRT *corrupt
    - it accepted an illegal call and returned TensorWithNegativeExtent
  cause: >-
    Interp does not check its size. One negative extent corrupts the heap, which mostly ends the process. Otherwise it
    returns a Mat with that extent.
  case: resize-linear-1x2x4x4-size=-1x4-half_pixel-float32-NCHW-forward-invalid
- name: ncnn-vulkan-negative-size-crashes-or-hangs
  backend: ["ncnn:vulkan", "ncnn:vulkan16"]
  class: limit
  seen_in: 1.0.20261020
  hardware: lavapipe; another driver may end otherwise
  status: [crash, timeout]
  cause: >-
    Interp checks neither its size nor its scale, and a negative extent goes on into the size of a buffer and into an
    unsigned count of work groups. That this ends in a segmentation fault, or in no answer, may be the driver's doing.
  case: resize-linear-1x2x4x4-size=-1x4-half_pixel-float32-NCHW-forward-invalid
  cases:
    resize-cubic-1x2x4x4-scale=-1x-1-half_pixel-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-cubic-1x2x4x4-scale=2x-2-half_pixel-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-cubic-1x2x4x4-size=-1x4-half_pixel-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-cubic-1x2x4x4-size=-2x-2-half_pixel-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-linear-1x2x4x4-scale=2x-2-half_pixel-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-linear-1x2x4x4-size=-1x4-half_pixel-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-nearest-1x2x4x4-scale=2x-2-align_corners=false-align_mode=1-float16-NHWC-forward-invalid: {message: killed by SIGSEGV}
    resize-nearest-1x2x4x4-scale=2x-2-align_corners=false-align_mode=1-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-nearest-1x2x4x4-scale=2x-2-asymmetric-floor-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-nearest-1x2x4x4-size=-1x4-align_corners=false-align_mode=1-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-nearest-1x2x4x4-size=-1x4-asymmetric-floor-float32-NCHW-forward-invalid: {message: killed by SIGSEGV}
    resize-linear-1x2x4x4-scale=-1x-1-half_pixel-float32-NCHW-forward-invalid: {message: no answer within}
    resize-nearest-1x2x4x4-scale=-1x-1-align_corners=false-align_mode=1-float16-NHWC-forward-invalid: {message: no answer within}
    resize-nearest-1x2x4x4-scale=-1x-1-align_corners=false-align_mode=1-float32-NCHW-forward-invalid: {message: no answer within}
    resize-nearest-1x2x4x4-scale=-1x-1-asymmetric-floor-float32-NCHW-forward-invalid: {message: no answer within}
- name: ncnn-returns-negative-extents
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  class: limit
  seen_in: 1.0.20261020
  select: invalid=true
  kind: accepted
  message: it accepted an illegal call and returned TensorWithNegativeExtent
  cause: Interp and Reshape accept two negative extents, and report success with a Mat whose extents are negative.
  case: reshape-2x3x4-target=-2x-12-float32-forward-invalid
- name: ncnn-reshape-ignores-element-count
  backend: ncnn
  class: defect
  seen_in: 1.0.20261020
  status: fail
  kind: accepted
  cause: >-
    The x86 and Vulkan Reshape layers do not check that the target shape holds as many elements as the input, although
    Mat::reshape, which the generic layer calls, does. They return more or fewer elements, or another shape than was
    asked for.
  contradicts: >-
    ncnn's own generic Reshape layer (src/layer/reshape.cpp), which returns an error when Mat::reshape finds that the
    element counts differ.
  case: reshape-2x3x4-target=5x5-float32-forward-invalid
  cases:  # an element beyond the input's is whatever the memory held
    reshape-2x3x4-target=5x5-float32-forward-invalid: {message: "it accepted an illegal call and returned an array of shape [5, 5]"}
    reshape-2x3x4-target=5x-1-float32-forward-invalid: {message: "it accepted an illegal call and returned an array of shape [5, 4]"}
    reshape-2x3x4-target=48-float32-forward-invalid: {message: "it accepted an illegal call and returned an array of shape [24]"}
- name: ncnn-reshape-ignores-element-count
  backend: "ncnn:vulkan"
  class: defect
  seen_in: 1.0.20261020
  status: fail
  kind: accepted
  cause: >-
    The x86 and Vulkan Reshape layers do not check that the target shape holds as many elements as the input, although
    Mat::reshape, which the generic layer calls, does. They return more or fewer elements, or another shape than was
    asked for.
  contradicts: >-
    ncnn's own generic Reshape layer (src/layer/reshape.cpp), which returns an error when Mat::reshape finds that the
    element counts differ.
  case: reshape-2x3x4-target=5x5-float32-forward-invalid
  cases:
    reshape-2x3x4-target=5x5-float32-forward-invalid: {message: "it accepted an illegal call and returned an array of shape [5, 5]"}
    reshape-2x3x4-target=5x-1-float32-forward-invalid: {message: "it accepted an illegal call and returned an array of shape [5, 4]"}
    reshape-2x3x4-target=48-float32-forward-invalid: {message: "it accepted an illegal call and returned an array of shape [48]"}
