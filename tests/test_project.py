"""The package, its layers, its workflow and its documents."""

import re
import subprocess
import sys
import tomllib
import zipfile

from packaging.requirements import Requirement

import conformance
import reference
from conformance.cases.facts import selector_keys
from conformance.cases.inputs import PATTERNS
from conformance.verdicts.changes import fault_kinds
from tests.conftest import ROOT, needs


def test_the_public_names():
    assert sorted(conformance.__all__) == ["Case", "check", "load_backend"]
    assert sorted(reference.__all__) == ["reshape", "resize", "resize_gradient"]


def test_the_wheel_runs_from_another_folder_without_a_framework(tmp_path):
    needs(module="hatchling")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = (
        "import sys; sys.path.insert(0, 'site'); sys.modules.update(torch=None, tensorflow=None);"
        "import conformance.cli; assert 'site' in conformance.cli.__file__; conformance.cli.main()"
    )

    def run(*arguments):
        return subprocess.run([sys.executable, "-c", program, *arguments], cwd=tmp_path, capture_output=True, text=True)

    done = run("run", "-k", "group=align-flags", "--out", "run")
    assert (done.returncode, done.stdout.count("Left out"), "mlu-gradient" in done.stdout) == (0, 2, True)
    assert run("report", "run", "--format", "html").returncode == 0
    missing = run("run", "-b", "torch")
    assert (missing.returncode, "pip install" in missing.stderr) == (2, True)


def test_no_typer_is_declared_that_fails_beside_a_current_click():
    declared = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    (typer,) = [requirement for requirement in declared if requirement.name == "typer"]
    # The first gives a traceback on --help, and the second on a missing option.
    assert list(typer.specifier.filter(["0.15.0", "0.16.0"])) == []


def test_the_workflow_passes_actionlint():
    done = subprocess.run(
        [needs(program="actionlint"), ROOT / ".github/workflows/nightly.yml"], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, "")


def test_the_manual_lists_every_name_and_its_links_hold():
    for page, names in {"cases.md": [*selector_keys(), *PATTERNS], "reproducing.md": fault_kinds()}.items():
        text = (ROOT / "docs" / page).read_text()
        assert [name for name in names if f"`{name}`" not in text] == []
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text()):
            assert (page.parent / link).exists(), (page, link)
    assert (ROOT / "examples/kernel.py").read_text().partition("\n\n\n")[2] in (ROOT / "README.md").read_text()
