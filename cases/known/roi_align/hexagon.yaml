- name: hexagon-roi-align-in-16-bits
  backend: hexagon
  class: documented
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/pull/782
  select: dtype=float32
  model: float32-in-16-bits
  cause: The NPU computes float32 in 16 bits, as Qualcomm says. On the simulator the boxes keep their precision.
  case: roi_align-avg-1x1x4x4-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=random-float32-NCHW-forward
- name: hexagon-samples-above-the-image-count
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: sampling_ratio!=1
  model: row-clamped-after-first-sample
  cause: >-
    On the simulator, where a row of a bin's samples lies more than a pixel above the image, only the row's first sample
    is 0, and the others read the image's top row. So a box wholly above an image of ones gives 1/2 with 2 × 2 samples.
    A box wholly below or beside the image gives 0.
  contradicts: >-
    ONNX's reference implementation of RoiAlign, in which every sample more than a pixel outside the image is 0. The
    simulator does that itself on the other three sides.
  case: roi_align-avg-2x3x9x13-size=3x4-sampling_ratio=2-spatial_scale=1-output_half_pixel-boxes=outside-float16-NCHW-forward-data=ones
- name: hexagon-roi-align-weighs-nan-as-a-number
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: dtype=float16 data=nan,inf
  model: special-values-as-numbers
  cause: The simulator weighs a NaN or an infinity as the large number that its bits would be, so results can be finite.
  case: roi_align-avg-2x3x15x17-size=4x5-sampling_ratio=1-spatial_scale=1-half_pixel-boxes=random-float16-NCHW-forward-data=inf
- name: hexagon-pools-a-missing-image
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: invalid=true boxes=missing_image
  kind: accepted
  cause: >-
    The simulator does not check batch_indices. A box in an image that the batch lacks is pooled from other memory, so
    it gives zeros or values that depend on earlier calls.
  case: roi_align-avg-2x2x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=missing_image-float32-NCHW-forward-invalid
  cases:
    - roi_align-avg-2x2x6x7-size=2x2-sampling_ratio=2-spatial_scale=1-half_pixel-boxes=missing_image-float32-NCHW-forward-invalid
