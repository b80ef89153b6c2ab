"""Cases written as folders, for a board or a compiler that cannot be called."""

import json
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np

from conformance.backends.frameworks.onnxruntime import OnnxRuntime
from conformance.backends.frameworks.running import build_model
from conformance.cases.fields import Fields
from conformance.cases.mending import nearest_legal
from conformance.cases.model import Case, inputs_of
from conformance.errors import InputError
from conformance.extras import require_onnx
from conformance.hosts.answers import require
from conformance.hosts.base import Call
from conformance.hosts.manifest import FOLDER_SUFFIXES, Entry, write_manifest
from conformance.verdicts.refusal import control_of
from reference.names import Array

_ID_IN_FOLDER_NAME = 200  # characters, which leaves room for a suffix


def _save(path: Path, array: Array) -> None:
    if array.dtype.name == "bfloat16":  # which the format lacks, so its bits are saved
        array = array.view(np.uint16)
    np.save(path, np.array(array, order="C", copy=None), allow_pickle=False)


def _write_call(folder: Path, call: Call) -> None:
    folder.mkdir()
    case = call.case
    names = ("id", "op", "shape", "dtype", "invalid", *case.operator.sent_fields(case))
    fields: Fields = {"direction": call.direction}  # a probe's is not that of its case
    fields |= {name: getattr(case, name) for name in names} | call.keys_of_views()
    (folder / "case.json").write_text(json.dumps(fields) + "\n", "utf-8")
    for name, array in call.inputs.items():
        _save(folder / f"{name}.npy", array)


def _write_npy(folder: Path, case: Case) -> None:
    extra = control_of(case) if case.invalid else case.operator.oracle.probe(case)
    own = Call(case, inputs_of(case))
    calls = [own, extra] if extra else [own]
    for call in calls:
        _write_call(folder.with_name(folder.name + FOLDER_SUFFIXES[call.purpose]), call)


def _write_onnx(folder: Path, case: Case) -> None:
    import onnx

    require(not case.backward and not case.invalid, "an ONNX test is a legal forward call")
    require(not case.view, "an ONNX tensor has no strides")
    inputs = inputs_of(case)
    model = onnx.load_model_from_string(build_model(OnnxRuntime().recipe(case, backward=False), inputs))
    y = case.operator.oracle.expected(case)  # which may decline too, so nothing is written before it
    element_type = model.graph.output[0].type.tensor_type.elem_type
    model.graph.output[0].CopyFrom(onnx.helper.make_tensor_value_info("y", element_type, y.shape))

    data = folder / "test_data_set_0"
    data.mkdir(parents=True)
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    for number, (name, array) in enumerate(inputs.items()):
        onnx.save_tensor(onnx.numpy_helper.from_array(array, name), data / f"input_{number}.pb")
    onnx.save_tensor(onnx.numpy_helper.from_array(y, "y"), data / "output_0.pb")


def export(cases: Iterable[tuple[Case, str]], out: Path, form: str, features: Collection[str] = ()) -> list[Entry]:
    """A case that the form cannot express, or that needs a feature beyond these, is listed with the reason."""
    if form == "onnx":
        require_onnx()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not an empty folder")
    selected = list(cases)
    out.mkdir(parents=True, exist_ok=True)
    write = _write_onnx if form == "onnx" else _write_npy
    prefix = "test_" if form == "onnx" else ""  # as ONNX names its backend tests
    entries = []
    for index, (case, group) in enumerate(selected):
        folder = f"{prefix}{index:06d}-{case.id[:_ID_IN_FOLDER_NAME]}"
        missing = sorted(case.operator.features_needed(case).difference(features))
        try:
            require(not case.giant, "a giant case is not exported")
            require(not missing, f"it is exported only with --features {','.join(missing)}")
            write(out / folder, case)
        except NotImplementedError as refusal:
            entries.append(Entry(case=case.id, group=group, folder="", unsupported=str(refusal)))
        else:
            control = nearest_legal(case).id if case.invalid else None
            entries.append(Entry(case=case.id, group=group, folder=folder, control=control))
    write_manifest(out, entries)
    return entries
