- name: hexagon-shuffles-float32-in-16-bits
  backend: hexagon
  class: documented
  seen_in: 2.7.0
  source: https://github.com/onnxruntime/onnxruntime-qnn/pull/782
  select: dtype=float32
  model: float32-in-16-bits
  cause: >-
    The NPU holds float32 in 16 bits, as Qualcomm says, so on the simulator a shuffle rounds its values as any copy does.
  case: depth_to_space-1x8x1x1-block=2-DCR-float32-NCHW-forward
- name: hexagon-drops-space-to-depth-mode
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: op=space_to_depth order=CRD
  model: always-dcr
  cause: >-
    The QNN provider accepts the SpaceToDepth of opset 28, and does not read its mode attribute. It always asks QNN for
    DCR, although QNN has both orders.
  contradicts: The mode attribute of ONNX SpaceToDepth in opset 28, where CRD selects the column-row-depth order.
  case: space_to_depth-1x2x2x2-block=2-CRD-float16-NCHW-forward
- name: hexagon-accepts-shuffle-and-then-declines
  backend: hexagon
  class: defect
  seen_in: 2.7.0
  select: dtype=int16,int32,int64,bool
  status: error
  message: "Fail: * was inserted using the NHWC format as requested by QNNExecutionProvider, but was not selected"
  cause: >-
    For int16, int32, int64 and bool, the QNN provider claims a DepthToSpace or SpaceToDepth for the simulator, has ONNX
    Runtime convert it to NHWC, and then declines the converted node. No session can be made.
  contradicts: >-
    The QNN provider's own first answer, that it supports the node. ONNX Runtime's error message itself puts this down
    to a possible bug in the layout transformer or in the provider's GetCapability.
  case: depth_to_space-1x8x1x1-block=2-DCR-int32-NCHW-forward
- name: hexagon-empty-shuffle-fails
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: elements=0
  status: error
  message:
    - "EPFail: * Failed to finalize QNN graph"
    - "Fail: * was inserted using the NHWC format as requested by QNNExecutionProvider, but was not selected"
  cause: >-
    The provider accepts a shuffle of a batch of no images for the simulator, and then fails to build its graph. In
    uint8 it declines the node after having it converted to NHWC.
  case: depth_to_space-0x8x2x3-block=2-DCR-float32-NCHW-forward
- name: hexagon-huge-block-crashes
  backend: hexagon
  class: limit
  seen_in: 2.7.0
  select: invalid=true block=65536
  status: crash
  message:
    - killed by SIGFPE
    - "killed by SIGABRT * Integer overflow"
  cause: >-
    A block whose square overflows 32 bits ends the process: with an arithmetic fault in DepthToSpace, and with an
    uncaught "Integer overflow" in SpaceToDepth. The CPU provider refuses both calls.
  case: depth_to_space-1x8x2x3-block=65536-DCR-float32-NCHW-forward-invalid
