- name: tvm-grid-sample-widens-16-bits
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  select: op=grid_sample dtype=float16,bfloat16 mode=linear,cubic
  kind: type
  message: the result is float32, not
  cause: >-
    Relax infers a result of the input's 16-bit type, and the compiled function returns float32, since constants such as
    1.0 in TOPI's formulas are float32.
  contradicts: Relax's own type inference for relax.op.image.grid_sample, which declares a result of the input's type.
  case: grid_sample-linear-1x1x2x2-size=2x2-zeros-half_pixel-points=random-float16-NCHW-forward
- name: tvm-grid-sample-float16-positions
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  select: op=grid_sample dtype=float16
  model: scaled-in-float16
  cause: >-
    A float16 grid is scaled to pixels in float16, so nearest can read the wrong pixel even of a small image, and linear
    samples at the wrong place. With aligned corners, a last index such as 2,099 rounds past the end, and reads a zero.
  case: grid_sample-nearest-2x3x5x7-size=6x9-border-half_pixel-points=random-float16-NCHW-forward
- name: tvm-cannot-reflect-one-pixel
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  select: op=grid_sample padding=reflection coordinates=align_corners min_in=1
  status: error
  message: "InternalError: Check failed: pb->value != 0 (0 vs. 0) : Divide by zero"
  cause: >-
    With align_corners, grid_sample's reflection divides by the input's extent minus 1, so an input with an axis of one
    pixel does not compile.
  contradicts: >-
    The documentation of relax.op.image.grid_sample, which offers reflection padding and align_corners with no least
    size of the input. A legal call must compile.
  upstream: https://github.com/apache/tvm/issues/15089
  case: grid_sample-nearest-1x1x1x2-size=2x2-reflection-align_corners-points=random-float32-NCHW-forward
- name: tvm-cubic-explodes-at-huge-points
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  select: op=grid_sample mode=cubic points=huge
  model: fraction-overflows-int32
  cause: >-
    Cubic takes the fraction from a 32-bit index. From 2^31 pixels on that overflows, and the result can be NaN, even
    where the padding is zeros.
  case: grid_sample-cubic-2x3x5x7-size=6x9-zeros-half_pixel-points=huge-float32-NCHW-forward
- name: tvm-grid-sample-accepts-empty-input
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  model: all-zeros
  cause: grid_sample accepts an input that has no pixels, and gives zeros even where the padding is the border.
  case: grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
  cases:  # the output is all zeros, as that of any broken kernel may be
    - grid_sample-linear-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-linear-1x2x4x0-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x0x5-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
    - grid_sample-nearest-1x2x4x0-size=3x3-border-half_pixel-points=random-float32-NCHW-forward-invalid
