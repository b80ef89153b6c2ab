"""Runs the folders of `conformance export --format onnx` with plain ONNX Runtime, ready for `conformance judge`."""

import ctypes
import os
import sys
from pathlib import Path

import numpy as np
import onnx

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when it is imported
import onnxruntime


def run_bfloat16(session: onnxruntime.InferenceSession, x: np.ndarray) -> np.ndarray:
    """NumPy has no bfloat16 of its own, so both arrays travel as their bits, which `judge` accepts."""
    value = onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(x.view(np.uint16), onnx.TensorProto.BFLOAT16)
    y = session.run_with_ort_values(None, {"x": value})[0]
    bits = ctypes.string_at(y.data_ptr(), y.tensor_size_in_bytes())
    return np.frombuffer(bits, np.uint16).reshape(y.shape())


for folder in sorted(Path(sys.argv[1]).glob("test_*")):
    for name in ("result.npy", "unsupported.txt", "error.txt"):  # a folder may hold only one answer
        (folder / name).unlink(missing_ok=True)
    x = onnx.numpy_helper.to_array(onnx.load_tensor(folder / "test_data_set_0" / "input_0.pb"))
    try:
        session = onnxruntime.InferenceSession(folder / "model.onnx", providers=["CPUExecutionProvider"])
        y = run_bfloat16(session, x) if x.dtype.name == "bfloat16" else session.run(None, {"x": x})[0]
        np.save(folder / "result.npy", y)
    except Exception as error:
        declined = "NOT_IMPLEMENTED" in str(error) or "mode only support" in str(error)
        (folder / ("unsupported.txt" if declined else "error.txt")).write_text(str(error), "utf-8")
