"""The answer that came back in one folder of an export."""

import importlib.util
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from conformance.cases.inputs import numpy_type
from conformance.extras import require_onnx
from conformance.hosts.answers import BackendFailure, Status
from reference.names import Array

RESULTS = ("result.npy", "result.pb")
UNSUPPORTED = "unsupported.txt"
ERROR = "error.txt"
_ONNX_DATA = "test_data_set_0"


def answers_in(folder: Path) -> list[str]:
    return [name for name in (*RESULTS, UNSUPPORTED, ERROR) if (folder / name).is_file()]


def read_answer(folder: Path, dtype: str, what: str = "output") -> Array:
    """Returns or raises as the kernel did. A folder that does not say which is a `BackendFailure`."""
    names = answers_in(folder)
    if not names:
        raise BackendFailure(Status.ERROR, f"the {what} is missing: no result.npy or result.pb")
    if len(names) > 1:
        raise BackendFailure(Status.ERROR, f"the {what} has two answers or more: {' and '.join(names)}; keep one")
    (name,) = names
    if name in RESULTS:
        return _read_array(folder / name, dtype)

    text = (folder / name).read_text("utf-8-sig", "replace").strip()
    if name == UNSUPPORTED:
        raise NotImplementedError(text or "no reason was given")
    if not text:  # `2> error.txt` leaves one behind after a crash too
        raise BackendFailure(Status.ERROR, f"the {what} is missing, and {ERROR} is empty; a refusal needs its message")
    raise RuntimeError(text)


def check_inputs(folder: Path, exported: Mapping[str, Array]) -> None:
    """An answer to other inputs says nothing of the case. Inputs need not come back at all."""
    files = {f"{name}.npy": array for name, array in exported.items()}
    if (folder / _ONNX_DATA).is_dir() and importlib.util.find_spec("onnx"):
        files |= {f"{_ONNX_DATA}/input_{number}.pb": array for number, array in enumerate(exported.values())}
    for name, array in files.items():
        if (folder / name).is_file():
            found = _read_array(folder / name, array.dtype.name)
            if (found.shape, found.dtype, found.tobytes()) != (array.shape, array.dtype, array.tobytes()):
                raise BackendFailure(Status.ERROR, f"{name} is not the input that was exported; export the case again")


def _read_array(path: Path, dtype: str) -> Array:
    if path.suffix == ".pb":
        require_onnx()
    try:
        array = _load(path)
    except Exception as error:  # each reader has exceptions of its own
        raise BackendFailure(Status.ERROR, f"{path.name} is truncated or damaged: {error}") from None
    array = array.astype(array.dtype.newbyteorder("=")) if array.dtype.byteorder in "<>" else array
    bits = dtype == "bfloat16" and array.dtype.str[1:] in ("u2", "V2")
    return array.view(numpy_type("bfloat16")) if bits else array


def _load(path: Path) -> Array:
    if path.suffix == ".npy":
        # Mapped, so that a header which promises more than the file holds is refused before any allocation.
        return np.array(np.lib.format.open_memmap(path, mode="r"))
    from onnx import TensorProto, numpy_helper

    tensor = TensorProto.FromString(path.read_bytes())
    if tensor.data_location != TensorProto.DEFAULT:
        raise ValueError("its data lies in another file")
    return np.asarray(numpy_helper.to_array(tensor))
