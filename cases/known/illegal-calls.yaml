# Illegal calls that several backends accept.
- name: area-accepts-size-0
  backend: [torch, paddle]
  select: [mode=adaptive invalid=true min_out=0, "mode=adaptive invalid=true scale=0,0.1"]
  kind: accepted
  cause: Area returns an empty array for an output extent of 0, which the other modes refuse.
  case: resize-adaptive-1x2x4x4-size=0x0-float32-NCHW-forward-invalid
- name: accepts-size-0
  backend: [fpga, x86, litert, "litert:builtin", openvino, jax]
  select: [invalid=true min_out=0, invalid=true scale=0.1]
  kind: accepted
  cause: Nothing checks the output size, so an extent of 0 gives an empty array.
  case: resize-nearest-1x2x4x4-size=0x0-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
- name: accepts-scale-that-gives-size-0
  backend: onnxruntime
  select: invalid=true scale=0.1
  kind: accepted
  cause: A scale that leaves no output gives an empty array, although a size of 0 is refused.
  case: resize-linear-1x2x4x4-scale=0.1x0.1-half_pixel-float32-NCHW-forward-invalid
- name: accepts-negative-size
  backend: [openvino, jax]
  select: invalid=true min_out<0
  kind: accepted
  cause: A negative output extent is taken for 0, and gives an empty array.
  case: resize-linear-1x2x4x4-size=-2x-2-half_pixel-float32-NCHW-forward-invalid
- name: accepts-any-scale
  backend: openvino
  select: invalid=true scaled=true
  kind: accepted
  cause: A scale that is zero, negative, infinite or NaN gives an empty array.
  case: resize-cubic-1x2x4x4-scale=-1x-1-half_pixel-float32-NCHW-forward-invalid
- name: accepts-a-third-size
  backend: [npu, mlu, fpga, x86, openvino]
  select: invalid=true rank=4 out_d>0
  kind: accepted
  cause: The kernel reads two sizes and does not notice a third.
  case: resize-nearest-1x2x4x4-size=3x3x3-asymmetric-floor-float32-NCHW-forward-invalid
- name: infers-beside-zero
  backend: [tensorflow, paddle, litert, "litert:builtin", openvino]
  select: op=reshape invalid=true elements=0
  kind: accepted
  cause: Beside an extent of 0, where -1 could be anything, reshape picks a value and does not refuse.
  case: reshape-0x3-target=0x-1-float32-forward-invalid
- name: accepts-empty-input
  backend: [paddle, openvino, fpga, jax]
  select: op=resize invalid=true elements=0
  kind: accepted
  cause: An input with no pixels is resized to an output that has some, and no error is raised.
  case: resize-linear-1x2x0x4-size=3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
