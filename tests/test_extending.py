"""The recipes of docs/architecture.md, followed in a copy of the package: new files, and one name in a registry."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import textwrap

import numpy as np
import pytest

from conformance.operators.registry import OPERATOR_NAMES
from tests.conftest import ROOT, needs_backend, rows_of
from tests.page.unpacking import data_in

GENERIC = ("cases", "hosts", "verdicts", "known", "runs", "explain", "exchange", "reports", "cli", "suite")
TAKE = """
import numpy as np
FEATURES = {"take"}
def forward(case, x, indices):
    if case.count < 1:
        raise ValueError("nothing to take")
    return np.take(x, indices, axis=-1, mode=%s)
"""
# Answers the protocol's requests, in which the further input follows x.
TAKE_PROCESS = """
import sys
import numpy as np
read, write = sys.stdin.buffer, sys.stdout.buffer
print("conformance 1 features=take", flush=True)
for line in read:
    words = dict(word.split("=", 1) for word in line.decode().split()[1:])
    shape = [int(extent) for extent in words["shape"].split(",")]
    x = np.frombuffer(read.read(int(words["x_bytes"])), words["dtype"]).reshape(shape)
    indices = np.frombuffer(read.read(int(words["indices_bytes"])), words["indices_dtype"])
    y = np.take(x, indices, axis=-1, mode=words["mode"])
    write.write(f"ok {y.dtype} {','.join(map(str, y.shape))}\\n".encode() + y.tobytes() + b"end\\n")
    write.flush()
"""


def extended(folder, extension, registry, name):
    """Returns the command of a copy that has the extension's files, and its name in the registry."""
    for part in ("conformance", "reference", "cases"):
        shutil.copytree(ROOT / part, folder / "site" / part)
    package = folder / "site/conformance"
    added = ROOT / "tests/extensions" / extension
    assert not any((package / path.relative_to(added)).exists() for path in added.rglob("*.py"))
    shutil.copytree(added, package, dirs_exist_ok=True)
    text, count = re.subn(r"(_NAMES = \([^)]*?),?\s*\)", rf'\1, "{name}")', (package / registry).read_text(), count=1)
    assert count == 1
    (package / registry).write_text(text)

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "conformance", *arguments]
        variables = os.environ | {"PYTHONPATH": str(folder / "site")}
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def script_status(path):
    return subprocess.run([sys.executable, "-I", path], capture_output=True, text=True)


@pytest.fixture(scope="module")
def with_take(tmp_path_factory):
    folder = tmp_path_factory.mktemp("take")
    cli = extended(folder, "operator", "operators/registry.py", "take")
    (folder / "right.py").write_text(TAKE % "case.mode")
    (folder / "wrong.py").write_text(TAKE % '"wrap"')
    (folder / "older.py").write_text("def forward(case, x):\n    return x\n")
    (folder / "process.py").write_text(TAKE_PROCESS)
    cli("generate", "--out", "site/cases")
    return cli, folder


def test_a_new_operator_is_run_and_reported(with_take):
    needs_backend("torch")
    cli, folder = with_take
    backends = ["right.py", "wrong.py", "older.py", "torch", "npu", f"exec:{sys.executable} process.py"]
    backends.append(f"right.py@{sys.executable}")
    cli("run", "-k", "op=take", *(f"-b{backend}" for backend in backends), "--out", "run", status=1)

    statuses = {}
    for row in rows_of(folder / "run"):
        statuses.setdefault(row["backend"], {}).setdefault("clip" in row["case"], set()).add(row["status"])
    passes, unsupported = {False: {"pass"}, True: {"pass"}}, {False: {"unsupported"}, True: {"unsupported"}}
    assert statuses["right"] == statuses[backends[-2]] == statuses[f"right@{sys.executable}"] == passes
    assert statuses["wrong"] == {False: {"pass"}, True: {"fail"}}
    assert statuses["torch"] == {False: {"pass"}, True: {"unsupported"}}
    assert statuses["older"] == statuses["npu"] == unsupported
    assert {row["message"] for row in rows_of(folder / "run") if row["status"] == "unsupported"} == {
        "its call does not take mode",
        "the kernel does not declare the feature take",
        "no take",
    }

    report = json.loads(cli("report", "run", "--format", "json", status=1).stdout)
    (row,) = report["compatibility"]
    assert (row["section"], row["feature"]) == ("Take", "take, forward")
    assert [cell["state"] for cell in row["cells"][:3]] == ["conforms", "fails in part", "unsupported"]
    assert "### Take" in (folder / "run/report.md").read_text()
    assert "take, forward" in data_in(cli("report", "run", "--format", "html", status=1).stdout)


def test_a_new_operator_is_reproduced_and_shrunk(with_take):
    cli, _ = with_take
    case = "take-clip-3x20-count=9-float32-forward"
    text = cli("repro", case, "-b", "wrong.py", "--shrink", status=1).stdout
    assert "Worst element" in text
    assert re.search(r"Shrunk: +take-clip-1x\d-count=1-float32-forward", text)
    assert "Status:  pass" in cli("repro", "take-7-count=0-float32-forward-invalid", "-b", "right.py").stdout


def test_a_new_operator_is_exported_and_judged(with_take):
    cli, folder = with_take
    assert "Another 8 need --features take" in cli("export", "-k", "op=take", "--out", "none").stdout
    cli("export", "-k", "op=take", "--features", "take", "--out", "export")
    for call in (folder / "export").glob("*/case.json"):
        x, indices = (np.load(call.parent / name) for name in ("x.npy", "indices.npy"))
        np.save(call.parent / "result.npy", np.take(x, indices, axis=-1, mode=json.loads(call.read_text())["mode"]))
    cli("judge", "export", "--out", "judged")
    assert [row["status"] for row in rows_of(folder / "judged")] == ["pass"] * 8


def test_a_field_may_share_its_name_with_another_operators(with_take):
    cli, _ = with_take
    assert len(cli("cases", "-k", "mode=clip count>1").stdout.split()) == 2
    wrong_word = cli("cases", "take-mode=linear-7-count=1-float32-forward", status=2)
    assert "unknown mode 'linear'" in wrong_word.stderr


def test_a_further_input_reaches_onnx_runtime_and_an_onnx_export(with_take):
    needs_backend("onnxruntime")
    import onnx

    cli, folder = with_take
    case = "take-2x200-count=5-float32-forward"
    assert "Status:  pass" in cli("repro", case, "-b", "onnxruntime").stdout
    cli("export", case, "--features", "take", "--format", "onnx", "--out", "onnx")
    (model,) = (folder / "onnx").glob("*/model.onnx")
    onnx.checker.check_model(model)
    assert (model.parent / "test_data_set_0/input_1.pb").exists()


# Run in the copy. It changes the registered operators' fields before any case is made.
CLASHING = """
from conformance.cases.fields import Field, switch
from conformance.cases.readers import whole
from conformance.operators.registry import operator_named

def add_fields(op, *fields):
    operator = operator_named(op)
    operator.fields = (*operator.fields, *fields)
    operator.__init__()

add_fields("take", switch("ceil"), Field("channels", whole), Field("size", whole))
add_fields("resize", switch("wrap", feature="wrap"))
resize = operator_named("resize")
resolve = resize.resolve

def resolve_with_wrap(given, written):
    if given.get("wrap"):
        written["wrap"] = True
    return resolve(given, written)

resize.resolve = resolve_with_wrap

import pytest
from conformance import Case, check
from conformance.cases.selector import Selector
from conformance.errors import InputError
"""


def in_the_copy(folder, program):
    variables = os.environ | {"PYTHONPATH": str(folder / "site")}
    command = [sys.executable, "-c", CLASHING + textwrap.dedent(program)]
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_new_operators_names_change_no_id_and_no_selector(with_take):
    program = """
        case = Case.parse("resize-nearest-1x3x1x7-size=1x5-asymmetric-ceil-float32-NCHW-forward")
        assert case.rounding == "ceil"
        assert Selector("channels=3 size=1x5").matches(case) and not Selector("channels!=3").matches(case)
        assert Selector("mode!=linear").matches(Case(op="reshape", shape=[2], target=[2]))
        assert Case.parse("take-7-count=1-size=2-float32-forward").count == 1
        with pytest.raises(InputError, match="take has no gradient"):
            Case(op="take", shape=[7], count=1, direction="backward")
    """
    in_the_copy(with_take[1], program)


def test_a_new_field_reaches_only_the_kernels_that_take_it(with_take):
    program = """
        from conformance.backends.frameworks.registry import FRAMEWORKS
        plain, wrapping = (Case(shape="1x1x4x4", size=8, mode="linear", wrap=wrap) for wrap in (False, True))
        assert [check(wrapping, name)["status"] for name in ("npu", "mlu", "older.py")] == ["unsupported"] * 3
        for framework in FRAMEWORKS.values():
            with pytest.raises(NotImplementedError):
                framework().recipe(wrapping, backward=False)
        assert resize.sent_fields(wrapping) == [*resize.sent_fields(plain), "wrap"]
    """
    in_the_copy(with_take[1], program)


@pytest.mark.slow
def test_a_new_framework_is_run_reproduced_and_ported_to(tmp_path):
    needs_backend("opencv")
    cli = extended(tmp_path, "framework", "backends/frameworks/registry.py", "numpy")
    assert re.search(r"numpy +framework +installed", cli("backends").stdout)

    selector = "group=long-axes,reshape dtype=float32 direction=forward"
    cli("run", "-b", "numpy", "-k", selector, "--out", "run", status=1)
    rows = rows_of(tmp_path / "run")
    assert {row["message"] for row in rows if row["case"].startswith("reshape")} == {"no reshape"}
    failure = next(row for row in rows if row["status"] == "fail")
    assert "numpy" in data_in(cli("report", "run", "--format", "html").stdout)

    text = cli("repro", failure["case"], "-b", "numpy", "--shrink", "--script", "bug.py", status=1).stdout
    assert "float16 coordinates" in text
    assert "Shrunk:" in text
    assert "AssertionError: the result is wrong" in script_status(tmp_path / "bug.py").stderr

    answer = cli("port", "cv2.resize(image, (8, 6), interpolation=cv2.INTER_NEAREST)", "--to", "numpy").stdout
    assert "numpy: the same" in answer
    assert "t.take(" in answer
    assert "unknown framework" in cli("port", "nearest(t, 4)", "--from", "numpy", status=2).stderr


def words_of(path):
    """Its names and texts, apart from docstrings and NumPy's methods of the same names."""
    tree = ast.parse(path.read_text())
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in docstrings:
            yield node.value.replace(".reshape(", "")
        for attribute in ("id", "name", "arg", "module"):
            yield str(getattr(node, attribute, ""))


def test_generic_code_names_no_operator():
    folders = [*GENERIC, "backends/frameworks"]
    paths = [path for folder in folders for path in (ROOT / "conformance" / folder).rglob("*.py")]
    paths += [*(ROOT / "conformance/backends").glob("*.py"), ROOT / "conformance/operators/base.py"]
    named = re.compile("|".join(OPERATOR_NAMES), re.IGNORECASE)
    assert len(paths) > 100
    assert [(path.name, word) for path in paths for word in words_of(path) if named.search(word)] == []
