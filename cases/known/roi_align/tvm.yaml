- name: tvm-aligned-does-not-shift
  backend: tvm
  class: documented
  seen_in: 0.27.0.post1
  select: op=roi_align coordinates=half_pixel
  model: no-half-pixel-shift
  cause: >-
    aligned=True only stops widening a small box, and does not move the boxes by half a pixel, as it does in torchvision.
    The reference in TVM's tests does the same, and its ONNX and torch importers take 0.5 off the boxes themselves.
  case: roi_align-avg-1x2x9x13-size=3x4-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward
- name: tvm-roi-align-widens-16-bits
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  select: op=roi_align dtype=float16,bfloat16
  kind: type
  message: the result is float32, not
  cause: >-
    Relax infers a result of the input's 16-bit type, and the compiled function returns float32, since spatial_scale
    and other constants in TOPI's formulas are float32.
  contradicts: Relax's own type inference for relax.op.vision.roi_align, which declares a result of the input's type.
  case: roi_align-avg-1x1x4x4-size=2x2-sampling_ratio=2-spatial_scale=1-output_half_pixel-boxes=random-float16-NCHW-forward
- name: tvm-empty-box-is-unwritten
  backend: tvm
  class: defect
  seen_in: 0.27.0.post1
  select: op=roi_align coordinates=half_pixel sampling_ratio=0
  model: [no-half-pixel-shift, no-samples-unwritten]
  cause: >-
    With aligned=True and adaptive sampling, roi_align gives a box of no width or height no samples. An output is
    initialised inside the loop over its samples, so that box's outputs are whatever lay in memory.
  contradicts: >-
    TVM's own reference in topi/testing/roi_align_python.py, whose average over no samples is 0. A call that succeeds
    must write its whole output.
  case: roi_align-avg-1x16x9x13-size=3x4-sampling_ratio=0-spatial_scale=1-half_pixel-boxes=empty-float32-NCHW-forward
- name: tvm-roi-align-accepts-empty-input
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  model: all-zeros
  cause: roi_align accepts an input that has no pixels, and gives zeros.
  case: roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
  cases:  # the output is all zeros, as that of any broken kernel may be
    - roi_align-avg-1x2x0x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward-invalid
- name: tvm-roi-align-reads-missing-image
  backend: tvm
  class: limit
  seen_in: 0.27.0.post1
  kind: accepted
  cause: The number of a box's image is not checked, so one beyond the batch pools the memory behind the input.
  case: roi_align-avg-2x2x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=missing_image-float32-NCHW-forward-invalid
  cases:
    - roi_align-avg-2x2x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=missing_image-float32-NCHW-forward-invalid
    - roi_align-max-2x2x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=missing_image-float32-NCHW-forward-invalid
