- name: pillow-uint8-saturates-between-axes
  backend: pillow
  class: documented
  seen_in: 13.0.0
  source: https://github.com/python-pillow/Pillow/issues/7184
  select: dtype=uint8,uint16 mode=cubic,lanczos3,mks2013,mks2021
  model: saturation-between-axes
  cause: An integer image is resized one axis at a time in its own type, which cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-cubic_a=-0.5-exclude_outside-antialias-uint8-NCHW-forward-data=extremes
- name: pillow-accepts-empty-input
  backend: pillow
  class: limit
  seen_in: 13.0.0
  select: op=resize invalid=true elements=0
  kind: accepted
  cause: An image with no pixels is resized to one of zeros, and no error is raised.
  case: resize-linear-1x2x0x4-size=3x3-half_pixel-exclude_outside-antialias-float32-NCHW-forward-invalid
  cases:  # the output is all zeros, as that of any broken kernel may be
    - resize-linear-1x2x0x4-size=3x3-half_pixel-exclude_outside-antialias-float32-NCHW-forward-invalid
- name: pillow-leaves-unchanged-axes-unsharpened
  backend: pillow
  class: limit
  seen_in: 13.0.0
  select: mode=mks2013,mks2021
  model: unchanged-axes-not-filtered
  cause: An axis that keeps its extent is copied, though the Magic Kernel Sharp filters sharpen at every other size.
  case: resize-mks2013-1x1x1x4-size=1x4-half_pixel-exclude_outside-antialias-float32-NCHW-forward
