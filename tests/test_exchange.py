"""Export, judge and audit."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from conformance import Case
from tests.conftest import FIRST_OPERATORS, ROOT, needs, needs_backend, rows_of
from tests.kernels.honest import Kernel
from tests.model_files import read_nodes


def verdicts(folder):
    return {row["case"]: (row["status"], row["grade"], row["known"]) for row in rows_of(folder)}


@pytest.mark.slow
def test_an_export_run_by_plain_onnx_runtime_gives_the_direct_verdicts(cli):
    needs_backend("onnxruntime")
    chosen = ("-k", "group=conventions,types,ties,size-ties,deceptive-scales,crops,reshape view=none")
    cli("export", *chosen, "--features", "int16", "--format", "onnx", "--out", "export")
    subprocess.run(
        [sys.executable, ROOT / "examples" / "run_onnx_export.py", "export"], check=True, capture_output=True
    )
    cli("judge", "export", "--name", "onnxruntime", "--out", "judged")
    cli("run", *chosen, "-b", "onnxruntime", "--out", "direct")
    assert verdicts("judged") == verdicts("direct")
    outcomes = {grade or status for status, grade, _ in verdicts("judged").values()}
    assert outcomes >= {"tight", "tie", "loose", "fail", "error"}


def run_on_a_board(export):
    for folder in sorted(path.parent for path in Path(export).glob("*/case.json")):
        case = SimpleNamespace(
            input_scale=None, edges="repeat", blur=False, **json.loads((folder / "case.json").read_text())
        )
        arrays = [np.load(folder / name) for name in ("x.npy", "dy.npy") if (folder / name).exists()]
        np.save(folder / "result.npy", getattr(Kernel(), case.direction)(case, *arrays))


def test_gradients_at_ties_come_back_through_their_probes(cli, kernel):
    chosen = ("-k", "group=ties,size-ties dtype=float32")
    cli("export", *chosen, "--out", "board")
    run_on_a_board("board")
    cli("judge", "board", "--out", "judged")
    cli("run", *chosen, "-b", kernel(), "--out", "direct")
    assert verdicts("judged") == verdicts("direct")
    assert any(row["grade"] == "tie" and Case.parse(row["case"]).backward for row in rows_of("judged"))
    assert "not an empty folder" in cli("export", "--out", "board", status=2).stderr


def test_outputs_that_are_named_for_a_device_get_its_shipped_entries(cli):
    cli("export", "resize-nearest-1x1x1x48-size=1x47-asymmetric-floor-float16-NCHW-forward-data=ramp", "--out", "phone")
    (source,) = Path("phone").glob("*/x.npy")
    coordinates = np.arange(47, dtype=np.float16) * np.float16(48 / 47)
    np.save(source.with_name("result.npy"), np.load(source)[..., np.minimum(coordinates.astype(int), 47)])
    cli("judge", "phone", "--out", "unnamed", status=1)
    for number, name in enumerate(("ncnn:vulkan16", "ncnn:Vulkan16", "ncnn:vulkan16@phone")):
        cli("judge", "phone", "--name", name, "--out", f"named{number}")
        assert [row["known"] for row in rows_of(f"named{number}")] == ["ncnn-float16-coordinates"]
    cli("judge", "phone", "--name", "ncnn:vulkan", "--out", "misnamed", status=1)


class Trap:
    """Makes a folder when it is unpickled."""

    def __reduce__(self):
        return os.mkdir, ("unpickled",)


def test_missing_truncated_and_pickled_outputs_never_pass(cli, widths):
    cli("export", widths(5), "--out", "board")
    run_on_a_board("board")
    missing, truncated, pickled, wrong, _ = sorted(Path("board").glob("*/result.npy"))
    missing.unlink()
    truncated.write_bytes(truncated.read_bytes()[:-4])
    np.save(pickled, np.array([Trap()]), allow_pickle=True)
    np.save(wrong, np.load(wrong) * 2)
    cli("judge", "board", "--out", "run", status=1)
    assert [row["status"] for row in rows_of("run")] == ["error", "error", "error", "fail", "pass"]
    assert not Path("unpickled").exists()
    assert "constant factor" in cli("repro", rows_of("run")[3]["case"], "-b", "board", status=1).stdout

    cli("export", "invalid", "-k", FIRST_OPERATORS, "--out", "illegal")
    cli("judge", "illegal", "--out", "nothing", status=1)
    assert {row["status"] for row in rows_of("nothing")} == {"error"}


EXPORT_FROM_TORCH = """
import torch
class Model(torch.nn.Module):
    def forward(self, x):
        y = torch.nn.functional.interpolate(torch.nn.functional.relu(x), size=(2, 2), mode="nearest")
        return y.reshape(y.shape[0], -1)
torch.onnx.export(Model(), torch.zeros(1, 3, 14, 14), "model.onnx", input_names=["image"],
                  dynamic_axes={"image": {0: "batch"}}, dynamo=False)
"""


def test_the_audit_of_a_torch_model(cli):
    needs_backend("torch")
    needs_backend("onnxruntime")
    subprocess.run([sys.executable, "-c", EXPORT_FROM_TORCH], check=True, capture_output=True)
    assert "input 'image', which is [batch, 3, 14, 14]" in cli("audit", "model.onnx", status=1).stdout
    text = cli("audit", "model.onnx", "--shape", "batch=2", status=1).stdout
    assert "onnxruntime will pick other pixels than torch" in text
    assert "along W output 1 reads input 6, not 7" in text
    assert "Reshape: 1 passes on onnxruntime, torch" in text
    cli("audit", "model.onnx", "--shape", "image=1x3x8x8")
    assert "did you mean 'image'" in cli("audit", "model.onnx", "--shape", "imag=1x3x8x8", status=2).stderr


@pytest.mark.parametrize(
    ("opset", "node", "expected"),
    [
        (7, 'Upsample<scales = [1.0, 1.0, 2.0, 2.0], mode = "linear">(x)', "linear-1x3x10x10-scale=2x2-asymmetric"),
        (9, "Upsample(x, twice)", "nearest-1x3x10x10-scale=2x2-asymmetric-floor"),
        (10, 'Resize<mode = "linear">(x, last)', "linear-1x10x3x10-scale=2x0.7-asymmetric-float32-NHWC"),
        (13, 'Resize<mode = "cubic">(x, "", twice)', "cubic-1x3x10x10-scale=2x2-half_pixel"),
        (18, 'Resize<axes = [3, 2], mode = "linear", antialias = 1>(x, "", "", pair)', "size=4x6-half_pixel-antialias"),
        (13, 'Resize(x, "", x)', "depend on data"),
    ],
)
def test_nodes_are_read_by_their_opset(opset, node, expected, tmp_path):
    needs(module="onnx")
    import onnx.parser

    constants = "<float[4] twice = {1, 1, 2, 2}, float[4] last = {1, 2, 0.7, 1}, int64[2] pair = {6, 4}>"
    text = f'<ir_version: 8, opset_import: ["" : {opset}]>'
    text += f"g (float[1,3,10,10] x) => (float[] y) {constants} {{ y = {node} }}"
    onnx.save(onnx.parser.parse_model(text), tmp_path / "m.onnx")
    (found,) = read_nodes(tmp_path / "m.onnx")
    assert expected in (found.case.id if found.case else found.problem)


def test_a_file_that_is_no_model(cli, write):
    needs(module="onnx")
    assert "not an ONNX model" in cli("audit", write("m.onnx", "hello"), status=2).stderr
