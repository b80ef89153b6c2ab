- name: litert-8-bit-nearest-fixed-point
  backend: [litert, "litert:builtin"]
  select: mode=nearest coordinates=asymmetric dtype=uint8,int8 max_out>=256
  kind: values
  cause: 8-bit nearest without flags rounds its ratio up to 16 fractional bits, so on long axes it reads the next pixel.
  case: resize-nearest-1x1x1x135-size=1x1068-asymmetric-floor-uint8-NHWC-forward
- name: litert-flushes-subnormals
  backend: [litert, "litert:builtin"]
  select: mode=linear data=subnormal
  kind: values
  diagnosis: range
  cause: The interpreter runs with subnormals flushed to zero.
  case: resize-linear-1x1x2x2-size=3x3-half_pixel-float32-NHWC-forward-data=subnormal
- name: litert-empty-input-crashes
  backend: [litert, "litert:builtin"]
  select: op=resize invalid=true elements=0
  status: crash
  cause: Nothing checks for an input with no pixels, and reading one ends in a segmentation fault.
  case: resize-nearest-1x2x0x4-size=3x3-asymmetric-floor-float32-NHWC-forward-invalid
- name: litert-reshape-infers-zero
  backend: litert
  select: op=reshape invalid=true allow_zero=true target=0x24
  kind: accepted
  cause: XNNPACK takes a 0 in the target for an extent to infer, so 24 elements reshape to 0×24 as 1×24.
  case: reshape-2x3x4-target=0x24-allow_zero-float32-forward-invalid
