"""What `judge` makes of an export whose answers are in doubt."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from tests.conftest import rows_of
from tests.in_process import quick_cli as quick_cli
from tests.kernels.honest import Kernel

ILLEGAL = "{shape: 1x1x4x4, mode: linear, invalid: true, matrix: {size: [0, -1, -2, -3, -4]}}"


def answer(export):
    """Runs every folder on a correct kernel, which refuses illegal calls."""
    for folder in sorted(path.parent for path in Path(export).glob("*/case.json")):
        case = SimpleNamespace(
            input_scale=None, edges="repeat", blur=False, **json.loads((folder / "case.json").read_text())
        )
        arrays = [np.load(folder / name) for name in ("x.npy", "dy.npy") if (folder / name).exists()]
        if case.invalid:
            (folder / "error.txt").write_text("the size must be positive")
        else:
            np.save(folder / "result.npy", getattr(Kernel(), case.direction)(case, *arrays))


def replace_answer(folder, name, text):
    for old in (*folder.glob("result.*"), *folder.glob("*.txt")):
        old.unlink()
    (folder / name).write_text(text)


def outcomes(run):
    return [(row["status"], row.get("message", "")) for row in rows_of(run)]


def test_two_answers_are_an_error(quick_cli, widths):
    quick_cli("export", widths(4), "--out", "board")
    answer("board")
    first, second, third, _ = sorted(Path("board").glob("0*"))
    (first / "unsupported.txt").write_text("left over")
    (second / "error.txt").touch()
    shutil.copy(third / "result.npy", third / "result.pb")
    quick_cli("judge", "board", "--out", "run", status=1)
    found = [(status, "two answers" in message) for status, message in outcomes("run")]
    assert found == [("error", True)] * 3 + [("pass", False)]


def test_an_answer_to_another_input_is_not_judged(quick_cli, widths):
    quick_cli("export", widths(2), "--out", "board")
    changed, gone = sorted(Path("board").glob("*/x.npy"))
    np.save(changed, np.load(changed) / 2)
    answer("board")
    gone.unlink()
    quick_cli("judge", "board", "--out", "run", status=1)
    (status, message), other = outcomes("run")
    assert (status, "x.npy is not the input that was exported" in message, other[0]) == ("error", True, "pass")


def test_a_probe_needs_one_answer_too(quick_cli, write):
    fixed = "shape: 1x1x14, size: 2, mode: nearest, coordinates: asymmetric, rounding: floor, direction: backward"
    quick_cli("export", write("m.yaml", f"{{{fixed}, matrix: {{seed: [0, 1, 2, 3]}}}}"), "--out", "board")
    answer("board")
    doubled, missing, refused, _ = sorted(Path("board").glob("*-probe"))
    (doubled / "unsupported.txt").write_text("left over")
    shutil.rmtree(missing)
    replace_answer(refused, "error.txt", "out of memory")
    quick_cli("judge", "board", "--out", "run", status=1)
    assert [status for status, _ in outcomes("run")] == ["error", "error", "error", "pass"]
    assert all("probe" in message for _, message in outcomes("run")[:3])


def test_an_exported_refusal_needs_its_control_and_its_message(quick_cli, write):
    quick_cli("export", write("m.yaml", ILLEGAL), "--out", "board")
    answer("board")
    failing, declined, missing, silent, _ = sorted(Path("board").glob("*-control"))
    replace_answer(failing, "error.txt", "device not found")
    replace_answer(declined, "unsupported.txt", "no linear")
    (missing / "result.npy").unlink()
    replace_answer(Path(str(silent).removesuffix("-control")), "error.txt", "")
    assert "Not checked" not in quick_cli("judge", "board", "--out", "run", status=1).stdout
    assert [status for status, _ in outcomes("run")] == ["error", "unsupported", "error", "error", "pass"]


def test_an_export_of_nothing_but_errors_has_no_pass(quick_cli, write):
    quick_cli("export", write("m.yaml", ILLEGAL), "--out", "board")
    for folder in Path("board").glob("0*"):
        replace_answer(folder, "error.txt", "device not found")
    quick_cli("judge", "board", "--out", "run", status=1)
    assert {status for status, _ in outcomes("run")} == {"error"}


def test_a_folder_named_after_a_framework_is_not_that_framework(quick_cli, write):
    """The board copies its input where a scale leaves the extents alone, as ONNX Runtime is known to do."""
    quick_cli("export", write("m.yaml", "{shape: 1x1x4x4, scale: 1.2, mode: linear}"), "--out", "onnxruntime")
    (folder,) = Path("onnxruntime").glob("0*")
    shutil.copy(folder / "x.npy", folder / "result.npy")
    quick_cli("judge", "onnxruntime", "--out", "unnamed", status=1)
    quick_cli("judge", "onnxruntime", "--name", "onnxruntime", "--out", "named")
    assert [bool(row["known"]) for row in rows_of("unnamed") + rows_of("named")] == [False, True]


@pytest.mark.parametrize(("key", "message"), [("case", "lists the case"), ("folder", "lists the folder")])
def test_a_manifest_lists_nothing_twice(quick_cli, widths, key, message):
    quick_cli("export", widths(2), "--out", "board")
    answer("board")
    manifest = json.loads(Path("board/manifest.json").read_text())
    manifest["cases"][1][key] = manifest["cases"][0][key]
    Path("board/manifest.json").write_text(json.dumps(manifest))
    assert message in quick_cli("judge", "board", "--out", "run", status=2).stderr


def test_a_folder_outside_the_manifest_is_named(quick_cli, widths):
    quick_cli("export", widths(1), "--out", "board")
    answer("board")
    shutil.copytree(next(Path("board").glob("0*")), "board/second-try")
    assert "second-try" in quick_cli("judge", "board", "--out", "run").stderr


def test_a_required_case_may_not_be_unsupported(quick_cli, widths):
    quick_cli("export", widths(2), "--out", "board")
    answer("board")
    replace_answer(min(Path("board").glob("0*")), "unsupported.txt", "too narrow")
    quick_cli("judge", "board", "--require", "out_w=2", "--out", "met")
    assert (
        "required cases" in quick_cli("judge", "board", "--require", "mode=linear", "--out", "unmet", status=1).stdout
    )
