- &image
  name: images
  shape: [1, 2, 4, 5]
  mode: Bilinear
  matrix:
    scale: [2, [1.5, 3/5]]
    dtype: [fp32, half]
    direction: [forward, backward]
  exclude:
    - {scale: [1.5, 0.6], dtype: float16}
- {<<: *image, name: others, mode: area, matrix: {size: [3]}, exclude: null}
- {name: others, shape: 1x1x4x4, size: 6, mode: cubic, cubic_a: -0.5}
- {name: flags, shape: 1x2x3x3, out_size: [4, 5], mode: linear, align_corners: yes, layout: NHWC, dtype: bfloat16}
- name: ties
  shape: 1x1x14
  size: 2
  mode: nearest
  coordinates: asymmetric
  rounding: floor
  matrix: {direction: [forward, backward]}
- {name: mirrored, shape: 1x1x4x5, size: [5, 7], mode: nearest, rounding: ceil, data: ramp}
- {name: reshape, op: reshape, shape: 2x3x4, target: [0, -1], dtype: int64, seed: 3}
- {name: illegal, shape: 1x1x4x4, size: [-1, 4], mode: linear, invalid: true}
