- name: skimage-spline-misses-its-inputs
  backend: skimage
  class: defect
  seen_in: 0.26.0
  source: https://github.com/scipy/scipy/blob/main/scipy/ndimage/src/ni_splines.c
  select: edges=symmetric
  model: spline-start-overwritten-in-channels-too
  cause: >-
    With mode='symmetric', resize uses SciPy's spline prefilter, which is wrong on an axis of a few pixels. It filters
    the channels as such an axis, so the colours of an image of any size are mixed.
  contradicts: >-
    The documentation of skimage.transform.resize, by which mode only fills in points outside the image, and which
    describes interpolation across channels only where their number changes.
  upstream: https://github.com/scipy/scipy/issues/24550
  case: resize-spline5-1x3x16-size=32-half_pixel-float32-NHWC-forward-data=ones-edges=symmetric
- name: skimage-spline-padded-by-12
  backend: skimage
  class: documented
  seen_in: 0.26.0
  source: https://github.com/scipy/scipy/blob/main/scipy/ndimage/_interpolation.py
  select: dtype=float64 edges=repeat,zeros mode=spline2,spline3,spline4,spline5
  model: spline-padded-by-12
  cause: For 'edge' and 'constant', SciPy pads the input by 12 pixels in place of an exact boundary.
  case: resize-spline5-1x1x4-size=7-half_pixel-float64-NCHW-forward
- name: skimage-integer-blur-truncates
  backend: skimage
  class: limit
  seen_in: 0.26.0
  select: mode=box blur=true
  model: blur-truncated
  cause: With order=0, an integer image is blurred in its own type and cut after each axis, which darkens it by a step.
  case: resize-box-1x1x47x88-size=37x56-half_pixel-uint8-NCHW-forward-edges=reflect-blur
- name: skimage-spreads-nan-across-channels
  backend: skimage
  class: limit
  seen_in: 0.26.0
  select: mode=linear data=nan,inf
  model: channels-filtered
  cause: It interpolates along the channels too, under weights of zero, and zero times a NaN is a NaN.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-float32-NHWC-forward-data=nan
- name: skimage-local-mean-spreads-nan
  backend: skimage
  class: limit
  seen_in: 0.26.0
  select: mode=area data=nan,inf
  model: dense-weights
  cause: resize_local_mean multiplies each axis by a full matrix, so one NaN or infinity spoils the whole of it.
  case: resize-area-1x1x1x4-size=1x8-float32-NHWC-forward-data=nan
  cases:  # the output may be all NaN, as that of any broken kernel may
    - resize-area-1x1x1x4-size=1x8-float16-NCHW-forward-data=nan
    - resize-area-1x1x1x4-size=1x8-float16-NHWC-forward-data=inf
    - resize-area-1x1x1x4-size=1x8-float16-NHWC-forward-data=nan
    - resize-area-1x1x1x4-size=1x8-float32-NCHW-forward-data=nan
    - resize-area-1x1x1x4-size=1x8-float32-NHWC-forward-data=inf
    - resize-area-1x1x1x4-size=1x8-float32-NHWC-forward-data=nan
    - resize-area-1x1x1x4-size=1x8-float64-NHWC-forward-data=inf
    - resize-area-1x1x1x4-size=1x8-float64-NHWC-forward-data=nan
    - resize-area-1x2x9x9-size=9x17-float16-NCHW-forward-data=inf
    - resize-area-1x2x9x9-size=9x17-float16-NCHW-forward-data=nan
    - resize-area-1x2x9x9-size=9x17-float32-NCHW-forward-data=inf
    - resize-area-1x2x9x9-size=9x17-float32-NCHW-forward-data=nan
    - resize-area-1x2x9x9-size=9x17-float64-NCHW-forward-data=inf
    - resize-area-1x2x9x9-size=9x17-float64-NCHW-forward-data=nan
    - resize-area-1x8x1x4-size=1x8-float16-NCHW-forward-data=nan
    - resize-area-1x8x1x4-size=1x8-float16-NHWC-forward-data=nan
    - resize-area-1x8x1x4-size=1x8-float32-NCHW-forward-data=nan
    - resize-area-1x8x1x4-size=1x8-float32-NHWC-forward-data=nan
    - resize-area-2x2x13x17-size=5x7-float16-NHWC-forward-data=inf
    - resize-area-2x2x13x17-size=5x7-float16-NHWC-forward-data=nan
    - resize-area-2x2x13x17-size=5x7-float32-NHWC-forward-data=inf
    - resize-area-2x2x13x17-size=5x7-float32-NHWC-forward-data=nan
    - resize-area-2x2x13x17-size=5x7-float64-NHWC-forward-data=inf
    - resize-area-2x2x13x17-size=5x7-float64-NHWC-forward-data=nan
    - resize-area-2x3x5x7-size=8x11-float16-NCHW-forward-data=inf
    - resize-area-2x3x5x7-size=8x11-float16-NCHW-forward-data=nan
    - resize-area-2x3x5x7-size=8x11-float32-NCHW-forward-data=inf
    - resize-area-2x3x5x7-size=8x11-float32-NCHW-forward-data=nan
    - resize-area-2x3x5x7-size=8x11-float64-NCHW-forward-data=inf
    - resize-area-2x3x5x7-size=8x11-float64-NCHW-forward-data=nan
- name: skimage-local-mean-accepts-negative-size
  backend: skimage
  class: limit
  seen_in: 0.26.0
  select: mode=area invalid=true min_out=-1
  model: empty-result
  cause: In resize_local_mean an output extent of −1 gives an empty array, and no error.
  case: resize-area-1x2x4x4-size=-1x4-float32-NCHW-forward-invalid
- name: skimage-local-mean-accepts-empty-input
  backend: skimage
  class: limit
  seen_in: 0.26.0
  select: mode=area invalid=true elements=0
  kind: accepted
  cause: resize_local_mean makes an image of zeros from one with no pixels, and raises no error.
  case: resize-area-1x2x0x4-size=3x3-float32-NCHW-forward-invalid
  cases:  # the output is all zeros, as that of any broken kernel may be
    - resize-area-1x2x0x4-size=3x3-float32-NCHW-forward-invalid
