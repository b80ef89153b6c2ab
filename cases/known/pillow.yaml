- name: pillow-uint8-saturates-between-axes
  backend: pillow
  class: documented
  seen_in: 13.0.0
  source: https://github.com/python-pillow/Pillow/issues/7184
  select: dtype=uint8 mode=cubic,lanczos3
  model: saturation-between-axes
  cause: An 8-bit image is resized one axis at a time through an 8-bit buffer, which cuts off the first overshoot.
  case: resize-cubic-1x1x3x3-size=6x6-half_pixel-cubic_a=-0.5-exclude_outside-antialias-uint8-NCHW-forward-data=extremes
