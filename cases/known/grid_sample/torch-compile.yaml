- &own-ties
  name: inductor-nearest-gradient-contradicts-forward
  backend: torch+compile
  class: defect
  seen_in: 2.13.0
  select: mode=nearest direction=backward rank=4 dtype=float32,float64
  origin: runtime
  model: gradient-has-its-own-ties
  cause: >-
    The compiled forward is the decomposition, and its gradient is the eager kernel, which rounds a position in another
    way. So at a point next to a half, the gradient can go to another pixel than the forward read.
  case: grid_sample-nearest-1x1x18x25-size=9x9-zeros-half_pixel-points=halves-float64-NCHW-backward
