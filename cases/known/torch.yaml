- name: torch-antialias-does-not-align-corners
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/pull/145526
  select: coordinates=align_corners exclude_outside=true
  model: half-pixel-at-aligned-ratio
  cause: >-
    With antialias=True, interpolate takes the ratio (in − 1)/(out − 1) from align_corners=True but still uses
    half-pixel coordinates, so the corners are not aligned.
  contradicts: >-
    The documentation of torch.nn.functional.interpolate, by which align_corners=True lines up the centres of the corner
    pixels and keeps their values. It makes no exception for antialias=True.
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
    The backward of interpolate takes a shortcut that ignores scale_factor where the forward honours it. For nearest
    that happens on an axis whose size stays the same or doubles, except in the kernel for small or channels-last
    outputs. For bicubic it happens when the whole shape stays the same.
  contradicts: >-
    The forward of the same interpolate call. The forward finds its input pixels by scale_factor, and the backward hands
    the gradient to other pixels.
  case: resize-nearest-1x1x3-scale=2.25-asymmetric-floor-float32-NCHW-backward-data=ones
- name: torch-gradient-shortcut-contradicts-forward
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  select: mode=cubic direction=backward fractional=true unchanged=true antialias=false exclude_outside=false
  model: copy-if-shape-unchanged
  cause: >-
    The backward of interpolate takes a shortcut that ignores scale_factor where the forward honours it. For nearest
    that happens on an axis whose size stays the same or doubles, except in the kernel for small or channels-last
    outputs. For bicubic it happens when the whole shape stays the same.
  contradicts: >-
    The forward of the same interpolate call. The forward finds its input pixels by scale_factor, and the backward hands
    the gradient to other pixels.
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
    With antialias=True, the forward of interpolate copies an axis whose size stays the same, whatever its scale_factor.
    The backward honours that scale.
  contradicts: >-
    The backward of the same interpolate call, which resamples that axis by scale_factor, and so is not the gradient of
    what the forward computed.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=ramp
- name: torch-uint8-saturates-between-axes
  when: the first of two passes overshoots 0 or 255, as at a sharp edge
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
    With an output width of 1, the separable CPU kernel that interpolate uses for antialias and for uint8 computes every
    output row from the input rows and weights of the first. A channels-last input of several channels is not affected.
  contradicts: >-
    The result of interpolate for the same values in a channels-last tensor of several channels, which is right. When
    shrinking with antialias=True and align_corners=False, it also contradicts the documentation's promise to match
    Pillow.
  case: resize-linear-1x1x4x1-size=8x1-half_pixel-exclude_outside-antialias-float32-NCHW-forward-data=ramp_from_5
- name: torch-float64-nearest-gradient-ties
  when: a coordinate falls between two pixels, at some sizes
  backend: [torch, "torch:serial", torchvision, "torchvision:v1"]
  class: defect
  seen_in: 2.13.0
  select: mode=nearest direction=backward dtype=float64
  model: float32-weights
  cause: >-
    For float64 data, the backward of nearest interpolation finds its indices in float32 and most of the forward kernels
    do not. Where a coordinate falls on the boundary between two pixels, the two choose different ones.
  contradicts: >-
    The forward of the same interpolate call: an output's gradient goes to a pixel that the forward did not read for it.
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
  unless: the input is 1×1 and channels are first
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/0b5fd423f5f4a84a2e31d94cd9306dbd2e632749/aten/src/ATen/native/quantized/cpu/UpSampleBilinear2d.cpp
  select: quantised=true max_in=1 layout=NCHW
  model: written-channels-last
  cause: >-
    A quantised 1×1 input counts as both contiguous and channels-last. So interpolate runs its channels-last kernel on
    an output that was allocated channels-first, and the channels are mixed up. The pooled branch of a DeepLab head has
    this shape.
  contradicts: >-
    The documentation of torch.nn.functional.interpolate, which resizes only the spatial axes, and the same call on a
    float tensor. Each output channel should repeat its own input pixel.
  case: resize-linear-1x2x1x1-size=1x2-half_pixel-int8-NCHW-forward-input_scale=1-input_zero_point=0-output_scale=1-output_zero_point=0
