# Faults of the emulated device kernels. docs/emulated-devices.md says which behaviour is inferred or assumed.
- name: npu-half-precision-coordinates
  backend: npu
  select: mode=linear dtype=float16
  kind: values
  diagnosis: narrow-coordinates
  cause: >-
    Bilinear computes its coordinates in float16, so the weights drift as an axis grows. This assumes that each
    primitive rounds to the tensor's type.
  case: resize-linear-1x1x1x64-size=1x96-asymmetric-float16-NCHW-forward
- name: npu-index-out-of-range
  backend: npu
  select: mode=linear dtype=float16 longest>=512
  status: error
  cause: >-
    A float16 coordinate rounds up to the input's extent and the lower index is never clamped, so the gather
    fails. That the gradient's scatter fails too is assumed.
  case: resize-linear-1x1x1x135-size=1x1068-asymmetric-float16-NCHW-forward
- name: npu-half-precision-sums-stall
  backend: npu
  select: mode=linear dtype=float16 direction=backward growth>=1024
  kind: values
  cause: >-
    The bilinear gradient accumulates in float16, so a long sum stops growing. This assumes that the scatter adds
    row by row in the tensor's type.
  case: resize-linear-1x1x2x1-size=9000x1-half_pixel-float16-NCHW-backward-data=ones
- name: npu-nearest-ignores-scale
  backend: npu
  select: mode=nearest fractional=true
  kind: values
  diagnosis: scale
  cause: The nearest primitive is given only the sizes, so a scale never drives it. Its index rule is inferred.
  case: resize-nearest-1x1x1x2-scale=1x2.25-asymmetric-floor-float32-NCHW-forward
- &out-size
  name: npu-out-size-drops-scale
  backend: npu
  select: mode=linear has_out_size=true fractional=true
  kind: values
  diagnosis: scale
  cause: Beside out_size the kernel never reads the scale, which the operator uses for the ratio.
  case: resize-linear-1x1x1x4-scale=1x2-out_size=1x6-align_corners=false-align_mode=1-float32-NCHW-forward
- {<<: *out-size, select: mode=linear has_out_size=true fractional=true dtype=float16, diagnosis: []}  # with float16 coordinates
- name: npu-channels-last-nearest
  backend: npu
  select: mode=nearest layout=NHWC unchanged=false
  status: error
  cause: Nearest describes an NHWC tensor to the device as NCHW. That the mismatch is an error is assumed.
  case: resize-nearest-1x3x2x2-size=4x4-asymmetric-floor-float32-NHWC-forward
- name: npu-reshape-divides-by-zero
  backend: npu
  select: op=reshape invalid=true
  status: crash
  cause: To infer -1, reshape divides by an int32 product that can be zero or wrap to zero.
  case: reshape-0x3-target=0x-1-float32-forward-invalid

- name: mlu-scale-not-passed
  backend: mlu
  select: fractional=true
  kind: values
  diagnosis: scale
  cause: CNNL sees only the shapes, so a scale never drives the coordinates. CNNL's rules are inferred.
  case: resize-linear-1x1x1x3-scale=1x1.5-asymmetric-float32-NCHW-forward
- &mlu-gradient
  name: mlu-gradient-not-half-pixel
  backend: mlu
  select: mode=linear direction=backward align_corners=false align_mode=0
  kind: values
  diagnosis: coordinates
  cause: >-
    The gradient overwrites its half-pixel flag with 0, so it uses asymmetric coordinates and is not the forward's
    transpose. CNNL's rules are inferred.
  case: resize-linear-1x1x1x2-size=1x4-half_pixel-float32-NCHW-backward-data=ones
- {<<: *mlu-gradient, select: mode=linear direction=backward align_corners=false align_mode=0 fractional=true, diagnosis: convention}
- name: mlu-nearest-half-pixel
  backend: mlu
  select: mode=nearest flags=true align_corners=false align_mode=0
  kind: values
  cause: >-
    Under align_mode 0, the Python default, nearest samples pixel centres, where the operator ignores the mode.
    CNNL's rule for this pair of flags is assumed.
  case: resize-nearest-1x1x1x4-size=1x2-align_corners=false-align_mode=0-float32-NCHW-forward
- name: mlu-extent-1-samples-centre
  backend: mlu
  select: mode=linear direction=forward coordinates=pytorch_half_pixel collapsed_axis=true
  kind: values
  diagnosis: [coordinates, convention]
  cause: >-
    Under align_mode 0 an output extent of 1 samples the centre, where the operator samples index 0. CNNL's rules
    are inferred.
  case: resize-linear-1x1x1x3-size=1x1-align_corners=false-align_mode=0-float32-NCHW-forward

- name: fpga-bilinear-writes-nothing
  backend: fpga
  select: mode=linear invalid=false
  kind: [unwritten, values]
  cause: Bilinear is registered with an empty body, so the output is never written.
  case: resize-linear-1x1x1x1-size=1x1-half_pixel-float16-NHWC-forward
- name: fpga-row-offset-lacks-channels
  backend: fpga
  select: mode=nearest align_corners=false channels>1 out_h>1 invalid=false
  kind: [unwritten, values]
  cause: >-
    Without align_corners the row offset lacks the channel count, so rows overlap and the tail is unwritten. This
    assumes dense memory.
  case: resize-nearest-1x2x2x1-size=2x1-asymmetric-floor-float16-NHWC-forward
- name: fpga-batch-offset-lacks-channels
  backend: fpga
  select: mode=nearest batch>1 channels>1 invalid=false
  kind: [unwritten, values]
  cause: >-
    The batch offset lacks the channel count, so images overlap and the tail is unwritten. This assumes dense memory.
  case: resize-nearest-2x2x1x1-size=1x1-asymmetric-floor-float16-NHWC-forward
- name: fpga-ratio-ignores-scale
  backend: fpga
  select: mode=nearest fractional=true
  kind: values
  diagnosis: scale
  cause: The ratio is n/m whatever the scale, as in the older operator.
  case: resize-nearest-1x1x1x2-scale=2.25x2.25-asymmetric-floor-float16-NHWC-forward
- name: x86-ratio-ignores-scale
  backend: x86
  select: mode=nearest fractional=true
  kind: values
  diagnosis: scale
  cause: The ratio is n/m whatever the scale. The size rules are assumed to be the FPGA kernel's.
  case: resize-nearest-1x1x1x2-scale=2.25x2.25-asymmetric-floor-float32-NCHW-forward
