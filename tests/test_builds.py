"""Which build of a kernel a row belongs to, and what --resume makes of another."""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import needs, rows_of

DOUBLES = "x = x * 2"
EXCUSE = "- {name: doubles, backend: kernel, select: mode=linear, cause: It doubles.}"


def version_in(folder):
    (version,) = json.loads(Path(folder, "run.json").read_text())["versions"].values()
    return version


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("__version__ = '2'", "version went from 1 to 2"),
        ("__version__ = '1'; DEVICE = 'other'", "device went from none to other"),
        ("import absent_driver", "cannot start"),
    ],
)
def test_resume_refuses_another_backend_and_changes_nothing(cli, kernel, widths, top, words):
    arguments = ["run", widths(2), "-b", kernel(top="__version__ = '1'"), "--out", "run"]
    cli(*arguments)
    before = contents("run")
    kernel(top=top)
    assert words in cli(*arguments, "--resume", status=2).stderr
    assert contents("run") == before


def test_resume_refuses_another_version_to_compare_with(cli, kernel, widths):
    arguments = ["run", widths(1), "-b", kernel(), "--against", kernel(name="m.py", top="__version__ = '1'")]
    cli(*arguments, "--out", "run")
    kernel(name="m.py", top="__version__ = '2'")
    assert "version of --against" in cli(*arguments, "--out", "run", "--resume", status=2).stderr


@pytest.mark.parametrize("top", ["", "__version__ = '1'"])
def test_resume_runs_an_edited_kernel_afresh_and_no_other(cli, kernel, widths, top):
    other = kernel("open('calls', 'a').write('.')", "other.py")
    arguments = ["run", widths(2), "-b", kernel(top=top), "-b", other, "--out", "run"]
    cli(*arguments)
    kernel(DOUBLES, top=top)
    assert "kernel starts afresh" in cli(*arguments, "--resume", status=1).stderr
    results = sorted((row["backend"], row["status"]) for row in rows_of("run"))
    assert results == [("kernel", "fail")] * 2 + [("other", "pass")] * 2
    assert Path("calls").read_text() == ".."
    assert Path("run/superseded.jsonl").read_text().count('"pass"') == 2


def test_resume_settles_rows_by_the_known_failures_of_today(cli, kernel, widths, write):
    arguments = ["run", widths(1), "-b", kernel(DOUBLES), "--out", "run"]
    cli(*arguments, "--known", write("known.yaml", EXCUSE))
    assert "afresh" not in cli(*arguments, "--known", "known.yaml", "--resume").stderr
    cli(*arguments, "--resume", status=1)
    assert [row["known"] for row in rows_of("run")] == [None]


def compile_library(gain):
    source = f"float gain(void) {{ return {gain}; }}"
    command = [needs(program="cc"), "-shared", "-fPIC", "-x", "c", "-", "-o", "libkernel.so"]
    subprocess.run(command, input=source, text=True, check=True)


@pytest.mark.parametrize("declaration", ["", "VERSION_FILES = ['libkernel.so']; __version__ = '2.1+cu12'"])
def test_each_build_of_a_shared_library_is_a_version(cli, kernel, widths, write, declaration):
    known = write("known.yaml", "- {backend: kernel, select: mode=linear, versions: '==2.1+cu12', cause: No.}")
    top = f"import ctypes; gain = ctypes.CDLL('./libkernel.so').gain; gain.restype = ctypes.c_float; {declaration}"
    arguments = ["run", widths(1), "-b", kernel("x = x * np.float32(gain())", top=top), "--known", known]
    for gain in (1, 2):
        compile_library(gain)
        green = gain == 1 or declaration  # the entry excuses only the declared version
        cli(*arguments, "--out", f"runs/{gain}", status=0 if green else 1)
    assert version_in("runs/1") != version_in("runs/2")
    assert len(json.loads(cli("report", "runs", "--format", "json").stdout)["backends"]) == 2


def test_a_module_beside_the_kernel_counts_and_is_never_taken_from_a_stale_pyc(cli, kernel, widths, write):
    arguments = ["run", widths(1), "-b", kernel("x = x * GAIN", top="from tuning import GAIN")]
    caching = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    for gain, status in ((1, 0), (2, 1)):
        os.utime(write("tuning.py", f"GAIN = {gain}"), (1e9, 1e9))
        cli(*arguments, "--out", f"run{gain}", status=status, env=caching)
    assert version_in("run1") != version_in("run2")


@pytest.mark.parametrize(("files", "words"), [("['absent.so']", "absent.so"), ("3", "list of paths")])
def test_files_that_cannot_be_read_are_bad_input(cli, kernel, widths, files, words):
    assert words in cli("run", widths(1), "-b", kernel(top=f"VERSION_FILES = {files}"), "--out", "run", status=2).stderr


def test_an_entry_point_names_files_too(cli, kernel, widths, write, tmp_path):
    kernel(name="their_kernel.py", top="VERSION_FILES = ['weights.bin']")
    (tmp_path / "theirs-1.5.dist-info").mkdir()
    write("theirs-1.5.dist-info/METADATA", "Name: theirs\nVersion: 1.5\n")
    write("theirs-1.5.dist-info/entry_points.txt", "[conformance.backends]\nboard = their_kernel\n")
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    for name in ("a", "b"):
        write("weights.bin", name)
        cli("run", widths(1), "-b", "board", "--out", name, env=os.environ | {"PYTHONPATH": paths})
    assert version_in("a") != version_in("b")
    assert version_in("a").startswith("1.5+sha256.")


def test_a_program_that_gives_no_version_has_its_digest(cli, widths, write):
    for name in ("a", "b"):
        write("board.sh", f"echo conformance 1; read request; echo unsupported {name}; cat >/dev/null")
        cli("run", widths(1), "-b", "exec:sh board.sh", "--out", name, status=1)
    assert version_in("a") != version_in("b")


@pytest.mark.parametrize("again", [[], ["--resume"]])
def test_a_disk_that_is_full_at_the_start_leaves_a_usable_folder(cli, kernel, widths, again):
    arguments = ["run", widths(2), "-b", kernel(), "--out", "run"]
    done = cli(*arguments, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert "the disk is full" in done.stderr
    cli(*arguments, *again)
    assert len(rows_of("run")) == 2
