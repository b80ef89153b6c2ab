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
- &offsets
  name: torch-grid-sample-offsets-wrap
  backend: [torch, "torch:serial", torch+compile]  # a compiled gradient calls the kernel, beside other stray memory
  class: defect
  seen_in: 2.13.0
  source: https://github.com/pytorch/pytorch/blob/012b0570fec072411fbb8e00480a2d2a252e5a19/aten/src/ATen/native/cpu/GridSamplerKernel.cpp
  select: dtype=float16,bfloat16 rank=4 elements>32768
  model: offsets-in-int16
  cause: >-
    In two dimensions the CPU kernel holds its offsets in integers as wide as the data. With 16-bit data they wrap
    around 32,768 elements into an image, so it reads other pixels or other memory, and its gradient writes there.
  case: grid_sample-linear-1x1x300x300-size=8x8-zeros-half_pixel-points=pile-float16-NCHW-forward-seed=1
- <<: *offsets
  name: torch-grid-sample-far-index-wraps
  backend: [torch, "torch:serial"]
  select: dtype=float16,bfloat16 rank=4 padding=zeros points=huge,inf
  cause: >-
    In two dimensions the CPU kernel cuts the index of a point in 16-bit data to 16 bits before it checks the bounds.
    A point far outside can so land on a pixel, and read it in place of the zeros.
  case: grid_sample-nearest-2x3x17x1-size=1x5-zeros-align_corners-points=huge-bfloat16-NCHW-forward-data=ones
- &strays
  <<: *offsets
  model: []
  status: [fail, crash]
  message:
    - it read outside its input
    - it wrote past the end of
    - it wrote before the start of
    - killed by SIGSEGV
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
    In two dimensions the CPU kernel clips a position to the last index in the data's 16-bit type, which may round that
    up: 259 is 260 in bfloat16. It then reads the next row or other memory unchecked, and its gradient writes there.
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
  status: crash
  message: killed by SIGSEGV
  cause: >-
    Its documentation takes a NaN in the grid for -1. The two-dimensional gradient clips with comparisons that keep a
    NaN, and then uses it as an index unchecked. An infinity that is reflected becomes one too.
  case: grid_sample-linear-2x1x2x3-size=2x2-border-half_pixel-points=nan-float32-NCHW-backward
