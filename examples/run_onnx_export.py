"""Runs the folders of `conformance export --format onnx` with plain ONNX Runtime, ready for `conformance judge`."""

import ctypes
import os
import sys
from pathlib import Path

import numpy as np
import onnx

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when it is imported
import onnxruntime

REFUSALS = ("NOT_IMPLEMENTED", "mode only support", "Cubic mode in 4-D cases")


def as_value(array: np.ndarray) -> onnxruntime.OrtValue:
    if array.dtype.name != "bfloat16":
        return onnxruntime.OrtValue.ortvalue_from_numpy(array)
    return onnxruntime.OrtValue.ortvalue_from_numpy_with_onnx_type(array.view(np.uint16), onnx.TensorProto.BFLOAT16)


def run(session: onnxruntime.InferenceSession, inputs: dict[str, np.ndarray]) -> np.ndarray:
    """NumPy has no bfloat16 of its own, so such arrays travel as their bits, which `judge` accepts."""
    if inputs["x"].dtype.name != "bfloat16":
        return np.asarray(session.run(None, inputs)[0])
    y = session.run_with_ort_values(None, {name: as_value(array) for name, array in inputs.items()})[0]
    bits = ctypes.string_at(y.data_ptr(), y.tensor_size_in_bytes())
    return np.frombuffer(bits, np.uint16).reshape(y.shape())


for folder in sorted(Path(sys.argv[1]).glob("test_*")):
    for name in ("result.npy", "unsupported.txt", "error.txt"):  # a folder may hold only one answer
        (folder / name).unlink(missing_ok=True)
    tensors = [onnx.load_tensor(file) for file in folder.glob("test_data_set_0/input_*.pb")]
    inputs = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in tensors}
    try:
        session = onnxruntime.InferenceSession(folder / "model.onnx", providers=["CPUExecutionProvider"])
        np.save(folder / "result.npy", run(session, inputs))
    except Exception as error:
        declined = any(words in str(error) for words in REFUSALS)
        (folder / ("unsupported.txt" if declined else "error.txt")).write_text(str(error), "utf-8")
