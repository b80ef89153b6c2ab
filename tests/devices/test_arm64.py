"""`@arm64`: Arm's kernels under QEMU, and which known failures hold there."""

import json
import platform
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import conformance
from conformance import Case
from conformance.backends.environments.arm64 import ARM64
from conformance.backends.environments.cache import Environment
from conformance.backends.environments.setup import requirements
from conformance.backends.registry import name_backend
from conformance.backends.starting import start_isolated
from conformance.errors import InputError
from conformance.hosts.answers import CannotStart, Status
from conformance.hosts.device_kinds import DeviceKind
from conformance.known.entries import Known
from conformance.runs.events import Started
from conformance.runs.job import About, Job, Result
from conformance.runs.plan import make_plan
from conformance.runs.recorder import Recorder
from conformance.verdicts.rows import new_row
from tests.conftest import needs_backend, rows_of

CASE = Case(shape="1x3x5x7", size="8x11", mode="linear")


@pytest.fixture
def machine(monkeypatch):
    """Sets what this machine's processor is taken for."""
    return lambda name: monkeypatch.setattr(platform, "machine", lambda: name)


class NotingFetcher:
    def __init__(self):
        self.from_conda, self.from_pypi = [], []

    def conda(self, prefix, wanted, platform=""):
        self.from_conda += wanted

    def pip_into(self, folder, wanted, python, platforms):
        self.from_pypi += wanted


def test_it_fetches_what_it_offers(tmp_path, machine):
    machine("x86_64")
    fetcher = NotingFetcher()
    ARM64.build(tmp_path, fetcher)
    assert (fetcher.from_conda, fetcher.from_pypi) == (requirements(ARM64.conda), requirements(ARM64.pypi))


def test_an_arm_machine_is_sent_to_the_plain_backend(tmp_path, machine):
    machine("aarch64")
    fetcher = NotingFetcher()
    with pytest.raises(InputError, match="the plain backend runs Arm's kernels: leave out @arm64"):
        ARM64.build(tmp_path, fetcher)
    assert fetcher.from_conda == []


def test_the_budget_is_the_environments_or_else_the_frameworks():
    assert name_backend("litert@arm64").budget == ARM64.budget
    assert name_backend("jax").budget == name_backend("jax@venv").budget == name_backend("jax").framework.budget
    assert name_backend("opencv").budget is name_backend("npu").budget is None


def entry_for(backend, shipped=True):
    return Known("fault", (backend,), "Wrong.", select=("mode=linear",), case=CASE.id, shipped=shipped)


def stale_after_a_pass(entry, spec, folder):
    job = Job(spec, known=(entry,))
    selected_by = [entry.name] if entry.applies_to(spec) else []
    with Recorder(folder / "run", [job], make_plan([(CASE, "")], [spec]), None) as recorder:
        started = Started(spec.name, About("1", "", DeviceKind.NOT_STATED))
        recorder.record([started, Result(new_row(CASE.id, spec.name, Status.PASS), selected_by)])
        return recorder.finish().info.stale == [entry.name]


@pytest.mark.parametrize(
    ("processor", "backend", "entry", "applies", "stale"),
    [
        ("x86_64", "opencv", entry_for("opencv"), True, True),
        ("x86_64", "opencv", entry_for("opencv@arm64"), False, False),
        ("x86_64", "opencv@arm64", entry_for("opencv"), True, False),
        ("x86_64", "opencv@arm64", entry_for("opencv@arm64"), True, True),
        ("x86_64", "opencv:cpu@arm64", entry_for("opencv@arm64"), True, True),
        ("x86_64", "opencv:exact@arm64", entry_for("opencv@arm64"), False, False),
        ("x86_64", "opencv@venv", entry_for("opencv"), True, True),
        ("x86_64", "opencv@venv", entry_for("opencv@arm64"), False, False),
        ("x86_64", "mine@arm64", entry_for("mine", shipped=False), True, False),
        ("x86_64", "mine@arm64", entry_for("mine@arm64", shipped=False), True, True),
        ("aarch64", "opencv", entry_for("opencv"), True, False),
        ("aarch64", "opencv", entry_for("opencv@arm64"), True, False),
        ("aarch64", "opencv", entry_for("opencv", shipped=False), True, True),
        ("aarch64", "npu", entry_for("npu"), True, True),
    ],
)
def test_a_pass_on_one_processor_makes_no_entry_of_another_stale(
    tmp_path, machine, processor, backend, entry, applies, stale
):
    machine(processor)
    spec = name_backend(backend)
    assert entry.applies_to(spec) == applies
    assert stale_after_a_pass(entry, spec, tmp_path) == stale


@pytest.mark.parametrize("name", ["opencv@arm64", "onnxruntime@arm64", "litert@arm64"])
def test_a_framework_runs_and_names_the_emulated_cpu(name, real):
    backend = real(name)
    assert backend.device_kind is DeviceKind.EMULATED_CPU
    assert backend.device.endswith(", Cortex-A76 under QEMU 10.2.2")
    assert conformance.check(CASE, backend)["status"] == "pass"


@pytest.mark.skipif(platform.machine() == "aarch64", reason="this machine's Python is Arm's")
def test_a_python_of_another_processor_is_refused():
    needs_backend("opencv")
    with pytest.raises(CannotStart, match="and not on aarch64"):
        start_isolated(replace(name_backend("opencv@arm64"), interpreter=sys.executable))


def test_a_users_kernel_runs_there_and_opencv_reports_neon(cli, write):
    needs_backend("opencv@arm64")
    kernel = """
        import cv2

        NEON = 100  # CV_CPU_NEON
        assert cv2.checkHardwareSupport(NEON) and "NEON" in cv2.getCPUFeaturesLine().split()
        assert "CPU part\\t: 0xd0b" in open("/proc/cpuinfo").read()  # a Cortex-A76

        def forward(case, x):
            return x
        """
    matrix = write("m.yaml", "{shape: 1x2x4x4, size: 4, mode: linear}")
    done = cli("run", matrix, "-b", f"{write('kernel.py', kernel)}@arm64", "-j", 1, "--out", "run")
    assert "kernel@arm64 (emulated CPU)" in done.stdout
    assert [row["status"] for row in rows_of("run")] == ["pass"]
    assert json.loads(Path("run/run.json").read_text())["backends"]["kernel@arm64"]["device_kind"] == "emulated CPU"


def test_a_script_runs_with_the_environments_python(cli):
    needs_backend("opencv@arm64")
    only_on_arm = "resize-linear-1x4x2x9-scale=0.5x0.5-half_pixel-uint8-NCHW-forward"
    shown = cli("repro", only_on_arm, "-b", "opencv@arm64", "--script", "script.py", status=1)
    assert "opencv-arm-halving-ignores-scale" in shown.stdout
    done = subprocess.run([Environment(ARM64).python, "script.py"], capture_output=True, text=True)
    assert done.stderr.endswith("AssertionError: the result is wrong\n")
