- name: paddle-grid-gradient-alone-crashes
  when: only the grid needs a gradient
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/pull/70147
  select: direction=backward_grid points=identity  # on the other grids, the adapter asks for both gradients
  status: crash
  message: killed by SIGSEGV
  cause: >-
    Where the grid needs a gradient and x does not, as in a spatial transformer on a plain image, the CPU kernel of
    grid_sample writes the gradient of x all the same, through a null pointer. It does so on any grid.
  contradicts: >-
    A legal backward pass must not crash the process. The same call works when x needs a gradient too, and the
    documentation of grid_sample does not ask for that.
  upstream: https://github.com/PaddlePaddle/Paddle/pull/70147
  case: grid_sample-linear-1x1x2x2-size=2x2-zeros-half_pixel-points=identity-float32-NCHW-backward_grid
- name: paddle-last-pixel-slopes-to-zero
  when: a point lies exactly on the last pixel
  backend: paddle
  class: defect
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/02a5e4e062d7cdb7e87c62d284b61a9504bf8ee1/paddle/phi/kernels/cpu/grid_sample_grad_kernel.cc
  select: mode=linear direction=backward_grid padding=border,reflection
  model: last-pixel-slopes-to-zero
  cause: >-
    With border or reflection padding, the grid's gradient does not count a point exactly on the last pixel as clipped,
    and reads the pixel after it as zero. The result is a slope that the forward has on neither side, and is not zero
    even on a constant image.
  contradicts: >-
    Its own forward. With border or reflection padding, the output for a constant image does not depend on the grid, so
    the grid's gradient must be 0.
  case: grid_sample-linear-1x1x3x3-size=4x4-border-align_corners-points=centres-float32-NCHW-backward_grid-data=ones
- &unchecked-rank
  name: paddle-grid-of-another-rank
  backend: paddle
  class: limit
  seen_in: 3.3.1
  source: https://github.com/PaddlePaddle/Paddle/blob/0ab6998c22c7f4ea942b2437353f34c257e868d6/paddle/phi/kernels/cpu/grid_sample_kernel.cc
  select: invalid=true rank=4 min_in>0
  kind: accepted
  model: grid-taken-for-a-plane
  cause: >-
    grid_sample does not check that the grid has the input's rank, which its documentation asks of the caller. The
    kernel goes by the input's rank, so it reads only the start of a 5-D grid for a 4-D input, and past the end of a 4-D
    grid for a 5-D input.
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
