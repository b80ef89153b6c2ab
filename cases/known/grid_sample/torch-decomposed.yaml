- name: torch-decomposed-outside-reads-first-pixel
  backend: torch+decomposed
  class: defect
  seen_in: 2.13.0
  select: data=nan,inf direction=forward rank=4
  origin: conversion
  model: outside-reads-first-pixel
  cause: >-
    For a tap beyond the image, the decomposition reads the first pixel and multiplies it by zero. So a NaN or an
    infinity there reaches every output that touches the padding, where eager torch gives a number.
  case: grid_sample-nearest-2x3x9x11-size=8x9-zeros-align_corners-points=random-float32-NCHW-forward-data=nan
