- &own-ties
  name: inductor-nearest-gradient-contradicts-forward
  backend: torch+compile
  class: defect
  seen_in: 2.13.0
  select: mode=nearest direction=backward rank=4 dtype=float32,float64
  origin: runtime
  model: gradient-has-its-own-ties
  cause: >-
    Under torch.compile, the forward of nearest grid_sample is the decomposition and the backward is the eager kernel,
    which rounds a position in another way. So at a location almost halfway between two pixels, the two can choose
    different ones.
  contradicts: >-
    The forward of the same compiled grid_sample call: an output's gradient goes to a pixel that the forward did not
    read for it.
  case: grid_sample-nearest-1x1x18x25-size=9x9-zeros-half_pixel-points=halves-float64-NCHW-backward
