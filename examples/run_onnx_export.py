"""Runs the folders of `conformance export --format onnx` with plain ONNX Runtime, ready for `conformance judge`."""

import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

for folder in sorted(Path(sys.argv[1]).glob("test_*")):
    for name in ("result.npy", "unsupported.txt", "error.txt"):  # a folder may hold only one answer
        (folder / name).unlink(missing_ok=True)
    x = onnx.numpy_helper.to_array(onnx.load_tensor(folder / "test_data_set_0" / "input_0.pb"))
    try:
        session = onnxruntime.InferenceSession(folder / "model.onnx", providers=["CPUExecutionProvider"])
        np.save(folder / "result.npy", session.run(None, {"x": x})[0])
    except Exception as error:
        declined = x.dtype.name == "bfloat16" or "NOT_IMPLEMENTED" in str(error) or "mode only support" in str(error)
        (folder / ("unsupported.txt" if declined else "error.txt")).write_text(str(error), "utf-8")
