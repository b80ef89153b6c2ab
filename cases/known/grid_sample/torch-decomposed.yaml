- name: torch-decomposed-outside-reads-first-pixel
  backend: torch+decomposed
  class: defect
  seen_in: 2.13.0
  select: data=nan,inf direction=forward rank=4
  origin: conversion
  model: outside-reads-first-pixel
  cause: >-
    For a pixel beyond the image, the decomposition of grid_sample reads the image's first pixel and multiplies it by
    zero. So a NaN or an infinity in the first pixel reaches every output that touches the padding, where eager torch
    gives a number.
  contradicts: >-
    Eager torch, and the documentation of torch.nn.functional.grid_sample, by which padding_mode='zeros' uses 0 for a
    location outside the image.
  case: grid_sample-nearest-2x3x9x11-size=8x9-zeros-align_corners-points=random-float32-NCHW-forward-data=nan
