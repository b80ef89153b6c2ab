- name: torch-grid-sample-in-16-bits
  backend: [torch, "torch:serial"]
  class: limit
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/012b0570fec072411fbb8e00480a2d2a252e5a19/aten/src/ATen/native/cpu/GridSamplerKernel.cpp
  select: dtype=float16,bfloat16
  model: every-step-in-16-bits
  cause: >-
    The CPU kernels compute in the data's 16-bit type. A position on a long axis is off by a pixel or more, the cubic's
    polynomial loses several bits, a gradient's sum stalls, and a far point overflows and gives NaN.
  case: grid_sample-linear-1x1x3x200-size=4x8-zeros-half_pixel-points=random-float16-NCHW-forward
- name: torch-grid-sample-sums-overflow
  backend: [torch, "torch:serial"]
  class: limit
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/012b0570fec072411fbb8e00480a2d2a252e5a19/aten/src/ATen/native/cpu/GridSamplerKernel.cpp
  select: dtype=float32,float64 data=near_max,signed_near_max,signed_half_max
  model: partial-sums-overflow
  cause: A partial sum of the cubic's taps, or of a gradient's terms, overflows where the result would fit.
  case: grid_sample-linear-1x1x3x3-size=8x9-zeros-half_pixel-points=random-float32-NCHW-backward-data=signed_near_max
- &offsets
  name: torch-grid-sample-offsets-wrap
  backend: [torch, "torch:serial", torch+compile]  # a compiled gradient calls the kernel, beside other stray memory
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/012b0570fec072411fbb8e00480a2d2a252e5a19/aten/src/ATen/native/cpu/GridSamplerKernel.cpp
  select: dtype=float16,bfloat16 rank=4 elements>32768
  model: offsets-in-int16
  cause: >-
    The 2-D CPU kernel of grid_sample holds its offsets in integers as wide as the data. With float16 or bfloat16 they
    wrap around 32,768 elements into an image, so the forward reads other pixels or other memory, and the backward
    writes there. An extent of 32,768 or more wraps too, and pixels along it are then taken for padding.
  contradicts: >-
    The documentation of torch.nn.functional.grid_sample, by which each output is interpolated from the input at the
    grid's location, with no limit on the image's size. A legal call must not read or write outside its tensors.
  case: grid_sample-linear-1x1x300x300-size=8x8-zeros-half_pixel-points=pile-float16-NCHW-forward-seed=1
- <<: *offsets
  name: torch-grid-sample-far-index-wraps
  backend: [torch, "torch:serial"]
  select:
    - dtype=float16,bfloat16 rank=4 padding=zeros points=huge,inf
    - dtype=float16,bfloat16 rank=4 padding=zeros points=far_outside max_in>8192
  cause: >-
    For float16 and bfloat16, the 2-D CPU kernel of grid_sample cuts a location's index to 16 bits before it checks the
    bounds. A location far outside can then land on a pixel, whose value is returned in place of 0.
  contradicts: >-
    The documentation of torch.nn.functional.grid_sample, by which padding_mode='zeros' gives 0 for a location outside
    the image.
  case: grid_sample-nearest-2x3x17x1-size=1x5-zeros-align_corners-points=huge-bfloat16-NCHW-forward-data=ones
- <<: *offsets
  backend: [torch, "torch:serial"]
  select:
    - dtype=float16,bfloat16 rank=4 max_in=32768  # the extent wraps; with a longer one, the first entry applies
    - dtype=float16,bfloat16 rank=4 view=cropped,stepped elements>4096  # its gaps make it up to eight times as long
  case: grid_sample-linear-1x2x8000x2-size=8x8-zeros-half_pixel-points=pile-float16-NHWC-forward-seed=2-view=cropped
- &strays
  <<: *offsets
  select:
    - dtype=float16,bfloat16 rank=4 elements>32768
    - dtype=float16,bfloat16 rank=4 view=cropped,stepped elements>16384
  model: []
  status: [fail, crash]
  message:
    - it read outside its input
    - it wrote past the end of
    - it wrote before the start of
    - killed by SIGSEGV
    - killed by SIGILL
    # The C library finds its heap damaged.
    - killed by SIGABRT *free()
    - killed by SIGABRT *malloc
    - killed by SIGABRT *invalid
    - killed by SIGABRT *corrupt
  case: grid_sample-nearest-1x1x250x250-size=8x8-zeros-half_pixel-points=random-float16-NCHW-forward
- &last-index
  name: torch-grid-sample-clips-past-the-end
  backend: [torch, "torch:serial", torch+compile]  # a compiled gradient calls the kernel, beside other stray memory
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/012b0570fec072411fbb8e00480a2d2a252e5a19/aten/src/ATen/native/cpu/GridSamplerKernel.cpp
  select:
    - dtype=float16 rank=4 padding=border,reflection max_in>2051
    - dtype=bfloat16 rank=4 padding=border,reflection max_in>259
  model: last-index-rounded-up
  cause: >-
    The 2-D CPU kernel of grid_sample clips a position to the last index in the data's 16-bit type, which may round that
    index up: 259 is 260 in bfloat16. The forward then reads the next row or other memory unchecked, and the backward
    writes there.
  contradicts: >-
    The documentation of torch.nn.functional.grid_sample, by which the padding modes border and reflection take their
    values from inside the image. A legal call must not read or write outside its tensors.
  case: grid_sample-nearest-1x1x9x260-size=4x4-border-half_pixel-points=edges-bfloat16-NCHW-forward
- <<: [*last-index, *strays]
  model: []
  case: grid_sample-nearest-1x1x2052x3-size=8x8-border-half_pixel-points=edges-float16-NCHW-forward
# Between neighbours, a compiled gradient hands the kernel the transposed tensor.
- <<: *offsets
  backend: torch+compile
  select: dtype=float16,bfloat16 rank=4 elements>32768 direction=backward_grid
  model: [offsets-in-int16, input-in-reverse-order]
  case: grid_sample-linear-1x2x260x270-size=9x11-border-half_pixel-points=random-float16-NCHW-backward_grid
- <<: *last-index
  backend: torch+compile
  model: [last-index-rounded-up, input-in-reverse-order]
  case: grid_sample-linear-1x1x2100x3-size=40x4-border-align_corners-points=random-float16-NCHW-backward_grid
- name: torch-grid-sample-gradient-crashes-at-nan
  backend: [torch, "torch:serial"]
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/issues/24823
  select:
    - mode=linear rank=4 direction=backward,backward_grid padding=border,reflection points=nan
    - mode=linear rank=4 direction=backward,backward_grid padding=reflection points=inf
    # Infinity times the scale 0 of a single aligned pixel is a NaN too.
    - mode=linear rank=4 direction=backward,backward_grid padding=border points=inf coordinates=align_corners min_in=1
  status: crash
  message: killed by SIGSEGV
  cause: >-
    The 2-D CPU backward of grid_sample clips a position with comparisons that let a NaN through, and then uses it as an
    index unchecked. With reflection padding an infinity in the grid becomes a NaN too.
  contradicts: >-
    The note in the documentation of torch.nn.functional.grid_sample that a NaN in the grid is read as -1. Such a call
    is therefore legal, and must not kill the process.
  upstream: https://github.com/pytorch/pytorch/issues/24823
  case: grid_sample-linear-2x1x2x3-size=2x2-border-half_pixel-points=nan-float32-NCHW-backward
