- name: keras-saturates-infinities
  backend: keras
  class: limit
  seen_in: 3.16.0
  source: https://github.com/keras-team/keras/blob/master/keras/src/ops/image.py
  select: dtype=float16,bfloat16 data=nan,inf
  model: infinities-saturated
  cause: >-
    A 16-bit result is cast back from float32 with a clip, so an infinity becomes the largest number, and no gradient
    passes where the result is not finite. In float32 both stay.
  case: resize-linear-1x1x1x4-size=1x8-half_pixel-float16-NCHW-backward-data=inf
