"""`conformance install`, with this Python in the place of one that is fetched. tests/devices has the real ones."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from conformance.backends.registry import installable, name_backend
from tests.conftest import needs_backend

CASE = "resize-nearest-1x1x2x2-size=4x4-half_pixel-round_prefer_ceil-float32-NCHW-forward"
# Gives Pillow an environment of its own, whose build runs BUILD.
COMMAND = """
import os, sys, time
from conformance.backends.environments.setup import Package, Setup
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.cli import main

class Toy(Setup):
    def build(self, folder, fetcher):
        (folder / "begun").touch()
        python = sys.executable
        names = {**globals(), **locals()}
        exec(os.environ.get("BUILD", ""), names)
        return names["python"]

packages = (Package(os.environ.get("PIN", "toy==1.0"), "Toy Licence"),)
libraries = {os.environ["LIBRARY"]: "libtoy1"} if "LIBRARY" in os.environ else {}
setup = Toy("toy", "a toy", 12, 34, packages, notice="Read it first.", system_libraries=libraries)
FRAMEWORKS["pillow"].setups = {"": setup}
main()
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "a user's cache"
    monkeypatch.setenv("CONFORMANCE_CACHE", str(folder))
    return folder


@pytest.fixture
def toy(cache, tmp_path):
    needs_backend("pillow")

    def run(*arguments, status=0, typed="", **variables):
        command = [sys.executable, "-c", COMMAND, *arguments]
        done = subprocess.run(
            command, input=typed, capture_output=True, text=True, cwd=tmp_path, env=os.environ | variables
        )
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.mark.parametrize("typed", ["", "n\n"])
def test_it_says_what_it_would_fetch_and_asks(toy, cache, typed):
    said = toy("install", "pillow", typed=typed, status=1)
    assert [
        words for words in ("toy==1.0", "Toy Licence", "12 MB", "34 MB", "Read it first.") if words not in said
    ] == []
    assert not cache.exists()


def test_a_closed_input_accepts_no_licence(cache):
    needs_backend("pillow")
    command = ["sh", "-c", 'exec "$@" <&-', "sh", sys.executable, "-c", COMMAND, "install", "pillow"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert not cache.exists()


@pytest.mark.parametrize("setting", ["PIP_TARGET", "PIP_PREFIX", "PIP_ROOT"])
def test_pip_is_not_told_to_install_elsewhere(toy, tmp_path, setting):
    pip = tmp_path / "python"
    pip.write_text("#!/bin/sh\nenv > seen\n")
    pip.chmod(0o755)
    toy("install", "pillow", "--yes", BUILD=f"fetcher.pip({str(pip)!r}, ['toy'])", PIP_RETRIES="7", **{setting: "away"})
    seen = (tmp_path / "seen").read_text().splitlines()
    assert "PIP_RETRIES=7" in seen
    assert f"{setting}=away" not in seen


def test_an_installed_backend_is_found_until_its_versions_change(toy):
    assert "Installed: pillow" in toy("install", "pillow", typed="y\n")
    assert "Python 3." in toy("repro", CASE, "-b", "pillow")
    assert "Already installed" in toy("install", "pillow", BUILD="1 / 0")
    assert "other versions" in toy("repro", CASE, "-b", "pillow", PIN="toy==2.0", status=2)
    assert "outdated: conformance install pillow" in toy("backends", PIN="toy==2.0")


@pytest.mark.parametrize(
    ("build", "status", "words"),
    [
        ("fetcher._run('A step', ['false'])", 1, "this step failed"),
        ("python = 'false'", 1, "cannot start"),
        ("os.kill(os.getpid(), 15); time.sleep(60)", 130, "Interrupted"),
    ],
)
def test_a_failed_install_leaves_nothing(toy, cache, build, status, words):
    assert words in toy("install", "pillow", "--yes", BUILD=build, status=status)
    assert list((cache / "environments").iterdir()) == []


def test_a_killed_install_does_not_pass_for_complete(toy, cache):
    command = [sys.executable, "-c", COMMAND, "install", "pillow", "--yes"]
    with subprocess.Popen(command, env=os.environ | {"BUILD": "python = 'sleep 60;:'"}) as process:
        while not (cache / "environments/toy/python").exists():  # all is there, and it is being tried
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(signal.SIGKILL)
    assert "conformance install pillow" in toy("repro", CASE, "-b", "pillow", status=2)
    assert "Installed" in toy("install", "pillow", "--yes")


def test_a_damaged_environment_is_set_up_afresh(toy, cache):
    toy("install", "pillow", "--yes")
    (cache / "environments/toy/python").write_text("#!/bin/sh\nexit 3")
    assert "afresh" in toy("install", "pillow", "--yes")
    toy("repro", CASE, "-b", "pillow")


def test_a_missing_system_package_is_named_before_anything_is_fetched(toy, cache):
    assert "system package libtoy1" in toy("install", "pillow", "--yes", LIBRARY="libtoy.so.1", status=2)
    assert not cache.exists()


def test_the_list_says_how_to_get_each_backend(cli, cache):
    listed = cli("backends").stdout
    assert [name for name in installable() if f"conformance install {name} " not in listed] == []
    assert "conformance install hexagon" in cli("run", "-b", "hexagon", status=2).stderr


@pytest.mark.parametrize(
    ("name", "words"), [("hexagn", "did you mean 'hexagon'"), ("torch", "pip install"), ("npu", "nothing to install")]
)
def test_what_it_does_not_install(cli, cache, name, words):
    assert words in cli("install", name, "--yes", status=2).stderr


def test_every_package_is_pinned_and_has_a_licence():
    for setup in (name_backend(name).setup for name in installable()):
        assert 0 < setup.download_mb < setup.disk_mb
        assert all("==" in package.requirement for package in setup.pypi)
        assert all("=" in package.requirement and package.licence for package in setup.conda + setup.pypi)


def test_results_say_what_kind_each_device_is(cli, kernel):
    needs_backend("pillow")
    model = kernel(name="model.py", top="EMULATED = True")
    case = "resize-nearest-1x1x1x1-size=2x2-asymmetric-floor-float32-NCHW-forward"
    cli("run", CASE, case, "-b", "pillow", "-b", "x86", "-b", kernel(), "-b", model, "-j", 1, "--out", "run")
    kinds = {"pillow": "hardware", "x86": "emulator", "kernel": "not stated", "model": "emulator"}
    stored = json.loads(Path("run/run.json").read_text())["backends"]
    assert {name: backend["device_kind"] for name, backend in stored.items()} == kinds
    cli("report", "run", "--format", "json", "--out", "report.json")
    reported = json.loads(Path("report.json").read_text())["backends"]
    assert {backend["name"]: backend["device_kind"] for backend in reported} == kinds
