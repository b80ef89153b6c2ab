- name: scipy-map-coordinates-rounds-halves-up
  backend: [scipy, skimage]
  class: limit
  seen_in: 1.17.1
  source: https://github.com/scipy/scipy/blob/003457761e0ce6fb33e31194963ab8ae8c25d625/scipy/ndimage/src/ni_interpolation.c
  select: op=grid_sample mode=nearest
  model: halves-round-up
  cause: >-
    With order=0, map_coordinates takes the later pixel at an exact half, where grid_sample takes the even one. SciPy
    promises no rule for halves, so this is only a difference that a port must allow for.
  case: grid_sample-nearest-1x2x4x8-size=7x9-border-half_pixel-points=halves-float32-NCHW-forward
- name: scipy-map-coordinates-loses-negative-zero
  backend: [scipy, skimage]
  class: limit
  seen_in: 1.17.1
  select: op=grid_sample mode=nearest
  model: negative-zero-lost
  cause: Even with order=0, map_coordinates adds its one pixel to a sum, so a negative zero becomes a positive one.
  case: grid_sample-nearest-2x3x5x7-size=6x9-zeros-half_pixel-points=random-float32-NCHW-forward-data=negative_zero
- name: scipy-huge-position-reads-first-pixel
  backend: [scipy, skimage]
  class: limit
  seen_in: 1.17.1
  hardware: an x86 CPU, on which a cast that overflows gives the most negative integer
  select: op=grid_sample padding=border points=huge,inf
  model: index-overflows-int64
  cause: >-
    With mode='nearest', a position is cast to a 64-bit index before it is clamped. From 2^63 on, and at infinity, the
    cast overflows, and the first pixel is read in place of the last.
  case: grid_sample-linear-2x3x5x7-size=6x9-border-half_pixel-points=huge-float32-NCHW-forward
- name: scipy-samples-an-empty-input
  backend: scipy
  class: defect
  seen_in: 1.17.1
  kind: accepted
  cause: map_coordinates accepts an input that has no elements, and with mode='nearest' returns memory from outside it.
  contradicts: >-
    The documentation of scipy.ndimage.map_coordinates, by which mode='nearest' repeats the input's last pixel. Where
    there is none the call should raise an error, and must not read outside the array.
  case: grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
  cases:
    - grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-linear-1x2x4x0-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x4x0-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
