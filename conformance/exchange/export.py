"""Cases written as folders, for a board or a compiler that cannot be called."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from conformance.backends.frameworks.onnxruntime import MODEL_IMPORTS, model_recipe
from conformance.backends.registry import require_onnx
from conformance.cases.inputs import to_type
from conformance.cases.mending import nearest_legal
from conformance.cases.model import Case, axes_of, input_of, output_gradient_of
from conformance.errors import InputError
from conformance.exchange.manifest import CONTROL_SUFFIX, PROBE_SUFFIX, Entry, write_manifest
from conformance.verdicts.choices import choice_probe
from reference import reshape, resize
from reference.names import Array, arithmetic
from reference.ties import tie_options

_ID_IN_FOLDER_NAME = 200  # characters, which leaves room for a suffix
_FIELDS = {
    "resize": (
        *("layout", "mode", "size", "scale", "coordinates", "rounding"),
        *("cubic_a", "exclude_outside", "antialias", "roi", "extrapolation"),
    ),
    "reshape": ("target", "allow_zero"),
}


def _save(path: Path, array: Array) -> None:
    np.save(path, array.view(np.uint16) if array.dtype.name == "bfloat16" else array, allow_pickle=False)


def _write_call(folder: Path, case: Case, direction: str, **arrays: Array) -> None:
    folder.mkdir()
    names = ("id", "op", "shape", "dtype", "invalid", *_FIELDS[case.op])
    fields = {"direction": direction, **{name: getattr(case, name) for name in names}}
    (folder / "case.json").write_text(json.dumps(fields) + "\n", "utf-8")
    for name, array in arrays.items():
        _save(folder / f"{name}.npy", array)


def _write_own_call(folder: Path, case: Case) -> None:
    if case.direction == "forward":
        _write_call(folder, case, "forward", x=input_of(case))
    else:
        _write_call(folder, case, "backward", x=input_of(case), dy=output_gradient_of(case))


def _has_tie(case: Case) -> bool:
    roundoff = arithmetic(case.dtype).roundoff
    return case.op == "resize" and any(len(tie_options(axis, roundoff)) > 1 for axis in axes_of(case))


def _write_npy(folder: Path, case: Case) -> None:
    _write_own_call(folder, case)
    if case.invalid:
        # A refusal counts only from a kernel that runs this call.
        _write_own_call(folder.with_name(folder.name + CONTROL_SUFFIX), nearest_legal(case))
    elif case.direction == "backward" and _has_tie(case):
        # At a tie the gradient must follow the kernel's own forward, which this call shows.
        _write_call(folder.with_name(folder.name + PROBE_SUFFIX), case, "forward", x=choice_probe(case))


def _expected(case: Case, x: Array) -> Array:
    if case.op == "reshape":
        return reshape(x, case.target, allow_zero=case.allow_zero)
    options = {"roi": case.exact_roi, "extrapolation": case.extrapolation, **case.method._asdict()}
    return to_type(resize(x, size=case.size, scale=case.exact_scale, layout=case.layout, **options), case.dtype)


def _write_onnx(folder: Path, case: Case) -> None:
    if case.direction == "backward" or case.invalid:
        raise NotImplementedError("an ONNX test is a legal forward call")
    names: dict[str, Any] = {"np": np, "x": input_of(case)}
    exec(f"{MODEL_IMPORTS}\n{model_recipe(case).source()}", names)
    model, y = names["model"], _expected(case, names["x"])
    model.graph.output[0].CopyFrom(names["helper"].make_tensor_value_info("y", names["kind"], y.shape))
    data = folder / "test_data_set_0"
    data.mkdir(parents=True)
    (folder / "model.onnx").write_bytes(model.SerializeToString())
    for file, name, array in (("input_0.pb", "x", names["x"]), ("output_0.pb", "y", y)):
        (data / file).write_bytes(names["numpy_helper"].from_array(array, name).SerializeToString())


def export(cases: Iterable[tuple[Case, str]], out: Path, form: str) -> tuple[int, int]:
    """Returns how many cases were written, and how many the form cannot express."""
    if form == "onnx":
        require_onnx()
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is not an empty folder")
    selected = list(cases)
    out.mkdir(parents=True, exist_ok=True)
    prefix, write = ("test_", _write_onnx) if form == "onnx" else ("", _write_npy)
    entries = []
    for index, (case, group) in enumerate(selected):
        folder = f"{prefix}{index:06d}-{case.id[:_ID_IN_FOLDER_NAME]}"
        try:
            write(out / folder, case)
        except NotImplementedError as refusal:
            entries.append(Entry(case=case.id, group=group, folder="", unsupported=str(refusal)))
        else:
            control = nearest_legal(case).id if case.invalid else None
            entries.append(Entry(case=case.id, group=group, folder=folder, control=control))
    write_manifest(out, entries)
    written = sum(entry.unsupported is None for entry in entries)
    return written, len(entries) - written
