"""`-b BACKEND@ENVIRONMENT`: the calls run under another interpreter, and the judging stays here."""

import ast
import json
import subprocess
import sys
import sysconfig
import venv
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from conformance import Case, check, load_backend
from conformance.backends.frameworks.printing import standalone_text
from conformance.backends.frameworks.recipe import Step
from conformance.backends.frameworks.registry import ADAPTERS
from conformance.backends.registry import find_backend
from conformance.cases.inputs import numpy_type
from conformance.errors import InputError
from conformance.explain.scripts.writing import write_script
from conformance.hosts.far import wire
from conformance.verdicts.judge import judge
from tests.conftest import ROOT, needs_backend, needs_environment, rows_of, suite

NEAREST = """
import os, signal, time
import numpy as np
print("a kernel may print")

def forward(case, x):
    if (case.mode, case.coordinates, case.rounding, case.layout) != ("nearest", "asymmetric", "floor", "NCHW"):
        raise NotImplementedError("nearest only")
    %s
    for axis, m in enumerate(case.size, 2):
        x = x.take(np.arange(m) * x.shape[axis] // m, axis)
    return x
"""
FLOOR = {"shape": "1x2x4x4", "mode": "nearest", "coordinates": "asymmetric", "rounding": "floor"}
WIDTHS = json.dumps({**FLOOR, "matrix": {"size": [[4, width] for width in range(1, 9)]}})
OLD_OPENCV = """
__version__ = "3.0"
INTER_LINEAR = 1
def resize(image, **_): image.nothing
def __getattr__(name): raise AttributeError(f"module 'cv2' has no attribute {name!r}")
"""
MISBEHAVING = """
    width = case.size[1]
    if width == 2: os.kill(os.getpid(), signal.SIGSEGV)
    if width == 3: time.sleep(60)
    if width == 4: x[...] = 0
    if width == 5: raise ValueError("too wide")
    if width == 6: return np.array([None])
    if width == 7 and os.fork(): os._exit(3)
    if width == 7: time.sleep(60)
"""


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    """A virtual environment that holds NumPy, and neither this project nor its other dependencies."""
    folder = tmp_path_factory.mktemp("sdk @ 1")
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder), "platbase": str(folder)}))
    for installed in Path(np.__file__).parents[1].glob("numpy*"):
        (packages / installed.name).symlink_to(installed)
    return folder


def outcomes(rows):
    return {row["case"]: {key: value for key, value in row.items() if key != "backend"} for row in rows}


@pytest.mark.parametrize("environment", ["bare", "PYTHON37"])
def test_a_crash_or_a_hang_there_costs_one_case(environment, bare, cli, write, tmp_path):
    where = bare if environment == "bare" else needs_environment(environment)
    write("kernel.py", NEAREST % MISBEHAVING.strip())
    cli("run", write("m.yaml", WIDTHS), "-b", f"kernel.py@{where}", "--timeout", 2, "--out", "run", status=1)
    rows = sorted(rows_of(tmp_path / "run"), key=lambda row: row["case"])
    assert [(row["status"], row["kind"]) for row in rows] == [
        ("pass", None),
        ("crash", None),
        ("timeout", None),
        ("fail", "input changed"),
        ("error", None),
        ("fail", "type"),
        ("crash", None),
        ("pass", None),
    ]
    assert "SIGSEGV" in rows[1]["message"]
    assert rows[4]["message"] == "ValueError: too wide"
    about = json.loads((tmp_path / "run/run.json").read_text())["backends"][f"kernel@{where}"]
    assert about["interpreter"].startswith("Python 3.7." if environment == "PYTHON37" else "Python 3.1")


def test_a_kernel_there_sees_the_same_case_and_has_the_same_version(bare, write, tmp_path):
    names = ["id", "size", "scale", "scale_tensor", "roi", "target", "align_mode", "cubic_a", "invalid"]
    write("helper.py", "")
    body = f"raise NotImplementedError(repr([getattr(case, name) for name in {names}]))"
    path = tmp_path / write("kernel.py", f"import helper\ndef forward(case, x):\n    {body}")
    cases = [
        Case(shape="1x1x3x5", mode="linear", scale_tensor="5/3"),
        Case(shape="1x1x3x5", mode="linear", scale="nan", invalid=True),
        Case(op="reshape", shape="scalar", target=[1]),
    ]
    with load_backend(path) as here, load_backend(f"{path}@{bare}") as there:
        assert there.version == here.version
        assert outcomes(check(case, there) for case in cases) == outcomes(check(case, here) for case in cases)


def test_bfloat16_is_unsupported_where_ml_dtypes_is_missing(bare, write, tmp_path):
    with load_backend(f"{tmp_path / write('kernel.py', NEAREST % 'pass')}@{bare}") as there:
        lacking, plain = (check(Case(**FLOOR, size=8, dtype=dtype), there) for dtype in ("bfloat16", "float32"))
    assert (lacking["status"], plain["status"]) == ("unsupported", "pass")
    assert "ml_dtypes" in lacking["message"]


def test_a_wrapper_may_print_a_banner(bare, write, tmp_path):
    wrapper = tmp_path / write("python", f'#!/bin/sh\nprintf "SDK 4.2"\nexec "{bare}/bin/python" "$@"\n')
    wrapper.chmod(0o755)
    assert check(Case(**FLOOR, size=8), f"{tmp_path / write('k.py', NEAREST % 'pass')}@{wrapper}")["status"] == "pass"


@pytest.mark.parametrize(
    ("backend", "reason"),
    [
        ("kernel.py@", "give the path of a virtual environment"),
        ("kernel.py@nowhere", "neither the folder of a virtual environment nor an interpreter"),
        ("kernel.py@.", "has no bin/python"),
        ("kernel.py@empty", "it needs NumPy"),
        ("npu@BARE", "runs in no other environment"),
        ("torch@BARE", "has no module named 'torch'"),
        ("troch@BARE", "neither built in nor a plug-in"),
    ],
)
def test_a_backend_that_is_not_there_is_bad_input(backend, reason, bare, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("kernel.py", NEAREST % "pass")
    venv.create("empty", symlinks=True)
    with pytest.raises(InputError, match=reason):
        load_backend(backend.replace("BARE", str(bare)))


def test_an_at_sign_in_a_path_or_a_command_names_no_environment(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert find_backend(write("kernel@2.py", "")).environment == ""
    assert find_backend("exec:sh me@board").environment == ""
    assert find_backend(f"kernel@2.py@{sys.executable}").target == "kernel@2.py"


def test_a_framework_there_gives_the_rows_that_it_gives_here():
    needs_backend("onnxruntime")
    cases = [*suite("smoke")[::37], *suite("invalid")[::5]]
    with load_backend("onnxruntime") as here, load_backend(f"onnxruntime@{sys.executable}") as there:
        rows = outcomes(check(case, there) for case in cases)
        assert rows == outcomes(check(case, here) for case in cases)
    assert {row["status"] for row in rows.values()} >= {"pass", "unsupported"}


@pytest.mark.slow
def test_two_versions_of_onnx_runtime_are_two_columns_and_each_others_reference(cli, tmp_path):
    needs_backend("onnxruntime")
    old = f"onnxruntime@{needs_environment('OLD_ONNXRUNTIME')}"
    cases = ["-k", "group=conventions mode=nearest,linear antialias=false layout=NCHW direction=forward"]
    cli("run", *cases, "-b", "onnxruntime", "-b", old, "--out", "both")
    report = json.loads(cli("report", "both", "--format", "json").stdout)
    current, older = report["backends"]
    assert older["version"].startswith("1.17.")
    assert not current["version"].startswith("1.17.")
    assert min(current["tight"], older["tight"]) > 50
    assert "NumPy 1." in json.loads((tmp_path / "both/run.json").read_text())["backends"][old]["interpreter"]

    for name, ours, theirs in (("old", old, "onnxruntime"), ("new", "onnxruntime", old)):
        cli("run", *cases, "-b", ours, "--against", theirs, "--out", name)
        assert {row["status"] for row in rows_of(tmp_path / name)} == {"pass"}


def test_a_script_takes_no_missing_module_for_a_refusal(cli):
    needs_backend("onnxruntime")
    old = needs_environment("OLD_ONNXRUNTIME")  # which has no onnx
    case = "resize-cubic-1x2x4x4-scale=0.1x0.1-half_pixel-float32-NCHW-forward-invalid"
    assert "accepted" in cli("repro", case, "-b", f"onnxruntime@{old}", "--script", "bug.py", status=1).stdout
    done = subprocess.run([Path(old, "bin/python"), "bug.py"], capture_output=True, text=True)
    assert (done.returncode, "No module named 'onnx'" in done.stderr) == (1, True)


def test_a_script_for_an_illegal_call_runs_its_control(tmp_path):
    needs_backend("opencv")
    case = Case(**FLOOR, size=[0, 0], invalid=True)
    script = tmp_path / "scripts/bug.py"
    script.parent.mkdir()
    script.write_text(write_script(judge(case, load_backend("opencv")), find_backend("opencv"), "", ""))
    assert subprocess.run([sys.executable, script], capture_output=True).returncode == 0
    (script.parent / "cv2.py").write_text("__version__ = '3.0'\nINTER_NEAREST = 0\ndef resize(*_, **__): 1 / 0")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert (done.returncode, "refused:" in done.stdout) == (1, True)


def test_a_kernel_may_change_the_working_folder(bare, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("kernel.py", "import os\nos.chdir('/')\n" + NEAREST % "pass")
    assert check(Case(**FLOOR, size=8), f"kernel.py@{bare}")["status"] == "pass"


def test_a_version_that_lacks_the_call_is_not_accused(bare, tmp_path, monkeypatch):
    (tmp_path / "cv2.py").write_text(OLD_OPENCV)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with load_backend(f"opencv@{bare}") as there:
        lacking, broken = (check(Case(shape="1x1x2x2", size=3, mode=mode), there) for mode in ("cubic", "linear"))
    assert (lacking["status"], broken["status"]) == ("unsupported", "error")
    assert "INTER_CUBIC" in lacking["message"]


def every_adapter_function():
    functions = set()
    devices = [
        (adapter, device) for adapter in ADAPTERS.values() for device in ("", *adapter.variants, *adapter.setups)
    ]
    for framework in (adapter(device) for adapter, device in dict.fromkeys(devices)):
        functions.add(framework.start().function)
        for case in suite("smoke"):
            try:
                recipe = framework.recipe(case, case.backward)
            except NotImplementedError:
                continue
            functions.update(step.function for step in recipe if isinstance(step, Step))
    return functions


def test_all_that_is_sent_there_is_python_3_7():
    texts = [standalone_text(function) for function in every_adapter_function()]
    assert len(texts) > 40
    for text in (*texts, *(path.read_text() for path in (ROOT / "conformance/hosts/far").glob("*.py"))):
        ast.parse(text, feature_version=(3, 7))
    define = (
        "import json, sys\nfor text in json.load(sys.stdin): exec('from __future__ import annotations\\n' + text, {})"
    )
    python = Path(needs_environment("PYTHON37"), "bin/python")
    done = subprocess.run([python, "-c", define], input=json.dumps(texts), text=True, capture_output=True)
    assert done.returncode == 0, done.stderr


def test_plain_data_and_arrays_cross_unchanged():
    arrays = [np.zeros((2, 0)), np.array(3, np.int8), np.arange(6, dtype=">f4").reshape(2, 3).T]
    arrays.append(np.array([1.5, -0.0]).astype(numpy_type("bfloat16")))
    plain = {"tuple": (1, [2.5, None], "×"), "dict": {"array": True}, "numbers": [Fraction(5, 3), np.inf], "b": b"\n"}
    line, _, rest = wire.pack([plain, arrays]).partition(b"\n")
    stream = iter(rest)
    plain_back, arrays_back = wire.unpack(line, lambda count: bytes(next(stream) for _ in range(count)))
    assert plain_back == plain
    assert [(a.dtype, a.shape, a.tobytes()) for a in arrays_back] == [(a.dtype, a.shape, a.tobytes()) for a in arrays]


def test_a_broken_part_of_a_framework_is_an_error(bare, tmp_path, monkeypatch):
    lazy = "__version__ = '9'\ndef __getattr__(name):\n    raise ImportError('native.so: file too short')"
    (tmp_path / "cv2.py").write_text(lazy)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    row = check(Case(shape="1x1x2x2", size=3, mode="linear"), f"opencv@{bare}")
    assert (row["status"], row["message"]) == ("error", "ImportError: native.so: file too short")


def test_an_old_opencvs_refusal_of_a_type_is_told_from_a_bad_argument():
    needs_backend("opencv")
    import cv2

    opencv, case = ADAPTERS["opencv"](), Case(**FLOOR, size=8)
    assert opencv.refusal_in(RuntimeError("TypeError: Expected Ptr<cv::UMat> for argument 'src'"), case)
    with pytest.raises(cv2.error, match="Expected Ptr") as bad_argument:
        cv2.resize([1], (3, 3))
    assert opencv.refusal_in(bad_argument.value, case) is None


def test_a_slash_after_the_environment_names_the_same_column(bare):
    assert find_backend(f"opencv@{bare}/") == find_backend(f"opencv@{bare}")
