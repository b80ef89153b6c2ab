- &table
  name: tensorflow-bicubic-table
  backend: tensorflow
  select: mode=cubic antialias=false dtype=float32
  kind: values
  diagnosis: quantised
  cause: ResizeBicubic takes its weights from a table of 1,024 steps, so results are off by up to about 1e-3.
  case: resize-cubic-1x1x1x2-size=1x3-half_pixel-cubic_a=-0.5-exclude_outside-float32-NHWC-forward-data=ramp
- &single
  name: tensorflow-float64-in-float32
  backend: tensorflow
  select: op=resize dtype=float64
  kind: values
  diagnosis: narrow-arithmetic
  cause: All resizes but plain nearest compute and return float32, whatever the input's type.
  case: resize-linear-1x1x1x1-size=1x1-half_pixel-float64-NHWC-forward
# In float64 the table and float32 show together, and values beyond float32's range are lost.
- {<<: *table, select: mode=cubic antialias=false dtype=float64, diagnosis: []}
- {<<: *single, select: "mode!=nearest dtype=float64 data=subnormal,near_max op=resize", diagnosis: []}
- name: tensorflow-antialias-gradient-needs-float32
  backend: tensorflow
  select:
    - direction=backward dtype!=float32 antialias=true
    - direction=backward dtype!=float32 mode=lanczos3,lanczos5
  status: error
  cause: >-
    The forward of antialias and Lanczos takes any type, but its gradient passes the input on to an operator that
    takes only float32.
  case: resize-lanczos3-1x1x1x1-size=1x2-half_pixel-exclude_outside-float16-NHWC-backward
- name: tensorflow-nearest-gradient-stalls
  backend: tensorflow
  select: mode=nearest direction=backward dtype=float16,bfloat16 growth>=64
  kind: values
  diagnosis: accumulation
  cause: The nearest gradient accumulates in the 16-bit type, so a long sum stops growing.
  case: resize-nearest-1x1x1x1-size=1x512-asymmetric-floor-bfloat16-NHWC-backward-data=ones
- name: tensorflow-flushes-subnormals
  backend: tensorflow
  select: op=resize data=subnormal dtype!=float16
  kind: values
  diagnosis: range
  cause: The CPU kernels run with subnormals flushed to zero.
  case: resize-linear-1x1x2x2-size=3x3-half_pixel-float32-NHWC-forward-data=subnormal
- &spread
  name: tensorflow-antialias-spreads-nan
  backend: tensorflow
  select: ["data=nan,inf antialias=true", "data=nan,inf mode=lanczos3,lanczos5"]
  kind: values
  diagnosis: spread
  cause: ScaleAndTranslate pads each window to one length with zero weights, and zero times a NaN is a NaN.
  case: resize-linear-1x2x9x9-size=9x17-half_pixel-exclude_outside-antialias-float32-NHWC-forward-data=nan
- <<: *spread  # with the errors of float32
  select: ["data=nan,inf dtype=float64 antialias=true", "data=nan,inf dtype=float64 mode=lanczos3,lanczos5"]
  diagnosis: []
- name: tensorflow-area-sum-overflows
  backend: tensorflow
  select: mode=area data=near_max dtype!=float16
  kind: values
  diagnosis: range
  cause: Area sums before it divides, so a mean that fits float32 overflows.
  case: resize-area-1x1x1x2-size=1x1-float32-NHWC-forward-data=near_max
