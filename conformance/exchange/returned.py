"""The outputs that came back from an export, as a backend."""

from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from conformance.backends.base import Backend, BackendFailure, require
from conformance.backends.registry import require_onnx
from conformance.cases.inputs import numpy_type
from conformance.cases.model import Case, input_of, output_gradient_of
from conformance.errors import InputError
from conformance.exchange.export import FORMAT, MANIFEST, PROBE_SUFFIX
from conformance.verdicts.choices import choice_probe
from reference.names import Array


class Entry(BaseModel):
    case: str
    group: str
    folder: Annotated[str, Field(pattern=r"^(\w[\w=.-]*)?$")]
    unsupported: str | None = None


class _Manifest(BaseModel):
    format: Annotated[int, Field(le=FORMAT)]
    cases: Annotated[list[Entry], Field(min_length=1)]


def read_manifest(folder: Path) -> list[Entry]:
    try:
        return _Manifest.model_validate_json((folder / MANIFEST).read_bytes()).cases
    except OSError as error:
        raise InputError(f"{folder} is not a finished export: {MANIFEST}: {error.strerror}") from None
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"{folder / MANIFEST} cannot be read: {'.'.join(map(str, first['loc']))}: {first['msg']}"
        ) from None


def _load(path: Path) -> Array:
    if path.suffix == ".npy":
        # Mapped, so that a header which promises more than the file holds is refused before any allocation.
        return np.array(np.lib.format.open_memmap(path, mode="r"))
    from onnx import TensorProto, numpy_helper

    tensor = TensorProto.FromString(path.read_bytes())
    if tensor.data_location != TensorProto.DEFAULT:
        raise ValueError("its data lies in another file")
    return np.asarray(numpy_helper.to_array(tensor))


class Returned(Backend):
    def __init__(self, name: str, folder: Path, entries: list[Entry]) -> None:
        self.name, self._folder = name, folder
        self._entries = {entry.case: entry for entry in entries}

    def forward(self, case: Case, x: Array) -> Array:
        if case.direction == "backward":
            require(not case.invalid and x.tobytes() == choice_probe(case).tobytes(), "this call was not exported")
            return self._result(case, PROBE_SUFFIX)
        require(x.tobytes() == input_of(case).tobytes(), "this call was not exported")
        return self._result(case)

    def backward(self, case: Case, x: Array, dy: Array) -> Array:
        require(dy.tobytes() == output_gradient_of(case).tobytes(), "this call was not exported")
        return self._result(case)

    def _result(self, case: Case, suffix: str = "") -> Array:
        entry = self._entries.get(case.id)
        if entry is None or entry.unsupported:
            raise NotImplementedError(entry.unsupported if entry else "this call was not exported")
        folder = self._folder / (entry.folder + suffix)
        for name, refusal in (("unsupported.txt", NotImplementedError), ("error.txt", RuntimeError)):
            if (folder / name).is_file():
                raise refusal((folder / name).read_text("utf-8-sig", "replace").strip())
        path = next((path for path in (folder / "result.npy", folder / "result.pb") if path.is_file()), None)
        if path is None:
            raise BackendFailure(
                "error", f"the {'probe' if suffix else 'output'} is missing: no result.npy or result.pb"
            )
        if path.suffix == ".pb":
            require_onnx()
        try:
            array = _load(path)
        except Exception as error:  # each reader has exceptions of its own
            raise BackendFailure("error", f"{path.name} is truncated or damaged: {error}") from None
        array = array.astype(array.dtype.newbyteorder("=")) if array.dtype.byteorder in "<>" else array
        bits = case.dtype == "bfloat16" and array.dtype.str[1:] in ("u2", "V2")
        return array.view(numpy_type("bfloat16")) if bits else array
