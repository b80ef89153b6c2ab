# Faults of the emulated device kernels, against Paddle's operator, which they are meant to match.
# docs/emulated-devices.md says which behaviour is inferred or assumed.
- &npu
  name: npu-half-precision-coordinates
  backend: npu
  class: limit
  seen_in: "2021"
  source: https://github.com/PaddlePaddle/Paddle/blob/7cecb18b54b29d7c4749ac0b450bf4360007cfef/paddle/fluid/operators/interpolate_v2_op_npu.cc
  select: mode=linear dtype=float16
  model: float16-coordinates
  cause: >-
    Bilinear computes its coordinates in float16, so the weights drift as an axis grows. This assumes that each
    primitive rounds to the tensor's type.
  case: resize-linear-1x1x1x64-size=1x96-asymmetric-float16-NCHW-forward
- <<: *npu
  name: npu-index-out-of-range
  class: defect
  select: mode=linear dtype=float16 longest>=512
  model: []
  status: error
  message:
    - "PrimitiveError: GatherV2D: index * outside an axis of"
    - "PrimitiveError: TensorScatterAdd: index * outside an axis of"
  cause: >-
    In float16 bilinear, a source coordinate can round up to the input's extent. The lower neighbour's index is never
    clamped, so GatherV2D gets an index out of range and fails. That the gradient's scatter fails too is assumed.
  contradicts: >-
    A legal bilinear resize must not index outside its input. The same kernel clamps the upper index to the last pixel.
  case: resize-linear-1x1x1x135-size=1x1068-asymmetric-float16-NCHW-forward
- <<: *npu
  name: npu-half-precision-sums-stall
  select: mode=linear dtype=float16 direction=backward growth>=64
  model: [float16-coordinates, narrow-sums-by-tap]
  cause: >-
    The bilinear gradient accumulates in float16, so a long sum stops growing. This assumes that the scatter adds
    row by row in the tensor's type.
  case: resize-linear-1x1x2x1-size=9000x1-half_pixel-float16-NCHW-backward-data=ones
- <<: *npu
  name: npu-nearest-ignores-scale
  class: defect
  select: mode=nearest fractional=true
  model: ratio-from-sizes
  cause: >-
    Nearest passes only the sizes to the device's ResizeNearestNeighborV2, so it steps through the input by input size /
    output size even when a scale is given. The device's index rule is inferred.
  contradicts: >-
    The bilinear path of the same NPU kernel, and Paddle's CPU kernel for nearest_interp_v2, which both step through the
    input by 1/scale. The operator's description mentions only input size / output size.
  case: resize-nearest-1x1x1x2-scale=1x2.25-asymmetric-floor-float32-NCHW-forward
- <<: *npu
  name: npu-out-size-drops-scale
  class: documented
  source: https://github.com/PaddlePaddle/Paddle/blob/0120b8db32702528a8a67c77405d9b0f3e60385c/paddle/fluid/operators/interpolate_v2_op.cc
  select: mode=linear has_out_size=true fractional=true
  model: ratio-from-sizes
  cause: >-
    Given both OutSize and a scale, the kernel steps through the input by input size / output size. The operator's
    description puts OutSize before the scale too, but Paddle's CPU kernel still steps by 1/scale.
  case: resize-linear-1x1x1x4-scale=1x2-out_size=1x6-align_corners=false-align_mode=1-float32-NCHW-forward
- &npu-channels-last
  <<: *npu
  name: npu-channels-last-nearest
  class: defect
  select: mode=nearest layout=NHWC unchanged=false invalid=false
  model: []
  status: error
  message: "PrimitiveError: ResizeNearestNeighborV2*: NHWC tensor described as NCHW"
  cause: Nearest describes an NHWC tensor to the device as NCHW. That the mismatch is an error is assumed.
  contradicts: >-
    The data_layout attribute of nearest_interp_v2, which allows NHWC, and the bilinear path of the same kernel, which
    handles that layout.
  case: resize-nearest-1x3x2x2-size=4x4-asymmetric-floor-float32-NHWC-forward
- <<: *npu-channels-last
  select: mode=nearest layout=NHWC invalid=true
  message: "its refusal does not count* PrimitiveError: ResizeNearestNeighborV2*: NHWC tensor described as NCHW"
  case: resize-nearest-1x2x4x4-size=0x0-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- <<: *npu
  name: npu-accepts-a-third-size
  class: limit
  select: invalid=true rank=4 out_d>0
  model: third-size-ignored
  cause: For a 4-D input the kernel reads a height and a width, and ignores a third size in place of refusing it.
  case: resize-nearest-1x2x4x4-size=3x3x3-asymmetric-floor-float32-NCHW-forward-invalid
- <<: *npu
  name: npu-reshape-divides-by-zero
  class: defect
  source: ""
  select: op=reshape invalid=true
  model: []
  status: crash
  message: "emulated SIGFPE: integer division by zero"
  cause: >-
    To infer a -1 in the target shape, reshape divides by the int32 product of the other extents, which can be zero or
    wrap to zero.
  contradicts: >-
    The reshape operator's own shape inference (ValidateShape), which works in 64 bits and does not divide when the
    input has an extent of 0.
  case: reshape-0x3-target=0x-1-float32-forward-invalid

- &mlu
  name: mlu-scale-not-passed
  backend: mlu
  class: defect
  seen_in: "2022"
  source: https://github.com/PaddlePaddle/Paddle/blob/3d008d83c30b16515735091333fcc11b4a4f68f8/paddle/fluid/operators/interpolate_v2_op_mlu.cc
  select: fractional=true
  model: ratio-from-sizes
  cause: >-
    The kernel passes only the shapes to Cambricon's library CNNL, so it steps through the input by input size / output
    size even when a scale is given. CNNL's rules are inferred.
  contradicts: >-
    Paddle's CPU kernel for the same operator, which steps through the input by 1/scale. The operator's description
    mentions only input size / output size.
  case: resize-linear-1x1x1x3-scale=1x1.5-asymmetric-float32-NCHW-forward
- <<: *mlu
  name: mlu-gradient-not-half-pixel
  select: direction=backward align_corners=false align_mode=0
  model: asymmetric-coordinates
  cause: >-
    The gradient kernel overwrites its half-pixel flag, align_center, with 0. So it uses asymmetric coordinates, and is
    not the gradient of the forward. The rules of Cambricon's library CNNL are inferred.
  contradicts: Its own forward, which samples at half-pixel coordinates under align_mode 0.
  case: resize-linear-1x1x1x2-size=1x4-half_pixel-float32-NCHW-backward-data=ones
- <<: *mlu
  name: mlu-nearest-half-pixel
  select: mode=nearest direction=forward flags=true align_corners=false align_mode=0
  model: half-pixel-coordinates
  cause: >-
    Under align_mode 0, the Python default, nearest samples at pixel centres, although align_mode should not affect
    nearest. What Cambricon's library CNNL does with these flags is assumed.
  contradicts: >-
    The documentation of paddle.nn.functional.interpolate, in which align_mode applies to the linear modes alone, and
    nearest without align_corners takes the floor of index × ratio. Paddle's CPU kernel does that.
  case: resize-nearest-1x1x1x4-size=1x2-align_corners=false-align_mode=0-float32-NCHW-forward
- <<: *mlu
  name: mlu-extent-1-samples-centre
  class: documented
  source: https://github.com/PaddlePaddle/Paddle/blob/0120b8db32702528a8a67c77405d9b0f3e60385c/paddle/fluid/operators/interpolate_v2_op.cc
  select: mode=linear direction=forward coordinates=pytorch_half_pixel collapsed_axis=true
  model: half-pixel-coordinates
  cause: >-
    Under align_mode 0, an output extent of 1 samples the centre of the input, as the operator's formula for align_mode
    says. Paddle's CPU kernel samples index 0. The rules of Cambricon's library CNNL are inferred.
  contradicts: ""
  case: resize-linear-1x1x1x3-size=1x1-align_corners=false-align_mode=0-float32-NCHW-forward
- <<: *mlu
  name: mlu-accepts-a-third-size
  class: limit
  select: invalid=true rank=4 out_d>0
  model: third-size-ignored
  cause: For a 4-D input the kernel reads a height and a width, and ignores a third size in place of refusing it.
  contradicts: ""
  case: resize-nearest-1x2x4x4-size=3x3x3-asymmetric-floor-float32-NCHW-forward-invalid

- &fpga
  name: fpga-bilinear-writes-nothing
  backend: fpga
  class: defect
  seen_in: "2019"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/98428fc73ad4e98019dbe4e1c92d5fd306595505/lite/kernels/fpga/interpolate_compute.cc
  select: mode=linear invalid=false
  model: nothing-written
  cause: >-
    The bilinear kernel is registered with an empty Run(), so the output is never written. The linked source is a later
    version, which implements it.
  contradicts: >-
    The kernel's own registration for bilinear_interp. A legal call that ends without an error must write its output.
  case: resize-linear-1x1x1x1-size=1x1-half_pixel-float16-NHWC-forward
- <<: *fpga
  name: fpga-row-offset-lacks-channels
  select: mode=nearest align_corners=false channels>1 out_h>1 invalid=false
  model: offsets-lack-channels
  cause: >-
    Without align_corners, nearest does not multiply an output row's offset by the channel count. So rows overwrite each
    other, and the end of the output is never written. This assumes dense memory.
  contradicts: >-
    The align_corners branch of the same function, which multiplies the row offset by the channel count. A legal call
    must write its whole output.
  case: resize-nearest-1x2x2x1-size=2x1-asymmetric-floor-float16-NHWC-forward
- <<: *fpga
  name: fpga-batch-offset-lacks-channels
  select: mode=nearest batch>1 channels>1 invalid=false
  model: offsets-lack-channels
  cause: >-
    Nearest does not multiply an image's offset in the batch by the channel count. So images overlap, and the end of the
    output is never written. This assumes dense memory.
  contradicts: >-
    The kernel's own NHWC addressing within an image, where each pixel takes one element for each channel. A legal call
    must write its whole output.
  case: resize-nearest-2x2x1x1-size=1x1-asymmetric-floor-float16-NHWC-forward
- <<: *fpga
  name: fpga-ratio-ignores-scale
  class: documented
  source: https://github.com/PaddlePaddle/Paddle/blob/0024132485b3bd8213898c8d89bdbfd8c8579e05/paddle/fluid/operators/interpolate_op.cc
  select: mode=nearest fractional=true
  model: ratio-from-sizes
  cause: >-
    Nearest steps through the input by input size / output size whatever the scale, as Paddle documents for
    nearest_interp, the operator before nearest_interp_v2.
  contradicts: ""
  case: resize-nearest-1x1x1x2-scale=2.25x2.25-asymmetric-floor-float16-NHWC-forward
- <<: *fpga
  name: fpga-accepts-size-0
  class: limit
  select: [invalid=true min_out=0, invalid=true min_scale>0 min_scale<1]
  model: empty-result
  cause: An output extent of 0 gives an empty array, where Paddle's operator refuses it.
  contradicts: ""
  case: resize-nearest-1x2x4x4-size=0x0-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- &fpga-third-size
  <<: *fpga
  name: fpga-accepts-a-third-size
  class: limit
  select: invalid=true rank=4 out_d>0 mode=nearest
  model: [third-size-ignored, offsets-lack-channels]
  cause: For a 4-D input the kernel reads a height and a width, and ignores a third size in place of refusing it.
  contradicts: ""
  case: resize-nearest-1x2x4x4-size=3x3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- <<: *fpga-third-size
  select: invalid=true rank=4 out_d>0 mode=linear
  model: [third-size-ignored, nothing-written]
  case: resize-linear-1x2x4x4-size=3x3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- <<: *fpga
  name: fpga-accepts-empty-input
  class: limit
  source: ""
  select: invalid=true elements=0
  model: nothing-written
  cause: Bilinear takes an input with no pixels, and raises no error.
  contradicts: ""
  case: resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid

- &x86
  name: x86-ratio-ignores-scale
  backend: x86
  class: documented
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle/blob/0024132485b3bd8213898c8d89bdbfd8c8579e05/paddle/fluid/operators/interpolate_op.cc
  select: mode=nearest fractional=true
  model: ratio-from-sizes
  cause: >-
    Nearest steps through the input by input size / output size whatever the scale, as Paddle documents for
    nearest_interp, the operator before nearest_interp_v2.
  case: resize-nearest-1x1x1x2-scale=2.25x2.25-asymmetric-floor-float32-NCHW-forward
- <<: *x86
  name: x86-accepts-size-0
  class: limit
  source: ""
  select: [invalid=true min_out=0, invalid=true min_scale>0 min_scale<1, invalid=true min_scale>0 min_in=0]
  model: empty-result
  cause: An output extent of 0 gives an empty array.
  case: resize-nearest-1x2x4x4-size=0x0-asymmetric-floor-float32-NCHW-forward-invalid
- <<: *x86
  name: x86-returns-negative-extents
  class: limit
  source: ""
  select: invalid=true
  model: empty-result
  cause: >-
    Two negative extents have a positive product, so the allocator's checks pass, as in Paddle-Lite's wheel. The output
    has those extents, and is shown as an empty array. An infinite scale becomes such extents. One that is 0, negative
    or NaN counts as none, and leaves the size attributes at -1.
  case: resize-nearest-1x2x4x4-size=-2x-2-asymmetric-floor-float32-NCHW-forward-invalid
- <<: *x86
  name: x86-aborts-on-failed-check
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/0a1b10ce0736fb40ec2bdb626867e1eea4c4b7b9/lite/utils/log/logging.h
  select: invalid=true
  model: []
  status: crash
  message: "emulated SIGABRT: a check failed"
  cause: A failed check, such as that on allocating a negative size, aborts the process, as in Paddle-Lite's wheel.
  case: resize-nearest-1x2x4x4-size=-1x4-asymmetric-floor-float32-NCHW-forward-invalid
- <<: *x86
  name: x86-empty-input-crashes
  class: limit
  source: ""
  select: invalid=true elements=0
  model: []
  status: crash
  message: "emulated SIGSEGV: the input has no memory"
  cause: An input with no pixels is read all the same, which ends in a segmentation fault.
  case: resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NCHW-forward-invalid
