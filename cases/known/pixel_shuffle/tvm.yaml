- name: tvm-pixel-shuffle-does-not-compile
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  select: op=depth_to_space order=CRD layout=NCHW
  status: error
  message:
    - "AttributeError: module 'tvm.topi.nn' has no attribute 'pixel_shuffle'"
    - "its refusal does not count, since the nearest legal call fails too: AttributeError: module 'tvm.topi.nn' has no attribute 'pixel_shuffle'"
  cause: >-
    Relax lowers its pixel_shuffle to topi.nn.pixel_shuffle. The wheel has that file, but topi.nn does not import it, so
    no such call compiles.
  contradicts: >-
    The documentation of relax.op.nn.pixel_shuffle, which offers the operator with a worked example, and TVM's own rule
    for lowering it.
  case: depth_to_space-1x8x1x1-block=2-CRD-float32-NCHW-forward
- name: tvm-topi-shuffle-drops-remainder
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  select: invalid=true block>0
  model: remainder-dropped
  cause: >-
    TOPI's depth_to_space and space_to_depth divide the channels, or the height and the width, with no check. What does
    not fill a block is left out.
  case: depth_to_space-1x10x2x3-block=2-DCR-float32-NCHW-forward-invalid
- name: tvm-topi-shuffle-takes-negative-block
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  select: invalid=true block<0
  kind: accepted
  message: it accepted an illegal call and returned TensorWithNegativeExtent
  cause: TOPI's two operators do not check the block's sign, and the output has a negative height and width.
  case: depth_to_space-1x8x2x3-block=-2-DCR-float32-NCHW-forward-invalid
