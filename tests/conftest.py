import importlib.util
import json
import os
import shutil
import subprocess
import sys
import textwrap
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from conformance.backends.registry import find_backend, name_backend
from conformance.backends.starting import start_isolated
from conformance.cases.suites import select_cases
from tests.forked_command import ForkedCommand

pytest.register_assert_rewrite("tests.shipped_entries", "tests.test_port_tables")
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
COMMAND = (sys.executable, "-m", "conformance")
FIRST_OPERATORS = "op=resize,reshape"  # those that a kernel gets without declaring them
# A correct kernel for the mocks to build on.
HONEST = f"import sys\nsys.path.append({str(ROOT)!r})\nfrom tests.kernels.honest import Kernel\nhonest = Kernel()\n"


def needs(*, module=None, program=None):
    """Skips where a tool is missing, except in CI, which must have them all."""
    found = importlib.util.find_spec(module) if module else shutil.which(program)
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{module or program} is not installed")
    return found


def needs_device(name):
    """Those that `conformance install` sets up are tested only on request, and must then be there."""
    if {name, "all"}.isdisjoint(os.environ.get("CONFORMANCE_DEVICES", "").split()):
        pytest.skip(f"CONFORMANCE_DEVICES does not name {name}; see CONTRIBUTING.md")


def needs_backend(name):
    if name_backend(name).setup:
        needs_device(name)
        return
    framework = name_backend(name).framework
    for module in (*framework.modules, *framework.builder_modules) if framework else ():
        needs(module=module)


def needs_environment(name):
    """The folder of another Python, or of a package, that .ci/run sets up."""
    folder = os.environ.get(f"CONFORMANCE_{name}")
    if not folder:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"CONFORMANCE_{name} is not set; see CONTRIBUTING.md")
    return folder


def with_slowest(names, slowest):
    """The parameters of a slow test, marked where .ci/run has no time for them."""
    assert set(slowest) <= set(names)
    return [pytest.param(name, marks=[pytest.mark.slowest] if name in slowest else []) for name in names]


@cache
def suite(name, selector=""):
    return [case for case, _ in select_cases([name], selector)]


def manual(page):
    """With the pages of the operators that have their own, which go on where it ends."""
    pages = (page, "grid-sample.md", "roi-align.md", "pixel-shuffle.md")
    return "".join((ROOT / "docs" / name).read_text() for name in pages)


def rows_of(folder):
    return [json.loads(line) for line in Path(folder, "results.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def real():
    """Real frameworks, each in a process of its own; a few stay warm."""
    started = {}

    def backend(name):
        needs_backend(name)
        started[name] = started.pop(name, None) or start_isolated(find_backend(name))
        if len(started) > 4:
            started.pop(next(iter(started))).close()
        return started[name]

    yield backend
    for process in started.values():
        process.close()


@pytest.fixture(scope="session")
def forked_command(tmp_path_factory):
    command = ForkedCommand(tmp_path_factory.mktemp("printed"))
    yield command
    command.close()


@pytest.fixture
def cli(tmp_path, monkeypatch, forked_command):
    """Runs the command in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, retry=False, **options):
        if arguments[:1] == ("run",) and not retry:  # each retry starts processes, and most tests plant failures
            arguments = ("run", "--no-retry", *arguments[1:])
        words = list(map(str, arguments))
        if options or not forked_command.is_like_a_new_process():
            done = subprocess.run([*COMMAND, *words], capture_output=True, text=True, **options)
        else:
            done = forked_command.run(words)
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        (tmp_path / name).write_text(textwrap.dedent(text), "utf-8")
        return name

    return file


@pytest.fixture
def kernel(write):
    """Writes a kernel whose forward runs `body` and then the honest computation."""

    def file(body="pass", name="kernel.py", top=""):
        lines = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        head = f"{HONEST}import os, signal, time\nimport numpy as np\n{top}\nbackward = honest.backward\n"
        return write(name, f"{head}def forward(case, x):\n{lines}\n    return honest.forward(case, x)\n")

    return file


@pytest.fixture
def widths(write):
    """Writes a matrix of linear cases that differ in their output width, from 1."""
    return lambda count: write(
        "m.yaml", f"{{shape: 1x2x5x7, mode: linear, matrix: {{size: {[[6, w + 1] for w in range(count)]}}}}}"
    )
