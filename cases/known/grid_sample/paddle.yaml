- name: paddle-grid-gradient-alone-crashes
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/pull/70147
  select: direction=backward_grid points=identity  # on the other grids, the adapter asks for both gradients
  status: crash
  message: killed by SIGSEGV
  cause: >-
    Where the grid needs a gradient and the input does not, as in a spatial transformer on a plain image, the CPU kernel
    writes to the input's gradient all the same, through a null pointer. It does so on any grid.
  case: grid_sample-linear-1x1x2x2-size=2x2-zeros-half_pixel-points=identity-float32-NCHW-backward_grid
- name: paddle-last-pixel-slopes-to-zero
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/02a5e4e062d7cdb7e87c62d284b61a9504bf8ee1/paddle/phi/kernels/cpu/grid_sample_grad_kernel.cc
  select: mode=linear direction=backward_grid padding=border,reflection
  model: last-pixel-slopes-to-zero
  cause: >-
    A point right on the last pixel does not count as clipped, and the pixel after it is read as zero. So its gradient
    is a slope that the forward has on neither side, and is not zero even on a constant image.
  case: grid_sample-linear-1x1x3x3-size=4x4-border-align_corners-points=centres-float32-NCHW-backward_grid-data=ones
- &unchecked-rank
  name: paddle-grid-of-another-rank
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/0ab6998c22c7f4ea942b2437353f34c257e868d6/paddle/phi/kernels/cpu/grid_sample_kernel.cc
  select: invalid=true rank=4 min_in>0
  kind: accepted
  model: grid-taken-for-a-plane
  cause: >-
    Its documentation gives the grid the input's rank, and nothing checks that. The kernel goes by the input's, so it
    reads the start of a grid with three axes, and past the end of one with two.
  case: grid_sample-linear-1x2x4x5-size=3x3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
- <<: *unchecked-rank
  select: invalid=true rank=5
  model: []
  case: grid_sample-linear-1x2x3x4x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
  cases:  # most of their points are whatever follows the grid in memory
    - grid_sample-linear-1x2x3x4x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x3x4x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
- name: paddle-samples-an-empty-image
  backend: paddle
  class: limit
  seen_in: 3.3.1
  select: invalid=true min_in=0
  kind: accepted
  model: all-zeros
  cause: An input without pixels gives zeros, even where the padding asks for the value of its border.
  case: grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
  cases:  # zeros say too little
    - grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-linear-1x2x4x0-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x4x0-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
