- name: openvino-importer-drops-space-to-depth-mode
  backend: openvino+onnx
  class: limit
  seen_in: 2026.5.1
  source: https://github.com/openvinotoolkit/openvino/blob/019873bbd6f94d7825a695d75ed5ab72560aa5e8/src/frontends/onnx/frontend/src/op/space_to_depth.cpp
  select: op=space_to_depth order=CRD
  origin: conversion
  model: always-dcr
  cause: >-
    The ONNX importer lists SpaceToDepth only at opset 1. It takes a model of opset 28 all the same, and does not read
    the mode that SpaceToDepth has there. It always writes blocks_first, which is DCR, although OpenVINO's own operation
    has both orders.
  case: space_to_depth-1x2x2x2-block=2-CRD-float32-NCHW-forward
