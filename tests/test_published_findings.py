"""The findings that `tox -e publish` writes."""

import importlib
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from conformance import Case
from conformance.backends.registry import find_backend
from conformance.backends.routes.registry import ROUTES
from conformance.cases.model import inputs_of
from conformance.explain.scripts.arrays import input_lines
from conformance.hosts.device_kinds import DeviceKind
from conformance.known.reading import load_known, read_known
from conformance.reports.build import build_report
from conformance.runs.folder import find_runs
from tests.conftest import needs_backend
from tools.findings import FindingsError, publish_findings, readme_defects, reproducing
from tools.findings.calls import call_text
from tools.findings.catalogue import Fault, faults_of
from tools.findings.checking import Ending, Match, match, run_script
from tools.findings.harm import Finding, Harm, ranked
from tools.findings.observing import Observation, WrongValues
from tools.findings.probing import common_example
from tools.findings.reach import Reach, is_common, reach_of
from tools.findings.reproducing import reproduce
from tools.findings.wording import defect_blocks, excerpt, reach_text

SHIPPED = load_known()
DEFECTS = {fault.name: fault for fault in faults_of(SHIPPED, "defect")}
ZOOM = DEFECTS["scipy-last-output-is-zero"]
COMMON = "resize-linear-1x3x32x32-size=64x64-half_pixel-float32-NCHW-forward"
ILLEGAL = "resize-linear-1x2x0x4-size=3x3-half_pixel-float32-NCHW-forward-invalid"


def finding(name, status="fail", error=1.0, common=0, kind=DeviceKind.HARDWARE, message="", **entry):
    figures = {"index": (0,), "wrong": 1, "elements": 1, "all_expected": [], "all_seen": [], "rule": ""}
    values = WrongValues(expected=1, seen=1 + error, largest_expected=1, **figures)
    seen = Observation(
        version="1",
        device="cpu",
        device_kind=kind,
        status=status,
        kind=None,
        message=message,
        returned=None,
        values=values if status == "fail" else None,
        code="",
    )
    reach = Reach(100, 20, 10, common, COMMON if common else "")
    return Finding(Fault((replace(ZOOM.entry, name=name, **entry),)), seen, None, reach)


@pytest.fixture(scope="module")
def zoom(tmp_path_factory):
    needs_backend("scipy")
    (reproduced,) = reproduce([ZOOM], tmp_path_factory.mktemp("kept"))
    return reproduced


def test_every_shipped_defect_says_what_it_contradicts():
    assert [name for name, fault in DEFECTS.items() if not fault.contradicts] == []


def test_the_order_of_harm():
    gravest_first = [
        finding("stray", common=1, models=("offsets-in-int16",)),
        finding("wide", common=9),
        finding("narrow", common=2),
        finding("moderate", error=0.05, common=9),
        finding("simulated", common=10, kind=DeviceKind.SIMULATOR),
        finding("corner"),
        finding("slight", error=0.001, common=10),
        finding("crash", "crash", common=10),
        finding("exception", "error"),
        finding("illegal-crash", "crash", case=ILLEGAL),
        finding("accepted", case=ILLEGAL),
        finding("unseen", "pass"),
        finding("emulated", common=10, kind=DeviceKind.EMULATOR),
    ]
    assert ranked(reversed(gravest_first)) == gravest_first
    assert finding("nan", error=np.nan, common=1).harm is Harm.SILENT_IN_COMMON_CALLS


@pytest.mark.parametrize(
    "change",
    [{"shape": (1, 3, 32, 4)}, {"size": (64, 1)}, {"dtype": "int8"}, {"data": "nan"}, {"view": "stepped"}],
    ids=str,
)
def test_one_rare_thing_makes_a_call_a_corner(change):
    case = Case.parse(COMMON)
    assert is_common(case)
    assert not is_common(Case(**{**case.written, **change}))


def test_reach_counts_each_case_that_the_backend_ran_once(tmp_path):
    def row(case, status, known=None, backend="scipy"):
        return {"case": case, "backend": backend, "status": status, "known": known}

    rows = [
        *[row(COMMON, "fail", ZOOM.name)] * 2,
        row(ZOOM.entry.case, "fail", ZOOM.name),
        row(f"{COMMON}-seed=1", "pass"),
        row(f"{COMMON}-seed=2", "unsupported"),
        row(f"{COMMON}-seed=3", "fail", ZOOM.name, backend="skimage"),
    ]
    assert reach_of([ZOOM], rows, tmp_path) == {ZOOM.name: Reach(3, 2, 2, 1, COMMON)}


def test_a_tie_in_the_size_is_no_common_case():
    scaled = "resize-linear-1x1x11x11-scale={0}x{0}-half_pixel-float32-NCHW-forward"
    assert is_common(Case.parse(scaled.format("1.5")))
    assert not is_common(Case.parse(scaled.format("15over11")))


def test_a_call_that_the_source_refuses_is_not_common_on_a_route(tmp_path):
    needs_backend("torch")
    fault = DEFECTS["inductor-8-bit-area-wraps"]
    refused, taken = (f"resize-adaptive-1x4x12x20-size=3x5-{dtype}-NCHW-forward" for dtype in ("uint8", "float32"))
    rows = [
        {"case": refused, "backend": fault.backend, "status": "fail", "known": fault.name},
        {"case": taken, "backend": fault.backend, "status": "pass", "known": None},
    ]
    assert is_common(Case.parse(refused))
    assert reach_of([fault], rows, tmp_path) == {fault.name: Reach(cases=2, failing=1, common_cases=1)}
    assert common_example(fault, tmp_path) == ""


def test_a_count_of_zero_does_not_read_as_a_refutation():
    assert reach_text(finding("rare")) == "20 of 100"
    assert reach_text(finding("rare")._replace(reach=Reach(100))) == "only the case shown"
    assert reach_text(finding("unseen", "pass")._replace(reach=Reach(100))) == "none on this machine"


@pytest.mark.parametrize("layout", ["NCHW", "NHWC"])
@pytest.mark.parametrize(
    ("backend", "module", "fields"),
    [
        ("scipy", "scipy.ndimage", {}),
        ("skimage", "skimage.transform", {}),
        ("opencv", "cv2", {}),
        ("pillow", "PIL.Image", {"exclude_outside": True, "antialias": True}),
        ("pillow", "PIL.Image", {"exclude_outside": True, "antialias": True, "dtype": "uint8"}),
        *[(backend, "numpy", {"op": "grid_sample"}) for backend in ("scipy", "skimage", "opencv")],
        ("torch", "torch", {}),
    ],
)
def test_a_snippet_runs_on_the_inputs_that_it_describes(backend, module, fields, layout):
    needs_backend(backend)
    case = Case(shape=(2, 3, 4, 5), size=(6, 7), mode="linear", layout=layout, **fields)
    framework, inputs = find_backend(backend).framework, inputs_of(case)
    recipe = framework.recipe(case, False)
    result = recipe.runner.bound()(recipe.call.bound(), inputs)
    images = result if layout == "NHWC" else np.moveaxis(result, 1, -1)

    names = {"np": np, "Image": importlib.import_module(module), **inputs}
    exec(f"import {module}", names)
    if backend == "torch":
        names["x"] = names["torch"].tensor(inputs["x"])
    exec(f"from __future__ import annotations\n{call_text(framework, case)}", names)
    y = np.asarray(names["y"])
    planes = np.moveaxis(images, -1, 1)
    by_shape = {one.shape: one for one in (images, images[0], planes, planes[0, 0], planes.reshape(6, 6, 7))}
    np.testing.assert_array_equal(y, by_shape[y.shape])


@pytest.mark.parametrize("route", ROUTES)
def test_a_snippet_names_the_step_of_its_route(route):
    assert "# Left out here: " in call_text(find_backend(route).framework, Case.parse(COMMON))


def test_a_backend_that_ran_a_sample_is_probed_for_an_common_case(tmp_path):
    needs_backend("openvino")
    example = Case.parse(common_example(DEFECTS["openvino-cubic-ignores-antialias"], tmp_path))
    assert is_common(example) and (example.mode, example.antialias) == ("cubic", True)
    assert common_example(DEFECTS["openvino-8-bit-cubic-wraps-at-rank-5"], tmp_path) == ""


def test_a_real_script_fails_as_described(zoom, tmp_path):
    assert (zoom.seen.values.expected, zoom.seen.values.seen) == (1, 0)
    assert zoom.script.match is Match.SAME
    (tmp_path / "script.py").write_text(zoom.script.text)
    done = subprocess.run([sys.executable, "-I", "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "AssertionError: the result is wrong")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("import numpy as np", "import numpy as np, conformance", "before its framework had started.*ModuleNotFound"),
        ("inputs = {", "inputs = missing or {", "NameError"),
        ("inputs = {", "assert False\ninputs = {", "AssertionError"),
        ("inputs = {", "import os; os.kill(os.getpid(), 9)\ninputs = {", "SIGKILL"),
        ("inputs = {", "x *= 2\ninputs = {", "the result is wrong"),
        ("seen = result", "result[...] = 1\nseen = result", "ended with: pass"),
    ],
)
def test_a_script_that_ends_otherwise_is_rejected(zoom, old, new, complaint):
    ending = run_script(zoom.script.text.replace(old, new), find_backend("scipy"))
    with pytest.raises(FindingsError, match=complaint):
        match(ZOOM, zoom.seen, ending)


@pytest.mark.parametrize(
    ("status", "described", "other"),
    [("crash", "killed by SIGSEGV", "killed by SIGFPE"), ("error", "ValueError: no cubic", "ValueError: bad script")],
)
def test_a_death_or_an_exception_must_be_the_same_one(status, described, other):
    fault, seen, *_ = finding("loud", status, message=described, statuses=(status,), messages=(described,), models=())
    assert match(fault, seen, Ending(status=status, message=described, started=True)) is Match.SAME
    for message, started in ((other, True), (described, False)):
        with pytest.raises(FindingsError):
            match(fault, seen, Ending(status=status, message=message, started=started))


def test_a_kept_result_serves_until_what_it_rests_on_changes(tmp_path, monkeypatch):
    needs_backend("scipy")
    first = reproduce([ZOOM], tmp_path)

    def refuse(*_):
        raise FindingsError("run again")

    monkeypatch.setattr(reproducing, "run_script", refuse)
    monkeypatch.setattr(reproducing, "start_isolated", refuse)
    assert reproduce([ZOOM], tmp_path) == first
    for change in ({"cause": "Other words."}, {"case": COMMON}):
        with pytest.raises(FindingsError, match="run again"):
            reproduce([Fault((replace(ZOOM.entry, **change),))], tmp_path)
    for source in ("installation_of", "digest_of_suite"):
        with monkeypatch.context() as changed, pytest.raises(FindingsError, match="run again"):
            changed.setattr(reproducing, source, lambda *_: "another")
            reproduce([ZOOM], tmp_path)


def test_publishing_keeps_defects_emulators_and_limits_apart(cli, write):
    needs_backend("scipy")
    cli(
        "run",
        write("m.yaml", "{shape: 1x1x8x8, size: 26, mode: linear, coordinates: align_corners}"),
        "-b",
        "scipy",
        "--out",
        "runs/one",
    )
    runs, out = Path("runs"), Path("reports")
    report = build_report(find_runs([runs]))
    limit = faults_of(SHIPPED, "limit")[0]
    entries = [ZOOM.entry, DEFECTS["mlu-scale-not-passed"].entry, limit.entry]

    for broken, complaint in (({"contradicts": ""}, "lacks `contradicts`"), ({"case": COMMON}, "does not fail")):
        with pytest.raises(FindingsError, match=complaint):
            publish_findings(report, runs, out, [replace(ZOOM.entry, **broken)])
    assert not out.exists()

    (out / "scripts").mkdir(parents=True)
    (out / "scripts/fixed.py").touch()
    findings = publish_findings(report, runs, out, entries)
    assert [one.harm for one in findings] == [Harm.SILENT_IN_COMMON_CALLS, Harm.SILENT_IN_CORNERS]
    assert [file.name for file in (out / "scripts").iterdir()] == [f"{ZOOM.name}.py"]
    index = (out / "findings.md").read_text()
    assert f"| 1 | [{ZOOM.name}](findings/scipy.md#{ZOOM.name}) | scipy | 0 in place of 1 |" in index
    assert "mlu" not in index and limit.name not in index
    assert "scipy.ndimage.zoom(plane, zoom=(3.25,), order=1)" in (out / "findings/scipy.md").read_text()
    assert "mlu (emulated)" in (out / "findings/emulated.md").read_text()
    assert limit.name in (out / "findings/limits.md").read_text()


def test_the_readme_takes_its_numbers_from_the_run_and_its_words_must_fit(zoom):
    names = ("torch-grid-sample-offsets-wrap", "xla-16-bit-linear-gradient-is-float32")
    others = [Finding(DEFECTS[name], zoom.seen, zoom.script, Reach()) for name in names]
    own = Finding(*zoom, Reach())
    assert "Zoom 8 ones to 26, and the last should be 1, but is 0." in readme_defects([*others, own])
    with pytest.raises(FindingsError, match="no longer a defect"):
        readme_defects(others)
    with pytest.raises(FindingsError, match="no longer fit"):
        readme_defects([*others, own._replace(fault=Fault((replace(ZOOM.entry, case=COMMON),)))])


def test_text_stays_text():
    markup = "<img src=x> [a](b) | *c*\n# d"
    links = {"source": "javascript:alert(1)", "upstream": "https://example.org/a) <b>"}
    one = finding("loud", "error", message=f"Oops: ```\n```\n{markup}", cause=markup, contradicts=markup, **links)
    _, cause, _, outcome, facts, *_ = defect_blocks(one, [markup])
    assert cause == r"&lt;img src=x&gt; \[a\](b) \| \*c\* \# d"
    assert outcome.startswith("````text\n") and outcome.endswith("\n````")
    assert "<" not in facts and "](javascript" not in facts
    assert "(https://example.org/a%29%20%3Cb%3E)" in facts


def test_a_message_loses_its_folders_and_keeps_its_links():
    message = 'File "/home/me/venv/lib/ops.py", at 0x7f12345678ab; see https://example.org/a/b for n/m'
    assert excerpt(message) == 'File "ops.py", at 0x…; see https://example.org/a/b for n/m'


@pytest.mark.parametrize(
    "fields",
    [{"dtype": "float16", "seed": 3}, {"layout": "NHWC", "direction": "backward"}, {"data": "all_mid"}],
    ids=str,
)
def test_a_large_input_takes_a_few_lines_of_a_script(fields):
    case = Case(shape=(2, 3, 100, 90), size=(80, 70), mode="linear", **fields)
    for name, array in inputs_of(case).items():
        lines, made = input_lines(name, array, case.seed), {"np": np}
        exec(lines, made)
        assert len(lines) < 500
        assert (made[name].shape, made[name].tobytes()) == (array.shape, array.tobytes())


def test_a_baseline_keeps_what_a_fault_contradicts_and_where_it_was_reported(cli, write):
    matrix = write("m.yaml", "{shape: 1x2x4x4, size: 8, mode: linear}")
    kernel = write("board.py", "def forward(case, x):\n    raise RuntimeError('no DMA')")
    keys = "contradicts: Its datasheet., upstream: 'https://example.org/7'"
    known = write("known.yaml", f"- {{name: fault, backend: board, select: mode=linear, cause: No., {keys}}}")
    cli("run", matrix, "-b", kernel, "--known", known, "--out", "run")
    cli("baseline", "run", "--out", "baseline.yaml")
    (entry,) = read_known(Path("baseline.yaml"))
    assert (entry.contradicts, entry.upstream) == ("Its datasheet.", "https://example.org/7")
