- name: ncnn-unchanged-extent-ignores-scale
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  class: documented
  seen_in: 1.0.20261020
  select: mode=linear fractional=true unchanged_axis=true
  model: copy-unchanged-axes
  cause: x
- name: ncnn-nearest-copies
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  select: mode=nearest fractional=true unchanged=true
  model: copy-if-shape-unchanged
  cause: x
- name: ncnn-window
  backend: [ncnn, "ncnn:vulkan", "ncnn:vulkan16"]
  select: mode=cubic data=nan,inf
  model: cubic-window-moved-inside
  cause: x
- name: ncnn-coord
  backend: ["ncnn:vulkan16"]
  select: op=resize
  model: coordinates-in-float16
  cause: x
- name: ncnn-poly
  backend: ["ncnn:vulkan16"]
  select: mode=cubic
  model: cubic-polynomial-in-float16
  cause: x
