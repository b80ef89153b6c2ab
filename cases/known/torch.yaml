- name: torch-antialias-does-not-align-corners
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/pull/145526
  select: coordinates=align_corners exclude_outside=true
  model: half-pixel-at-aligned-ratio
  cause: >-
    With antialias, align_corners sets the ratio and leaves the coordinates half-pixel, so the corners are not aligned
    as its documentation says.
  case: resize-linear-1x1x1x2-size=1x3-align_corners-exclude_outside-antialias-float32-NCHW-forward-data=ramp
- name: torch-gradient-shortcut-contradicts-forward
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  select:
    - mode=nearest rounding=floor fractional=true direction=backward rank=3
    - mode=nearest rounding=floor fractional=true direction=backward rank=4 out_sum>128 layout=NCHW
    - mode=nearest rounding=floor fractional=true direction=backward rank=4 out_sum>128 channels<4
    - mode=nearest rounding=floor fractional=true direction=backward rank=5 layout=NCHW
    - mode=nearest rounding=floor fractional=true direction=backward rank=5 channels<4
  model: nearest-shortcuts
  cause: >-
    The gradient takes a shortcut that ignores the scale, where its own forward honours it, so it is not the forward's
    transpose. For nearest that is an extent that stays or doubles, outside the kernel for small or channels-last
    outputs; for bicubic, a shape that stays.
  case: resize-nearest-1x1x3-scale=2.25-asymmetric-floor-float32-NCHW-backward-data=ones
- name: torch-gradient-shortcut-contradicts-forward
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  select: mode=cubic direction=backward fractional=true unchanged=true antialias=false exclude_outside=false
  model: copy-if-shape-unchanged
  cause: >-
    The gradient takes a shortcut that ignores the scale, where its own forward honours it, so it is not the forward's
    transpose. For nearest that is an extent that stays or doubles, outside the kernel for small or channels-last
    outputs; for bicubic, a shape that stays.
  case: resize-cubic-1x1x1x4-scale=1x1.125-half_pixel-float32-NCHW-backward
- name: torch-shortcut-ignores-scale
  backend: [torch, "torch:serial"]
  class: documented
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/pull/62386
  select:
    - mode=nearest rounding=floor fractional=true rank=4 out_sum<=128
    - mode=nearest rounding=floor fractional=true rank=4,5 layout=NHWC channels>=4
  model: nearest-shortcuts
  cause: >-
    Where an extent stays the same, or for nearest doubles, some kernels go by the sizes and ignore the scale. The
    source keeps this on purpose, for backward compatibility.
  case: resize-nearest-1x1x1x3-scale=1x2.25-asymmetric-floor-float32-NCHW-forward-data=ramp
- name: torch-shortcut-ignores-scale
  backend: [torch, "torch:serial"]
  class: documented
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/pull/62386
  select:
    - mode=linear fractional=true unchanged_axis=true antialias=false
    - fractional=true unchanged_axis=true dtype=uint8 mode!=nearest
  model: copy-unchanged-axes
  cause: >-
    Where an extent stays the same, or for nearest doubles, some kernels go by the sizes and ignore the scale. The
    source keeps this on purpose, for backward compatibility.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float32-NCHW-forward-data=ramp
- name: torch-antialias-skips-unchanged-axis
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/46cd6ae8518cb274a71230f4938ead660ac16d2b/aten/src/ATen/native/cpu/UpSampleKernel.cpp
  select:
    - direction=forward fractional=true unchanged_axis=true dtype!=uint8 antialias=true
    - direction=forward fractional=true unchanged_axis=true dtype!=uint8 exclude_outside=true
  model: copy-unchanged-axes
  cause: >-
    With antialias the forward copies an axis whose extent stays the same, whatever its scale. Its own gradient
    honours that scale.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=ramp
- name: torch-uint8-saturates-between-axes
  backend: [torch, "torch:serial", torchvision]
  class: documented
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/pull/90771
  select: dtype=uint8 mode=cubic,lanczos3
  model: saturation-between-axes
  cause: >-
    As in Pillow, uint8 is resized one axis at a time through a uint8 buffer, which cuts off the first pass's
    overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-uint8-NCHW-forward-data=extremes
- name: torch-width-1-reuses-first-row
  backend: [torch, "torch:serial", torchvision, "torchvision:v1"]
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/46cd6ae8518cb274a71230f4938ead660ac16d2b/aten/src/ATen/native/cpu/UpSampleKernel.cpp
  select:
    - rank=4 out_w=1 out_h>1 direction=forward antialias=true
    - rank=4 out_w=1 out_h>1 direction=forward exclude_outside=true
    - rank=4 out_w=1 out_h>1 direction=forward dtype=uint8 mode=linear,cubic
  model: first-row-everywhere
  cause: >-
    With an output width of 1, the separable kernel behind antialias and uint8 gives every row the taps of the first.
    A channels-last input of several channels is spared.
  case: resize-linear-1x1x4x1-size=8x1-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=ramp_from_5
- name: torch-float64-nearest-gradient-ties
  backend: [torch, "torch:serial", torchvision, "torchvision:v1"]
  class: defect
  seen_in: 2.13.0
  select: mode=nearest direction=backward dtype=float64
  model: float32-weights
  cause: >-
    For float64 the nearest gradient finds its indices in float32 and most of the forward kernels do not, so at a tie
    the two choose different pixels.
  case: resize-nearest-1x1x2-size=82-asymmetric-floor-float64-NCHW-backward-data=ones
- name: torch-area-gradient-stalls
  backend: [torch, "torch:serial"]
  class: limit
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/006048e4b659f866d5d4c03ccd8507f3842ccfc0/aten/src/ATen/native/AdaptiveAveragePooling3d.cpp
  select: mode=adaptive direction=backward dtype=float16,bfloat16
  model: narrow-sums-by-pixel
  cause: The gradient of area accumulates in the 16-bit type, so a long sum stops growing.
  case: resize-adaptive-1x1x1x1-size=1x700-bfloat16-NCHW-backward-data=ones
- name: torch-area-sum-overflows
  backend: [torch, "torch:serial"]
  class: limit
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/006048e4b659f866d5d4c03ccd8507f3842ccfc0/aten/src/ATen/native/AdaptiveAveragePooling3d.cpp
  select:
    - mode=adaptive data=near_max dtype!=float16
    - mode=adaptive dtype=float16 rank=5
  model: sum-before-dividing
  cause: Area sums before it divides, and at rank 5 it does so in float16, so a mean that fits the type overflows.
  case: resize-adaptive-1x1x2x2x2-size=1x1x3-float16-NCHW-forward-data=near_max
- name: torch-area-accepts-size-0
  backend: [torch, "torch:serial"]
  class: documented
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/pull/104691
  select:
    - mode=adaptive invalid=true min_out=0
    - mode=adaptive invalid=true scale=0,0.1
  model: empty-result
  cause: Area gives an empty array for an output extent of 0, as adaptive pooling's own tests require.
  case: resize-adaptive-1x2x4x4-size=0x0-float32-NCHW-forward-invalid
- name: torch-quantised-1x1-scrambles-channels
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/0b5fd423f5f4a84a2e31d94cd9306dbd2e632749/aten/src/ATen/native/quantized/cpu/UpSampleBilinear2d.cpp
  select: quantised=true max_in=1 layout=NCHW
  model: written-channels-last
  cause: >-
    A quantised input of one pixel counts as channels-last too, so that kernel runs, and fills an output that was
    allocated channels-first. The pooled branch of a DeepLab head has this shape.
  case: resize-linear-1x2x1x1-size=1x2-half_pixel-int8-NCHW-forward-input_scale=1-input_zero_point=0-output_scale=1-output_zero_point=0
