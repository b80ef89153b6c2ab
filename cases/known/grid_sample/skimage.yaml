- name: skimage-nearest-warp-refuses-float16
  backend: skimage
  class: defect
  seen_in: 0.26.0
  select: op=grid_sample mode=nearest dtype=float16
  status: error
  message: "RuntimeError: data type not supported"
  cause: warp widens a float16 image for order=1. For order=0 it hands float16 on to SciPy, which raises an error.
  contradicts: >-
    The note in the documentation of skimage.transform.warp that the image is converted to double, and the same call
    with order=1, which takes float16.
  case: grid_sample-nearest-1x1x2x2-size=2x2-border-half_pixel-points=random-float16-NCHW-forward
