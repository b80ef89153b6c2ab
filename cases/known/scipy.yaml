- name: scipy-last-output-is-zero
  when: the edge mode is the default, at a few sizes
  backend: scipy
  class: defect
  seen_in: 1.17.1
  source: https://github.com/scipy/scipy/issues/4922
  select: coordinates=align_corners
  model: last-output-outside
  cause: >-
    In ndimage.zoom the last coordinate can round to just past the last pixel. With the default mode='constant' it then
    counts as outside, and the whole last row or column is zero.
  contradicts: >-
    The documentation of scipy.ndimage.zoom. With grid_mode=False the output spans the first to the last pixel's centre,
    and mode='constant' puts cval only beyond the edge.
  upstream: https://github.com/scipy/scipy/issues/4922
  case: resize-linear-1x1x8-size=26-align_corners-float32-NCHW-forward-data=ones
- name: scipy-spline-misses-its-inputs
  backend: scipy
  class: defect
  seen_in: 1.17.1
  source: https://github.com/scipy/scipy/blob/main/scipy/ndimage/src/ni_splines.c
  select: edges=symmetric
  model: spline-start-overwritten
  cause: >-
    With mode='reflect', ndimage's spline prefilter starts from a sum that reads a value which it has already
    overwritten. On an axis of a few pixels the spline then misses the inputs that it should go through.
  contradicts: >-
    The documentation of scipy.ndimage.zoom, which describes spline interpolation, and a mode='reflect' that only
    mirrors the input. An interpolating spline goes through its inputs, so an array of ones should stay ones.
  upstream: https://github.com/scipy/scipy/issues/24550
  case: resize-spline5-1x1x2-size=3-align_corners-float32-NCHW-forward-data=ones-edges=symmetric
- name: scipy-spline-padded-by-12
  backend: scipy
  class: documented
  seen_in: 1.17.1
  source: https://github.com/scipy/scipy/blob/main/scipy/ndimage/_interpolation.py
  select: dtype=float64 edges=repeat,zeros mode=spline2,spline3,spline4,spline5
  model: spline-padded-by-12
  cause: For 'nearest' and 'grid-constant', its source pads the input by 12 pixels in place of an exact boundary.
  case: resize-spline5-1x1x4-size=7-half_pixel-float64-NCHW-forward
- name: scipy-loses-negative-zero
  backend: [scipy, skimage]
  class: limit
  seen_in: 1.17.1
  select: mode=nearest
  model: negative-zero-lost
  cause: Even order=0 adds its one pixel to a sum, so a negative zero becomes a positive one.
  case: resize-nearest-1x1x4-size=8-half_pixel-round_prefer_ceil-float32-NCHW-forward-data=negative_zero
- name: scipy-accepts-size-0
  backend: [scipy, skimage]
  class: limit
  seen_in: 1.17.1
  select:
    - invalid=true min_out=0
    - invalid=true scale=0,0.1
  model: empty-result
  cause: An output extent of 0 gives an empty array, and no error.
  case: resize-linear-1x2x4x4-size=0x0-half_pixel-float32-NCHW-forward-invalid
