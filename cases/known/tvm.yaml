- name: tvm-aligned-extent-1-divides-by-zero
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: coordinates=align_corners,tf_crop_and_resize min_out=1
  status: error
  message: "InternalError: Check failed: fb->value != 0 (0 vs. 0) : Divide by zero"
  cause: >-
    With align_corners or tf_crop_and_resize, a resize to an output extent of 1 does not compile, since TOPI divides by
    the output extent minus 1.
  contradicts: >-
    TVM's own reference in topi/testing/resize_python.py, which gives such an aligned output the first pixel, and the
    branch that get_inx in topi/image/resize.py has for a crop to one pixel.
  case: resize-nearest-1x1x1-size=1-align_corners-round_prefer_ceil-float32-NCHW-forward
- name: tvm-float64-computed-in-float32
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: op=resize dtype=float64 data!=subnormal,near_max
  model: computed-in-float32
  cause: &in-float32 >-
    Each pixel is cast to float32 as it is read, so a float64 resize has float32's precision and range. Even nearest
    changes the values.
  case: resize-nearest-1x1x1-size=1-asymmetric-floor-float64-NCHW-forward
- name: tvm-float64-computed-in-float32
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: op=resize dtype=float64 data=subnormal,near_max
  model: computed-in-float32
  cause: *in-float32
  case: resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-float64-NCHW-forward-data=subnormal
  cases:  # the output is all zeros, or has nothing finite, as that of any broken kernel may
    - resize-cubic-2x2x13x17-size=5x7-align_corners-float64-NCHW-forward-data=near_max
    - resize-cubic-2x2x13x17-size=5x7-align_corners-float64-NCHW-forward-data=subnormal
    - resize-cubic-2x2x13x17-size=5x7-half_pixel-float64-NCHW-forward-data=near_max
    - resize-cubic-2x2x13x17-size=5x7-half_pixel-float64-NCHW-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-align_corners-float64-NCHW-forward-data=near_max
    - resize-cubic-2x3x5x7-size=8x11-align_corners-float64-NHWC-forward-data=subnormal
    - resize-cubic-2x3x5x7-size=8x11-half_pixel-float64-NCHW-forward-data=near_max
    - resize-cubic-2x3x5x7-size=8x11-half_pixel-float64-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-align_corners-float64-NCHW-forward-data=near_max
    - resize-linear-2x2x13x17-size=5x7-align_corners-float64-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-asymmetric-float64-NCHW-forward-data=near_max
    - resize-linear-2x2x13x17-size=5x7-asymmetric-float64-NHWC-forward-data=subnormal
    - resize-linear-2x2x13x17-size=5x7-half_pixel-float64-NCHW-forward-data=near_max
    - resize-linear-2x2x13x17-size=5x7-half_pixel-float64-NHWC-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-align_corners-float64-NCHW-forward-data=near_max
    - resize-linear-2x3x5x7-size=8x11-align_corners-float64-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float64-NCHW-forward-data=near_max
    - resize-linear-2x3x5x7-size=8x11-asymmetric-float64-NCHW-forward-data=subnormal
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float64-NCHW-forward-data=near_max
    - resize-linear-2x3x5x7-size=8x11-half_pixel-float64-NCHW-forward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-align_corners-round_prefer_ceil-float64-NCHW-forward-data=near_max
    - resize-nearest-2x2x13x17-size=5x7-align_corners-round_prefer_ceil-float64-NCHW-forward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-asymmetric-floor-float64-NCHW-forward-data=near_max
    - resize-nearest-2x2x13x17-size=5x7-asymmetric-floor-float64-NHWC-forward-data=subnormal
    - resize-nearest-2x2x13x17-size=5x7-half_pixel-round_prefer_ceil-float64-NCHW-forward-data=near_max
    - resize-nearest-2x2x13x17-size=5x7-half_pixel-round_prefer_ceil-float64-NCHW-forward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-align_corners-round_prefer_ceil-float64-NCHW-forward-data=near_max
    - resize-nearest-2x3x5x7-size=8x11-align_corners-round_prefer_ceil-float64-NHWC-forward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-float64-NCHW-forward-data=near_max
    - resize-nearest-2x3x5x7-size=8x11-asymmetric-floor-float64-NCHW-forward-data=subnormal
    - resize-nearest-2x3x5x7-size=8x11-half_pixel-round_prefer_ceil-float64-NCHW-forward-data=near_max
    - resize-nearest-2x3x5x7-size=8x11-half_pixel-round_prefer_ceil-float64-NHWC-forward-data=subnormal
- name: tvm-8-bit-truncates
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: mode=linear,cubic dtype=uint8,int8,uint16,int16
  model: truncation
  cause: >-
    Integer linear and cubic cast their float32 result, which rounds towards zero. That darkens an image by half a step,
    and can turn a constant 255 into 254.
  case: resize-linear-1x1x2-size=8-align_corners-uint8-NCHW-forward
- name: tvm-8-bit-wraps
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: mode=cubic dtype=uint8,int8,uint16,int16
  model: truncation-that-may-wrap
  cause: >-
    Nothing clamps an integer result before it is cast, so a cubic's overshoot can wrap around, which turns white into
    black. Whether it wraps or saturates depends on the processor that it is compiled for. With AVX-512, a negative
    uint16 result can become 65535.
  case: resize-cubic-1x1x4-size=3-half_pixel-uint8-NCHW-forward-data=extremes
- name: tvm-8-bit-extrapolation-unwritten
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: coordinates=tf_crop_and_resize dtype=uint8,int8 extrapolation!=0
  model: extrapolation-unwritten
  cause: >-
    In tf_crop_and_resize with an extrapolation_value that the 8-bit type cannot hold, such as -1 for uint8, the
    compiled kernel does not write the outputs that lie outside the input. They hold whatever the memory held.
  contradicts: >-
    The documentation of relax.op.image.resize2d, where extrapolation_value is a float of no stated range that fills the
    outputs outside the image. A call that succeeds must write its whole output.
  case: resize-nearest-1x1x2-size=3-tf_crop_and_resize-roi=-0.15x1.3-extrapolation=300-round_prefer_ceil-uint8-NCHW-forward
- name: tvm-8-bit-extrapolation-truncates
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: coordinates=tf_crop_and_resize dtype=uint8,int8 extrapolation!=0
  model: extrapolation-cast
  cause: The extrapolation value is cast to the 8-bit type, which rounds towards zero, so -3.5 becomes -3.
  case: resize-nearest-1x1x2-size=3-tf_crop_and_resize-roi=-0.15x1.3-extrapolation=-3.5-round_prefer_ceil-int8-NCHW-forward
- name: tvm-nearest-snaps-to-whole
  backend: tvm
  class: documented
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: mode=nearest rounding=floor,ceil
  model: snap-to-whole
  cause: >-
    floor and ceil take a coordinate within 1e-5 of a whole number for that number. Its source says that this is to
    prevent rounding errors on GPUs.
  case: resize-nearest-1x1x50000-size=200001-asymmetric-floor-float32-NCHW-forward
- name: tvm-volume-crop-swaps-depth-and-width
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  select: rank=5 coordinates=tf_crop_and_resize
  model: region-in-reverse-order
  cause: >-
    TOPI's resize3d reads roi in the order width, height, depth. The Relax operator passes roi on and documents no
    order. TVM's ONNX importer reverses a constant roi to suit.
  contradicts: >-
    The documentation of topi.image.resize3d, which orders the starts and the ends in roi as depth, height, width.
  case: resize-nearest-1x1x1x1x2-size=2x2x2-tf_crop_and_resize-roi=0x0x0x0.25x1x1-floor-float32-NCHW-forward
- name: tvm-volume-crop-does-not-extrapolate-depth
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: rank=5 coordinates=tf_crop_and_resize
  model: depth-not-extrapolated
  cause: >-
    In tf_crop_and_resize, TOPI's resize3d tests whether the depth coordinate lies outside the input, and then
    overwrites the result of that test. So such an output repeats the edge in place of extrapolation_value.
  contradicts: >-
    The same function's handling of height and width, where a point outside the input gets extrapolation_value, as the
    documentation of relax.op.image.resize2d describes it.
  case: resize-nearest-1x1x2x1x1-size=2x2x2-tf_crop_and_resize-roi=0x0x0x2x2x2-extrapolation=10-floor-float32-NCHW-forward
- name: tvm-volume-cubic-weighs-depth-as-width
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  select: rank=5 mode=cubic exclude_outside=true
  model: depth-weighed-as-width
  cause: >-
    With cubic_exclude, TOPI's resize3d computes the depth's weights from the width's (wx in place of wz), and tests the
    width's index against the input's height. Where that leaves no weight, as on an input much wider than high, the
    output is NaN.
  contradicts: >-
    The documentation of topi.image.resize3d, where bicubic_exclude only leaves out values outside the image, and the
    same function's handling of height and width, which each keep their own weights.
  case: resize-cubic-1x1x2x1x1-size=3x1x1-half_pixel-exclude_outside-float32-NCHW-forward
- name: tvm-empty-input-is-read
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/3d607ad6d5f6cb61fb155c8abd96afa927b0b227/python/tvm/topi/image/resize.py
  status: fail
  kind: accepted
  cause: Nothing checks for an input with no pixels, so linear and cubic read memory beyond it.
  case: resize-linear-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
  cases:  # the output is whatever the memory held
    - resize-cubic-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float32-NCHW-forward-invalid
    - resize-linear-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid
- name: tvm-infers-beside-zero
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  select: op=reshape invalid=true elements=0
  model: empty-result
  cause: >-
    Beside an extent of 0, where -1 could be anything, reshape takes it for 0. Its documentation promises an error
    where -1 cannot be inferred, and does not say whether this is such a case.
  case: reshape-0x3-target=0x-1-float32-forward-invalid
- name: tvm-gradient-of-empty-reshape
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  source: https://github.com/apache/tvm/blob/00357ef24f58706babeb7070ff0b1ad9d1715ea2/python/tvm/relax/op/_op_gradient.py
  select: op=reshape direction=backward elements=0
  status: error
  message: "ValueError: Reshape expects the new shape to be convertible from the old shape. However, the old shape is"
  cause: >-
    The gradient of relax.reshape reshapes the output's gradient to the input's shape, but reshape reads a 0 there as an
    order to copy an extent. So the gradient raises an error for an empty input whose forward works.
  contradicts: >-
    Its own forward, which accepts the input, and the documentation of reshape_grad, by which the result has the input's
    shape.
  case: reshape-2x0x4-target=-1x4-float32-backward
- name: tvm-returns-negative-extents
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  select: op=resize invalid=true max_out<0
  kind: accepted
  message: it accepted an illegal call and returned TensorWithNegativeExtent
  cause: Two negative sizes have a positive product, so the allocation succeeds, and the output has those extents.
  case: resize-linear-1x2x4x4-size=-2x-2-half_pixel-float32-NCHW-forward-invalid
