"""`repro` says what is true of a failure, or nothing: alone, under `--against`, and for an export."""

import base64
import json
import math
import re
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest

import reference
from conformance import Case, load_backend
from conformance.backends.registry import find_backend
from conformance.cases.model import input_of
from conformance.explain.evidence import evidence_of
from conformance.explain.scripts.checks import value_check
from conformance.explain.scripts.writing import write_script
from conformance.operators.resize.diagnoses.weights import real_weights
from conformance.verdicts.judge import judge
from tests.conftest import needs_backend, rows_of

LINEAR = "resize-linear-1x2x5x7-size=6x9-half_pixel-float32-NCHW-forward"
TIE = "resize-nearest-1x1x1x14-size=1x2-asymmetric-floor-float32-NCHW-forward-data=ramp"
# It shrinks, so that every element is made by two passes and only the mean error fails.
BIASED = "resize-linear-1x1x101x98-size=64x61-half_pixel-uint8-NCHW-forward"
DOUBLED = "return 2 * honest.forward(case, x)"
NO_HALF_PIXEL = "case = type(case).parse(case.id.replace('half_pixel', 'asymmetric'))"
IN_FLOAT = "y = honest.forward(case, x.astype(np.float32))\n"


@pytest.fixture
def repro(cli):
    return lambda *arguments, status=1: json.loads(cli("repro", *arguments, "--json", status=status).stdout)


def script_result():
    return subprocess.run([sys.executable, "bug.py"], capture_output=True, text=True)


def names(record):
    return [change["name"] for change in record["changes"]] if record else None


def standings(result):
    return [(side["standing"], names(side["diagnosis"])) for side in result["diagnosis_data"]["sides"]]


def test_two_frameworks_that_differ_at_a_tie_both_conform(repro):
    needs_backend("onnxruntime")
    needs_backend("torch")
    result = repro(TIE, "-b", "onnxruntime", "--against", "torch", "--script", "bug.py")
    assert result["fault"] == "tie", result["diagnosis"]
    assert standings(result) == [("tie", None), ("conforms", None)]
    assert "import conformance" not in Path("bug.py").read_text()
    assert "AssertionError: the two results differ" in script_result().stderr
    Path("bug.py").write_text(Path("bug.py").read_text().replace("apart(theirs)", "apart(ours)"))
    assert script_result().returncode == 0


@pytest.mark.parametrize(
    ("ours", "theirs", "fault", "expected"),
    [
        (DOUBLED, "pass", "gain", [("departs", ["factor"]), ("conforms", None)]),
        ("pass", DOUBLED, "difference", [("conforms", None), ("departs", ["factor"])]),
        (NO_HALF_PIXEL, DOUBLED, "coordinates", [("departs", ["other-coordinates"]), ("departs", ["factor"])]),
        (
            "pass",
            "return honest.forward(case, x)[..., 1:]",
            "difference",
            [("conforms", None), ("departs", ["wrong-shape"])],
        ),
    ],
    ids=["ours", "theirs", "both", "their size"],
)
def test_a_difference_is_laid_on_the_side_that_departs(repro, kernel, ours, theirs, fault, expected):
    result = repro(LINEAR, "-b", kernel(ours), "--against", kernel(theirs, "other.py"))
    assert result["fault"] == fault, result["diagnosis"]
    assert standings(result) == expected


def test_the_script_of_a_difference_fails_until_the_other_side_is_mended(repro, kernel):
    other = kernel(DOUBLED, "other.py")
    result = repro(LINEAR, "-b", kernel(), "--against", other, "--script", "bug.py", "--shrink")
    assert script_result().returncode == 1
    assert math.prod(Case.parse(result["shrunk"]).shape) <= 12
    kernel("pass", "other.py")
    assert script_result().returncode == 0


def test_the_weights_shown_are_those_of_the_side_that_departs(cli, kernel):
    smeared = kernel("x = 0.9 * x + 0.1 * np.roll(x, 2, axis=-1)", "other.py")
    text = cli("repro", LINEAR, "-b", kernel(), "--against", smeared, status=1).stdout
    assert "Diagnosis: kernel conforms to the reference; other departs from the reference\n" in text
    assert text.count("real weights") == text.count("other's real weights") == 1


def test_in_a_run_the_other_sides_fault_is_not_ours(cli, kernel, widths, write):
    known = write("known.yaml", "- {backend: kernel, select: mode=linear, diagnosis: gain, cause: It doubles.}")
    right, doubling = kernel(), kernel(DOUBLED, "other.py")
    cli("run", widths(2), "-b", right, "--against", doubling, "--known", known, "--out", "run", "-j", 1, status=1)
    for row in rows_of("run"):
        assert (row["known"], row["fault"]) == (None, "difference")
        assert [standing for standing, _ in standings(row)] == ["conforms", "departs"]


def test_a_zero_that_loses_its_sign_is_not_a_reordering(repro, kernel):
    result = repro("reshape-2x3x8-target=0x-1-float32-forward-data=negative_zero", "-b", kernel("x = x + 0"))
    assert result["fault"] == "range", result["diagnosis"]
    assert names(result["diagnosis_data"]) == ["zero-loses-sign"]


def test_a_wrong_doubling_is_not_a_cut_ratio(repro, kernel):
    late = """
        for axis, (n, m) in enumerate(zip(case.shape[2:], case.size), 2):
            x = x.take(np.maximum(np.arange(m) * n - 1, 0) // m, axis)
        return x
    """
    result = repro("resize-nearest-1x1x1x4-size=1x8-asymmetric-floor-float32-NCHW-forward", "-b", kernel(late))
    assert result["fault"] != "narrow-coordinates", result["diagnosis"]
    assert "ceil-minus-one" in names(result["diagnosis_data"])


def test_a_bias_is_diagnosed_and_shrinks_to_a_case_that_still_fails(repro, kernel):
    truncating = kernel(IN_FLOAT + "return np.floor(y).astype(x.dtype)")
    result = repro(BIASED, "-b", truncating, "--shrink")
    assert (result["fault"], names(result["diagnosis_data"])) == ("truncation", ["rounded-down"])
    assert repro(result["shrunk"], "-b", truncating)["diagnosis_data"] == result["diagnosis_data"]


def test_a_frameworks_script_checks_the_bias(real, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = write_script(judge(Case.parse(BIASED), real("onnxruntime")), find_backend("onnxruntime"), "", "biased")
    Path("bug.py").write_text(script)
    assert "AssertionError: the result is biased" in script_result().stderr
    Path("bug.py").write_text(script.replace("\nbias =", "\nresult = result + 0.5\nbias ="))
    assert script_result().returncode == 0


def test_a_script_for_a_bias_in_one_part_takes_two_honest_passes(kernel, tmp_path):
    case = Case.parse("resize-linear-1x4x1001x998-size=64x61-half_pixel-uint8-NCHW-forward")
    body = IN_FLOAT + "y[:, 0] = np.floor(y[:, 0])\nreturn np.rint(y).astype(x.dtype)"
    verdict = judge(case, load_backend(tmp_path / kernel(body)))
    assert "biased" in verdict.row["message"]
    check = value_check(verdict)

    rows = np.rint(reference.resize(input_of(case).astype(float), size=(64, 998), mode="linear"))
    two_passes = np.rint(reference.resize(rows, size=(64, 61), mode="linear"))
    modules = {"np": np, "zlib": zlib, "base64": base64}
    exec(check, {**modules, "result": two_passes})
    with pytest.raises(AssertionError, match="biased"):
        exec(check, {**modules, "result": verdict.trial.seen})


def test_weights_are_shown_only_as_precisely_as_they_were_measured(kernel, tmp_path):
    def weights(body, name):
        backend = load_backend(tmp_path / kernel(body, name))
        verdict = judge(Case.parse(LINEAR.replace("float32", "int8")), backend)
        _heading, *one_per_axis = real_weights(evidence_of(verdict, backend))
        return one_per_axis

    exact = weights(IN_FLOAT + "return (y + 0.5).astype(x.dtype)", "cast.py")
    assert [line.partition(" with ")[0] for line in exact] == ["  H: they agree", "  W: they agree"]
    assert all("within the 0.016" in line for line in exact)
    assert any(re.search(r"seen \{\d: [\d.]{1,4}[,}]", line) for line in weights(NO_HALF_PIXEL, "shifted.py"))


def test_a_plugins_script_runs_from_another_folder(kernel, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = kernel(DOUBLED)
    script = write_script(judge(Case.parse(LINEAR), load_backend(name)), find_backend(name), "", "doubled")
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    Path("bug.py").write_text(script)
    kernel()
    assert script_result().returncode == 0
    (tmp_path / name).unlink()
    moved = script_result()
    assert (moved.returncode, moved.stderr.partition(":")[0]) == (2, "The case was not run")


def test_a_changed_constant_is_diagnosed_from_other_data(repro, kernel):
    case = "resize-linear-1x1x5x7-size=6x9-half_pixel-uint8-NCHW-forward-data=ones"
    result = repro(case, "-b", kernel("return honest.forward(case, x) + x.dtype.type(1)"), "--shrink")
    (change,) = result["diagnosis_data"]["changes"]
    assert (change["name"], change["measured"]) == ("offset", {"offset": 1})
    assert math.prod(Case.parse(result["shrunk"]).shape) <= 4


@pytest.fixture
def export(cli, write):
    """Exports one case to a folder, and returns the path for its result."""

    def folder(name, case):
        cli("export", write("case.yaml", f"{{{case}}}"), "--out", name)
        (entry,) = json.loads(Path(name, "manifest.json").read_text())["cases"]
        return entry["case"], Path(name, entry["folder"], "result.npy")

    return folder


SAME_SIZE = "shape: 1x1x2x2, size: [2, 2], mode: nearest, coordinates: asymmetric, rounding: floor, data: ramp"


def test_a_name_means_the_backend_and_a_path_the_export(repro, export):
    case, result = export("mlu", SAME_SIZE)
    np.save(result, np.zeros((1, 1, 2, 2), np.float32))
    assert repro(case, "-b", "mlu", status=0)["status"] == "pass"
    assert repro(case, "-b", "./mlu")["status"] == "fail"


def test_the_script_of_an_export_fails_until_the_output_is_right(repro, export):
    case, result = export("board", SAME_SIZE)
    np.save(result, np.zeros((1, 1, 2, 2), np.float32))
    repro(case, "-b", "board", "--script", "bug.py")
    done = script_result()
    assert (done.returncode, done.stderr) == (1, "")
    np.save(result, np.arange(4, dtype=np.float32).reshape(1, 1, 2, 2))
    assert script_result().returncode == 0


def test_an_export_called_torch_gets_no_shipped_entries(repro, export):
    fields = "shape: 1x1x1x3, scale: [1, 2.25], mode: nearest, coordinates: asymmetric, rounding: floor, data: ramp"
    case, result = export("torch", fields)
    np.save(result, np.array([[[[0, 0, 1, 1, 2, 2]]]], np.float32))  # as torch gives it
    found = repro(case, "-b", "./torch")
    assert found["known"] is None
    assert "scale-ignored" in names(found["diagnosis_data"])
    assert found["diagnosis_data"]["unconfirmed"]


@pytest.mark.parametrize("command", [("repro", LINEAR), ("identify",)], ids=["repro", "identify"])
def test_the_limit_on_starting_has_an_option(cli, kernel, command):
    done = cli(*command, "-b", kernel(top="time.sleep(99)"), "--start-timeout", 0.5, status=1)
    assert "did not start within 0.5 s" in done.stderr


def test_a_documented_difference_is_shown_with_its_source(cli, kernel, write):
    entry = "name: twice, backend: kernel, select: mode=linear, cause: It doubles."
    known = write("known.yaml", f"- {{{entry}, class: documented, source: 'https://example.org/manual'}}")
    text = cli("repro", LINEAR, "-b", kernel(DOUBLED), "--known", known, status=1).stdout
    assert "Known:   twice (a documented difference): It doubles.\nSource:  https://example.org/manual\n" in text
