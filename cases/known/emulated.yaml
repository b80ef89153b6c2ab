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
    A float16 coordinate rounds up to the input's extent and the lower index is never clamped, so the gather
    fails. That the gradient's scatter fails too is assumed.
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
  cause: The nearest primitive is given only the sizes, so a scale never drives it. Its index rule is inferred.
  case: resize-nearest-1x1x1x2-scale=1x2.25-asymmetric-floor-float32-NCHW-forward
- <<: *npu
  name: npu-out-size-drops-scale
  class: defect
  select: mode=linear has_out_size=true fractional=true
  model: ratio-from-sizes
  cause: Beside out_size the kernel never reads the scale, which the operator uses for the ratio.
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
  case: resize-nearest-1x3x2x2-size=4x4-asymmetric-floor-float32-NHWC-forward
- <<: *npu-channels-last
  select: mode=nearest layout=NHWC invalid=true
  message: "its refusal does not count* PrimitiveError: ResizeNearestNeighborV2*: NHWC tensor described as NCHW"
  case: resize-nearest-1x2x4x4-size=0x0-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- <<: *npu
  name: npu-accepts-a-third-size
  class: defect
  select: invalid=true rank=4 out_d>0
  model: third-size-ignored
  cause: The kernel reads two sizes and does not notice a third.
  case: resize-nearest-1x2x4x4-size=3x3x3-asymmetric-floor-float32-NCHW-forward-invalid
- <<: *npu
  name: npu-reshape-divides-by-zero
  class: defect
  source: ""
  select: op=reshape invalid=true
  model: []
  status: crash
  message: "emulated SIGFPE: integer division by zero"
  cause: To infer -1, reshape divides by an int32 product that can be zero or wrap to zero.
  case: reshape-0x3-target=0x-1-float32-forward-invalid

- &mlu
  name: mlu-scale-not-passed
  backend: mlu
  class: defect
  seen_in: "2022"
  source: https://github.com/PaddlePaddle/Paddle/blob/3d008d83c30b16515735091333fcc11b4a4f68f8/paddle/fluid/operators/interpolate_v2_op_mlu.cc
  select: fractional=true
  model: ratio-from-sizes
  cause: CNNL sees only the shapes, so a scale never drives the coordinates. CNNL's rules are inferred.
  case: resize-linear-1x1x1x3-scale=1x1.5-asymmetric-float32-NCHW-forward
- <<: *mlu
  name: mlu-gradient-not-half-pixel
  select: direction=backward align_corners=false align_mode=0
  model: asymmetric-coordinates
  cause: >-
    The gradient overwrites its half-pixel flag with 0, so it uses asymmetric coordinates and is not the forward's
    transpose. CNNL's rules are inferred.
  case: resize-linear-1x1x1x2-size=1x4-half_pixel-float32-NCHW-backward-data=ones
- <<: *mlu
  name: mlu-nearest-half-pixel
  select: mode=nearest direction=forward flags=true align_corners=false align_mode=0
  model: half-pixel-coordinates
  cause: >-
    Under align_mode 0, the Python default, nearest samples pixel centres, where the operator ignores the mode.
    CNNL's rule for this pair of flags is assumed.
  case: resize-nearest-1x1x1x4-size=1x2-align_corners=false-align_mode=0-float32-NCHW-forward
- <<: *mlu
  name: mlu-extent-1-samples-centre
  select: mode=linear direction=forward coordinates=pytorch_half_pixel collapsed_axis=true
  model: half-pixel-coordinates
  cause: >-
    Under align_mode 0 an output extent of 1 samples the centre, where the operator samples index 0. CNNL's rules
    are inferred.
  case: resize-linear-1x1x1x3-size=1x1-align_corners=false-align_mode=0-float32-NCHW-forward
- <<: *mlu
  name: mlu-accepts-a-third-size
  select: invalid=true rank=4 out_d>0
  model: third-size-ignored
  cause: The kernel reads two sizes and does not notice a third.
  case: resize-nearest-1x2x4x4-size=3x3x3-asymmetric-floor-float32-NCHW-forward-invalid

- &fpga
  name: fpga-bilinear-writes-nothing
  backend: fpga
  class: defect
  seen_in: "2019"
  source: https://github.com/PaddlePaddle/Paddle-Lite/blob/98428fc73ad4e98019dbe4e1c92d5fd306595505/lite/kernels/fpga/interpolate_compute.cc
  select: mode=linear invalid=false
  model: nothing-written
  cause: Bilinear is registered with an empty body, so the output is never written. The later source linked has one.
  case: resize-linear-1x1x1x1-size=1x1-half_pixel-float16-NHWC-forward
- <<: *fpga
  name: fpga-row-offset-lacks-channels
  select: mode=nearest align_corners=false channels>1 out_h>1 invalid=false
  model: offsets-lack-channels
  cause: >-
    Without align_corners the row offset lacks the channel count, so rows overlap and the tail is unwritten. This
    assumes dense memory.
  case: resize-nearest-1x2x2x1-size=2x1-asymmetric-floor-float16-NHWC-forward
- <<: *fpga
  name: fpga-batch-offset-lacks-channels
  select: mode=nearest batch>1 channels>1 invalid=false
  model: offsets-lack-channels
  cause: >-
    The batch offset lacks the channel count, so images overlap and the tail is unwritten. This assumes dense memory.
  case: resize-nearest-2x2x1x1-size=1x1-asymmetric-floor-float16-NHWC-forward
- <<: *fpga
  name: fpga-ratio-ignores-scale
  select: mode=nearest fractional=true
  model: ratio-from-sizes
  cause: The ratio is n/m whatever the scale, as in the older operator.
  case: resize-nearest-1x1x1x2-scale=2.25x2.25-asymmetric-floor-float16-NHWC-forward
- <<: *fpga
  name: fpga-accepts-size-0
  class: limit
  select: [invalid=true min_out=0, invalid=true min_scale>0 min_scale<1]
  model: empty-result
  cause: An output extent of 0 gives an empty array, where Paddle's operator refuses it.
  case: resize-nearest-1x2x4x4-size=0x0-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- &fpga-third-size
  <<: *fpga
  name: fpga-accepts-a-third-size
  select: invalid=true rank=4 out_d>0 mode=nearest
  model: [third-size-ignored, offsets-lack-channels]
  cause: The kernel reads two sizes and does not notice a third.
  case: resize-nearest-1x2x4x4-size=3x3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- <<: *fpga-third-size
  select: invalid=true rank=4 out_d>0 mode=linear
  model: [third-size-ignored, nothing-written]
  case: resize-linear-1x2x4x4-size=3x3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- <<: *fpga
  name: fpga-accepts-empty-input
  source: ""
  select: invalid=true elements=0
  model: nothing-written
  cause: Bilinear takes an input with no pixels, and raises no error.
  case: resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid

- &x86
  name: x86-ratio-ignores-scale
  backend: x86
  class: documented
  seen_in: "2.12"
  source: https://github.com/PaddlePaddle/Paddle/blob/0024132485b3bd8213898c8d89bdbfd8c8579e05/paddle/fluid/operators/interpolate_op.cc
  select: mode=nearest fractional=true
  model: ratio-from-sizes
  cause: The ratio is n/m whatever the scale, as Paddle documents for this older operator.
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
