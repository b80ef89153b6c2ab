"""The package, its licence, its workflows and its documents."""

import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import Distribution

import pytest
import yaml
from packaging.requirements import Requirement

import conformance
import reference
from conformance.backends.emulated.registry import EMULATORS
from conformance.backends.frameworks.registry import FRAMEWORKS
from conformance.backends.registry import installable
from conformance.cases.facts import selector_keys
from conformance.cases.inputs import PATTERNS
from conformance.verdicts.changes import fault_kinds
from tests.conftest import ROOT, manual, needs
from tools.runs import PUBLISHED_ROUTES


def test_the_public_names():
    assert sorted(conformance.__all__) == ["Case", "check", "load_backend"]
    assert sorted(reference.__all__) == [
        *("depth_to_space", "grid_sample", "grid_sample_gradients", "reshape", "resize", "resize_gradient"),
        *("roi_align", "roi_align_gradient", "space_to_depth"),
    ]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, unpacked."""
    needs(module="hatchling")
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def distribution(site):
    return Distribution.at(next(site.glob("*.dist-info")))


@pytest.fixture
def run(site, distribution, tmp_path):
    """Runs the wheel's command in an empty folder, as if torch and TensorFlow were not installed."""
    command = distribution.entry_points.select(group="console_scripts")["conformance"]
    program = (
        f"import sys; sys.path.insert(0, {str(site)!r}); sys.modules.update(torch=None, tensorflow=None);"
        f"import {command.module} as cli; assert cli.__file__.startswith({str(site)!r}); cli.{command.attr}()"
    )
    return lambda *arguments: subprocess.run(
        [sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True
    )


def test_the_wheel_holds_and_declares_its_licence(distribution):
    assert distribution.metadata["License-Expression"] == "Apache-2.0"
    assert sorted(distribution.metadata.get_all("License-File")) == ["LICENSE", "NOTICE"]
    for name in ("LICENSE", "NOTICE"):
        assert distribution.read_text(f"licenses/{name}") == (ROOT / name).read_text()


def test_the_notice_credits_every_source_of_the_emulators():
    sources = re.findall(r"`(\S+/\w+\.cc)`", (ROOT / "docs/emulated-devices.md").read_text())
    assert sources
    assert set(sources) == set(re.findall(r"\S+\.cc", (ROOT / "NOTICE").read_text()))


def test_the_wheel_holds_the_two_packages_and_none_of_the_tools(distribution):
    folders = {file.parts[0] for file in distribution.files}
    assert folders == {"conformance", "reference", f"kernel_conformance-{distribution.version}.dist-info"}
    assert [file for file in distribution.files if "tools" in file.parts or file.name == "publish.py"] == []


def test_the_command_prints_the_version_of_the_wheel(run, distribution):
    done = run("--version")
    assert (done.returncode, done.stdout) == (0, f"conformance {distribution.version}\n")


def test_the_wheel_runs_from_another_folder_without_a_framework(run):
    done = run("run", "-k", "group=align-flags", "--out", "run")
    assert (done.returncode, done.stdout.count("Left out"), "mlu-gradient" in done.stdout) == (0, 2, True)
    assert run("report", "run", "--format", "html").returncode == 0
    assert run("init", "--kind", "ctypes").returncode == 0
    missing = run("run", "-b", "torch")
    assert (missing.returncode, "pip install" in missing.stderr) == (2, True)


def test_no_typer_is_declared_that_fails_beside_a_current_click():
    declared = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    (typer,) = [requirement for requirement in declared if requirement.name == "typer"]
    # The first gives a traceback on --help, and the second on a missing option.
    assert list(typer.specifier.filter(["0.15.0", "0.16.0"])) == []


@pytest.mark.parametrize("workflow", sorted((ROOT / ".github/workflows").glob("*.y*ml")), ids=lambda path: path.name)
def test_every_workflow_passes_actionlint(workflow):
    done = subprocess.run([needs(program="actionlint"), workflow], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_manual_lists_every_name_and_its_links_hold():
    for page, names in {"cases.md": [*selector_keys(), *PATTERNS], "reproducing.md": fault_kinds()}.items():
        text = manual(page)
        assert [name for name in names if f"`{name}`" not in text] == []
    for page in [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text()):
            assert (page.parent / link).exists(), (page, link)
    assert (ROOT / "examples/kernel.py").read_text().partition("\n\n\n")[2] in (ROOT / "README.md").read_text()


def test_the_nightly_run_has_every_backend():
    workflow = yaml.safe_load((ROOT / ".github/workflows/nightly.yml").read_text())
    assert sorted(workflow["jobs"]["device"]["strategy"]["matrix"]["backend"]) == sorted(installable())
    assert sorted(workflow["jobs"]["route"]["strategy"]["matrix"]["backend"]) == sorted(PUBLISHED_ROUTES)
    shard = (ROOT / "tox.ini").read_text().partition("[testenv:nightly]")[2].partition("[testenv:")[0]
    assert sorted(re.findall(r"-b (\w+)", shard)) == sorted({*FRAMEWORKS, *EMULATORS} - {*installable()})
