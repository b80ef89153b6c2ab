# The optimiser moves a node across its transposes, so a case meets the faults of the other layout.
- name: onnxruntime-moved-integer-cubic-fails
  backend: onnxruntime+graph
  class: defect
  seen_in: 1.32.0
  select: mode=cubic dtype=uint8,int8 antialias=false layout=NHWC
  origin: runtime
  status: error
  message: "* while running Resize node. * Tensor type mismatch"
  cause: >-
    By itself a channels-last 8-bit cubic Resize runs. Between two Transpose nodes the graph optimiser makes it
    channels-first, and that kernel fails on a type mismatch.
  contradicts: >-
    ONNX Runtime's own result for the same Resize node by itself. A graph optimisation should not make a valid model
    fail.
  case: resize-cubic-1x2x2x2-size=3x3-half_pixel-uint8-NHWC-forward
- name: onnxruntime-moved-int8-cubic-clamps-at-0
  backend: onnxruntime+graph
  class: defect
  seen_in: 1.32.0
  select: mode=cubic dtype=int8 layout=NCHW
  origin: runtime
  model: int8-saturated-as-uint8
  cause: >-
    By itself a channels-first int8 cubic Resize raises an error. Between two Transpose nodes the graph optimiser makes
    it channels-last. That kernel runs, and clamps to the range of uint8, so negative results become 0.
  contradicts: >-
    ONNX's Resize, which allows int8 and makes each output a weighted average of nearby inputs. An image of one negative
    value should keep that value.
  case: resize-cubic-1x2x2x2-size=3x3-half_pixel-int8-NCHW-forward
- name: onnxruntime-moved-uint8-cubic-saturates
  backend: onnxruntime+graph
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/17724ec2114675d03a86f1f888dd5974fbf4840d/onnxruntime/core/providers/cpu/tensor/upsample_antialias.h
  select: mode=cubic dtype=uint8 layout=NCHW
  origin: runtime
  model: saturation-between-axes
  cause: >-
    Between transposes the optimiser makes a cubic resize channels-last. That kernel follows Pillow, and cuts off the
    first axis's overshoot.
  case: resize-cubic-1x2x3x3-size=6x6-half_pixel-uint8-NCHW-forward-data=extremes
- name: onnxruntime-moved-8-bit-linear-truncates
  backend: onnxruntime+graph
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/0115663273d02043eccc42bf48bf309de89a647f/onnxruntime/test/providers/cpu/tensor/resize_op_test.cc
  select: mode=linear dtype=uint8,int8 antialias=false layout=NHWC
  origin: runtime
  model: truncation
  cause: >-
    Between transposes the optimiser swaps the layout of an 8-bit linear resize. Both kernels round towards zero, as
    their tests expect, but only the channels-last one has 10-bit fractions, so other pixels are off.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-uint8-NHWC-forward-data=all_high
- name: onnxruntime-moved-8-bit-linear-truncates
  backend: onnxruntime+graph
  class: documented
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/0115663273d02043eccc42bf48bf309de89a647f/onnxruntime/test/providers/cpu/tensor/resize_op_test.cc
  select: mode=linear dtype=uint8,int8 antialias=false rank=4 layout=NCHW
  origin: [source, runtime]  # the two kernels' outputs are within a step of each other
  model: [fraction-cut-to-10-bits, truncation]
  cause: >-
    Between transposes the optimiser swaps the layout of an 8-bit linear resize. Both kernels round towards zero, as
    their tests expect, but only the channels-last one has 10-bit fractions, so other pixels are off.
  case: resize-linear-2x3x5x7-size=8x11-half_pixel-uint8-NCHW-forward
- name: onnxruntime-moved-cubic-crop
  backend: onnxruntime+graph
  class: defect
  seen_in: 1.32.0
  source: https://github.com/microsoft/onnxruntime/blob/17724ec2114675d03a86f1f888dd5974fbf4840d/onnxruntime/core/providers/cpu/tensor/upsample_antialias.h
  select: coordinates=tf_crop_and_resize mode=cubic layout=NCHW dtype=uint8,int8
  origin: runtime
  model: [extrapolation-at-channels-first-offsets, saturation-between-axes]
  cause: >-
    Between two Transpose nodes the graph optimiser makes an 8-bit cubic Resize with tf_crop_and_resize channels-last.
    That kernel writes extrapolation_value at the offsets that a channels-first output would have.
  contradicts: >-
    ONNX's Resize, by which extrapolation_value goes to exactly those outputs whose coordinate lies outside the input.
  case: resize-cubic-2x3x5x7-size=8x11-tf_crop_and_resize-roi=0.1x-0.2x0.8x1.1-extrapolation=10-uint8-NCHW-forward
- name: onnxruntime-moved-cubic-spreads-nan
  backend: onnxruntime+graph
  class: limit
  seen_in: 1.32.0
  select: data=nan,inf mode=cubic layout=NCHW unchanged_axis=true
  origin: runtime
  model: channels-filtered
  cause: >-
    Between transposes the optimiser makes a cubic resize channels-last. With the height unchanged that is taken for
    channels-first, and the neighbouring channels are read under weights of zero.
  case: resize-cubic-1x2x9x9-size=9x17-half_pixel-float32-NCHW-forward-data=nan
