- name: openvino-cubic-ignores-antialias
  backend: [openvino, "openvino:linear"]
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/issues/35893
  select: mode=cubic antialias=true exclude_outside=false
  model: no-antialias
  cause: Interpolate in the mode cubic accepts antialias=true and does not apply it.
  contradicts: >-
    The specification of Interpolate-11, by which antialias=true performs anti-aliasing. Only the two Pillow modes are
    said to ignore the attribute.
  upstream: https://github.com/openvinotoolkit/openvino/issues/35893
  case: resize-cubic-1x1x1x8-size=1x4-half_pixel-antialias-float32-NCHW-forward
- name: openvino-pillow-ignores-coefficient
  backend: [openvino, "openvino:linear"]
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/1ca509cc74d9c01e06c9e2cdf9011266414e9d30/docs/articles_en/documentation/openvino-ir-format/operation-sets/operation-specs/image/interpolate-11.rst
  select: mode=cubic exclude_outside=true cubic_a!=-0.5
  model: coefficient-minus-half
  cause: Interpolate in the mode bicubic_pillow uses the coefficient -0.5, whatever cube_coeff is.
  contradicts: >-
    The specification of Interpolate-11, by which cube_coeff applies to bicubic_pillow as well as cubic, and must be set
    to -0.5 by hand to match Pillow.
  case: resize-cubic-1x1x1x4-size=1x7-half_pixel-exclude_outside-antialias-float32-NCHW-forward
- name: openvino-8-bit-saturates-between-axes
  backend: [openvino, "openvino:linear"]
  class: documented
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/1ca509cc74d9c01e06c9e2cdf9011266414e9d30/docs/articles_en/documentation/openvino-ir-format/operation-sets/operation-specs/image/interpolate-11.rst
  select: dtype=uint8,int8 mode=cubic exclude_outside=true
  model: saturation-between-axes
  cause: >-
    bicubic_pillow is specified to match Pillow. As there, it resizes one axis at a time through an 8-bit buffer,
    which cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-cubic_a=-0.5-exclude_outside-antialias-uint8-NCHW-forward-data=extremes
- name: openvino-8-bit-cubic-wraps-at-rank-5
  backend: [openvino, "openvino:linear"]
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/0bfff824c66b5948a0374baf3a2f5effb109e728/src/core/reference/include/openvino/reference/interpolate.hpp
  select: mode=cubic rank=5 dtype=uint8,int8
  model: truncation-that-wraps
  cause: >-
    Over three axes, cubic Interpolate rounds 8-bit results towards zero, and a result beyond the type's range wraps
    around. Over two it rounds to nearest and saturates.
  contradicts: The same mode of Interpolate over two axes, which rounds to nearest and saturates.
  case: resize-cubic-1x1x1x1x4-size=1x1x8-half_pixel-uint8-NCHW-forward-data=extremes
- name: openvino-linear-ignores-antialias
  backend: [openvino, "openvino:linear"]
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/6d1de4a23e50b821ced678a7a891879f84e79028/src/plugins/intel_cpu/src/nodes/interpolate.cpp
  select: mode=linear antialias=true rank=3,4
  model: no-antialias
  cause: On a tensor of three or four axes, Interpolate in the mode linear accepts antialias=true and does not apply it.
  contradicts: >-
    The specification of Interpolate-11, by which antialias=true performs anti-aliasing, and the same mode on a tensor
    of five axes, which applies it.
  case: resize-linear-1x1x1x8-size=1x3-asymmetric-exclude_outside-antialias-float32-NCHW-forward-data=ramp
- name: openvino-antialias-narrows-when-growing
  backend: [openvino, "openvino:linear"]
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/6d1de4a23e50b821ced678a7a891879f84e79028/src/plugins/intel_cpu/src/nodes/interpolate.cpp
  select: mode=linear antialias=true rank=5 grows=true
  model: antialias-narrows-when-growing
  cause: >-
    On a tensor of five axes, linear Interpolate with antialias=true narrows its filter on an axis that grows. Some
    outputs then reach no input pixel and are 0, even for a constant image.
  contradicts: >-
    The same call with antialias=false, which keeps a constant image constant. In ONNX's Resize too, antialias changes
    nothing on an axis that grows.
  case: resize-linear-1x1x1x1x3-size=1x1x7-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=ones
- name: openvino-8-bit-linear-truncates-at-rank-5
  backend: [openvino, "openvino:linear"]
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/6d1de4a23e50b821ced678a7a891879f84e79028/src/plugins/intel_cpu/src/nodes/interpolate.cpp
  select: mode=linear rank=5 dtype=uint8,int8
  model: truncation
  cause: >-
    On a tensor of five axes, Interpolate in the mode linear rounds 8-bit results towards zero. On one of four it rounds
    to nearest.
  contradicts: >-
    The same mode of Interpolate on a tensor of four axes, which rounds to nearest. The specification gives no rule for
    rounding.
  case: resize-linear-1x1x9x21x31-size=7x17x23-half_pixel-exclude_outside-antialias-uint8-NCHW-forward
- name: openvino-bfloat16-nearest-flushes-subnormals
  backend: openvino
  class: limit
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/4a5a2956b9f3b698293eb74698fa231a5cc020c4/src/plugins/intel_cpu/src/emitters/plugin/x64/jit_bf16_emitters.hpp
  hardware: a CPU with bfloat16 instructions
  select: mode=nearest dtype=bfloat16 data=subnormal
  model: subnormals-flushed
  cause: >-
    On a CPU with bfloat16 instructions, such as AVX512_BF16, nearest does not copy a bfloat16 subnormal. The
    instruction that converts from float32 flushes it to zero, even with denormals_optimization off.
  case: resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-bfloat16-NCHW-forward-data=subnormal
  cases:  # the output is all zeros, as that of any broken kernel may be
    - resize-nearest-2x2x13x17-size=5x7-align_corners-round_prefer_ceil-bfloat16-NCHW-forward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-asymmetric-floor-bfloat16-NHWC-forward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-half_pixel-round_prefer_ceil-bfloat16-NCHW-forward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-align_corners-round_prefer_ceil-bfloat16-NHWC-forward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-bfloat16-NCHW-forward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-half_pixel-round_prefer_ceil-bfloat16-NHWC-forward-data=subnormal
- name: openvino-accepts-size-0
  backend: [openvino, "openvino:linear"]
  class: documented
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/1ca509cc74d9c01e06c9e2cdf9011266414e9d30/docs/articles_en/documentation/openvino-ir-format/operation-sets/operation-specs/image/interpolate-11.rst
  select:
    - invalid=true min_out=0
    - invalid=true scale=0,0.1
  model: empty-result
  cause: An output extent of 0 gives an empty array, as its specification's formula for the shape does.
  case: resize-linear-1x2x4x4-size=0x0-half_pixel-float32-NCHW-forward-invalid
- name: openvino-accepts-negative-size
  backend: [openvino, "openvino:linear"]
  class: limit
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/1ca509cc74d9c01e06c9e2cdf9011266414e9d30/docs/articles_en/documentation/openvino-ir-format/operation-sets/operation-specs/image/interpolate-11.rst
  select:
    - invalid=true min_out<0
    - invalid=true scale<0
    - invalid=true scale!=none scale!=0,0.1
  model: empty-result
  cause: >-
    A negative size, or a scale that is negative, infinite or NaN, gives an empty array. Its specification sets no
    range.
  case: resize-linear-1x2x4x4-size=-2x-2-half_pixel-float32-NCHW-forward-invalid
- name: openvino-accepts-a-third-size
  backend: [openvino, "openvino:linear"]
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/1ca509cc74d9c01e06c9e2cdf9011266414e9d30/docs/articles_en/documentation/openvino-ir-format/operation-sets/operation-specs/image/interpolate-11.rst
  select: invalid=true rank=4 out_d>0
  model: third-size-ignored
  cause: Interpolate accepts three sizes for two axes, and ignores the third.
  contradicts: >-
    The specification of Interpolate-11, by which scales_or_sizes must have as many elements as there are axes, and
    OpenVINO's own check of that, which refuses too few and lets too many pass.
  case: resize-nearest-1x2x4x4-size=3x3x3-asymmetric-floor-float32-NCHW-forward-invalid
- name: openvino-infers-beside-zero
  backend: [openvino, "openvino:linear"]
  class: documented
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/09d9dfabcc9c281779c78220219306c9dc491815/src/core/shape_inference/include/reshape_shape_inference.hpp
  select: op=reshape invalid=true elements=0
  model: empty-result
  cause: >-
    Beside an extent of 0, where -1 could be anything, reshape infers it from the other extents, by a rule of its own
    in its source.
  case: reshape-0x3-target=0x-1-float32-forward-invalid
- name: openvino-accepts-empty-input
  backend: [openvino, "openvino:linear"]
  class: limit
  seen_in: 2026.5.1
  select: op=resize invalid=true elements=0
  kind: accepted
  cause: An input with no pixels is resized to an output that has some. Its specification says nothing of that.
  case: resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
  cases:  # the output is whatever the memory held
    - resize-cubic-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-half_pixel-exclude_outside-antialias-float32-NCHW-forward-invalid
