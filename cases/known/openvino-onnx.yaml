- name: openvino-importer-loses-linear-antialias
  backend: openvino+onnx
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/038cd4f152d5f1c025b1e2552d377f31e21b1bd7/src/frontends/onnx/frontend/src/op/resize.cpp
  select: mode=linear antialias=true
  origin: conversion
  model: [no-antialias, no-exclude-outside]
  cause: >-
    For a linear Resize, the ONNX importer copies antialias to the Interpolate node, but always picks the mode
    linear_onnx, which has no antialiasing. OpenVINO has other modes that do.
  contradicts: >-
    ONNX's Resize, by which antialias=1 stretches the linear filter when shrinking, and the specification of
    Interpolate-11, by which the flag that the importer sets performs anti-aliasing. The importer lists Resize only up
    to opset 11, but does read this later attribute.
  case: resize-linear-1x1x1x8-size=1x4-half_pixel-exclude_outside-antialias-float32-NCHW-forward
- name: openvino-importer-drops-exclude-outside
  backend: openvino+onnx
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/038cd4f152d5f1c025b1e2552d377f31e21b1bd7/src/frontends/onnx/frontend/src/op/resize.cpp
  select: mode=cubic exclude_outside=true
  origin: conversion
  model: no-exclude-outside
  cause: >-
    The ONNX importer never reads the exclude_outside attribute of Resize, so a cubic resize is computed as if it were
    0.
  contradicts: >-
    ONNX's Resize of opset 11, which the importer lists as supported. There exclude_outside=1 gives locations outside
    the tensor a weight of 0, and scales the rest to a sum of 1.
  case: resize-cubic-1x1x1x2-size=1x4-half_pixel-exclude_outside-float32-NCHW-forward-data=ramp
- name: openvino-importer-drops-aspect-ratio-policy
  backend: openvino+onnx
  class: limit
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/03398be76f161e7c8d50c8f9dd1aacb91d71cd09/src/frontends/onnx/docs/supported_ops.md
  select: keep_aspect_ratio_policy!=stretch
  origin: conversion
  model: aspect-ratio-not-kept
  cause: >-
    The importer lists Resize only up to opset 11. It takes a later one all the same, and ignores
    keep_aspect_ratio_policy, so the output has the size of the bound.
  case: resize-linear-1x1x4x6-size=6x6-half_pixel-float32-NCHW-forward-keep_aspect_ratio_policy=not_larger
- name: openvino-importer-centres-upsample
  backend: openvino+onnx
  class: limit
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/030e6c847ab04f99e697715a9b43b8d7fc54bd2c/src/frontends/onnx/frontend/src/op/upsample.cpp
  select: mode=nearest opset<10
  origin: conversion
  model: default-convention-and-rounding
  cause: >-
    A nearest Upsample gets half-pixel coordinates, while a linear one and Resize of opset 10 get asymmetric ones. That
    shows where a scale is not whole. ONNX's text gives no formula; ONNX Runtime and the exporters mean asymmetric.
  case: resize-nearest-1x1x1x4-scale=1x1.75-asymmetric-floor-float32-NCHW-forward-data=ramp-opset=9
- name: openvino-channels-last-cubic-is-unwritten
  backend: openvino+onnx
  class: defect
  seen_in: 2026.5.1
  select: mode=cubic rank=4 layout=NHWC
  origin: runtime
  model: first-lines-only
  cause: >-
    Given a size or scale for all four axes, as the importer gives them, cubic on a channels-last image whose height
    changes fills only as many lines of the first image as there are images, and does not resize the other axis. They
    are columns or rows, depending on the CPU: rows on one without AVX-512. The rest is whatever the memory held.
  contradicts: >-
    ONNX's Resize and the specification of Interpolate-11, neither of which limits the axes that cubic may resize. A
    legal call must write all of its output.
  case: resize-cubic-1x4x8x4-size=5x4-half_pixel-float32-NHWC-forward
- name: openvino-unchanged-extent-ignores-scale
  backend: openvino+onnx
  class: limit
  seen_in: 2026.5.1
  select: fractional=true unchanged_axis=true
  origin: runtime
  model: copy-unchanged-axes
  cause: >-
    An axis whose extent stays the same is copied, whatever its scale. Interpolate's specification goes by the sizes,
    but on other axes the runtime honours the scale, as ONNX asks.
  case: resize-linear-1x1x1x4-scale=1x1.125-half_pixel-float32-NCHW-forward-data=ramp
- name: openvino-cubic-ignores-antialias
  backend: openvino+onnx
  class: defect
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/issues/35893
  select: mode=cubic antialias=true exclude_outside=true  # without the importer, these get bicubic_pillow
  origin: runtime
  model: no-antialias
  cause: Interpolate in the mode cubic accepts antialias=true and does not apply it.
  contradicts: >-
    The specification of Interpolate-11, by which antialias=true performs anti-aliasing. Only the two Pillow modes are
    said to ignore the attribute.
  upstream: https://github.com/openvinotoolkit/openvino/issues/35893
  case: resize-cubic-2x2x13x17-size=5x7-half_pixel-cubic_a=-0.5-exclude_outside-antialias-bfloat16-NCHW-forward
- name: openvino-channels-last-spreads-nan
  backend: openvino+onnx
  class: limit
  seen_in: 2026.5.1
  select: mode=linear,cubic layout=NHWC data=nan,inf
  origin: runtime
  model: channels-filtered
  cause: >-
    Given all four axes of a channels-last image, the runtime filters the channels too, and reads their neighbours
    under weights of zero.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=nan
- name: openvino-accepts-a-fifth-size
  backend: openvino+onnx
  class: defect
  seen_in: 2026.5.1
  select: invalid=true rank=4 out_d>0 layout=NHWC
  origin: runtime
  kind: accepted
  cause: An imported ONNX Resize with five sizes for an input of four axes runs, and raises no error.
  contradicts: >-
    The specification of Interpolate-11, by which scales_or_sizes must have as many elements as there are axes, and
    OpenVINO's own check of that, which refuses too few and lets too many pass.
  case: resize-nearest-1x2x4x4-size=3x3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
  cases:  # the third size is taken for that of the channels
    - resize-linear-1x2x4x4-size=3x3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
    - resize-nearest-1x2x4x4-size=3x3x3-align_corners=false-align_mode=1-float16-NHWC-forward-invalid
