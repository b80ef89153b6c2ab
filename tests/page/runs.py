"""The runs whose pages are tested."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

from conformance.reports.build import report_of, tally
from conformance.reports.html import as_html
from conformance.runs.folder import find_runs
from tests.conftest import COMMAND, HONEST, rows_of

HOSTILE = "</script><img src=x onerror=alert(1)> {{ 7 * 7 }} &amp;"
HOSTILE_NAME = "=1+1 <i>|`_k_&#"
SOURCE = "https://example.org/manual#resize"
UPSTREAM = "https://example.org/issues/1"
NO_AREA = "it has no area filter"
NO_SHRINKING = "it cannot shrink with channels last"

# Where no extent changes, any call passes for area.
_PARTIAL = f"""
backward = honest.backward
def forward(case, x):
    if case.op == "resize" and case.mode == "area" and case.size != case.shape[2:]:
        raise NotImplementedError({NO_AREA!r})
    if case.op == "resize" and case.layout == "NHWC" and case.size[0] < 5:
        raise NotImplementedError({NO_SHRINKING!r})
    differs = case.op == "resize" and case.mode == "nearest"
    return honest.forward(case, x * 2 if differs else x)
"""
_FAULTY = f"""
def forward(case, x):
    y = honest.forward(case, x).copy()
    if case.op == "resize" and case.mode == "cubic" and case.size[0] == 9:
        raise ValueError({HOSTILE!r})
    if case.op == "resize" and case.mode == "linear" and case.size[0] == 40:
        y[0, 1, 1, 1] = float("nan")
    if case.op == "resize" and case.mode == "nearest":
        y[0, 1, 1, 1] += 3
    return y
"""
_SIZES = [4, 9, 11, [3, 4], [5, 7], 40]
_GROUPS = [
    {
        "name": HOSTILE,
        "shape": "1x2x5x7",
        "matrix": {
            "size": _SIZES,
            "mode": ["linear", "cubic"],
            "coordinates": ["half_pixel", "align_corners"],
            "dtype": ["float32", "float16"],
            "layout": ["NCHW", "NHWC"],
            "direction": ["forward", "backward"],
        },
    },
    {"shape": "1x2x5x7", "mode": "linear", "matrix": {"scale": [2, 3]}},
    {"shape": "1x2x5x7", "mode": "linear", "align_corners": True, "out_size": 8},
    {"shape": "1x2x5x7", "mode": "area", "matrix": {"size": _SIZES}},
    {"shape": "1x2x5x7", "mode": "adaptive", "size": 3},
    {"shape": "1x2x5x7", "mode": "nearest", "rounding": "round_prefer_ceil", "matrix": {"size": _SIZES}},
    {"op": "depth_to_space", "shape": "1x4x2x2", "block": 2, "matrix": {"order": ["CRD", "DCR"]}},
]
_KNOWN = [
    {"name": "gain", "backend": "partial", "select": "mode=nearest", "cause": "Meant.", "class": "documented"}
    | {"source": SOURCE},
    {"name": "spike", "backend": HOSTILE_NAME, "select": "mode=nearest", "cause": HOSTILE, "class": "defect"}
    | {"contradicts": "Its manual promises a copy.", "upstream": UPSTREAM},
]


class Published(NamedTuple):
    address: str
    report: dict
    tallies: object


def publish(folder, *runs):
    tallies = tally(find_runs(list(map(str, runs))))
    report = report_of(tallies)
    (folder / "page.html").write_text(as_html(report, tallies), "utf-8")
    return Published((folder / "page.html").as_uri(), report, tallies)


def _run(folder, out, *arguments):
    done = subprocess.run([*COMMAND, "run", "--no-retry", *arguments, "--out", out], cwd=folder, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return folder / out


def mixed_run(folder):
    """The MLU, a kernel that declines some calls, and a faulty one whose name and messages look like markup."""
    (folder / "partial.py").write_text(HONEST + _PARTIAL)
    (folder / f"{HOSTILE_NAME}.py").write_text(HONEST + _FAULTY)
    (folder / "m.yaml").write_text(json.dumps(_GROUPS))
    (folder / "known.yaml").write_text(json.dumps(_KNOWN))
    backends = ["-b", "mlu", "-b", "partial.py", "-b", f"{HOSTILE_NAME}.py"]
    return _run(folder, "run", "m.yaml", *backends, "--known", "known.yaml")


def run_of_namesakes(folder):
    """Calls that people's words hardly tell apart, on a kernel that declines 3-D input."""
    declining = "if len(case.shape) == 5: raise NotImplementedError('no 3-D')"
    (folder / "flat.py").write_text(
        f"{HONEST}def forward(case, x):\n    {declining}\n    return honest.forward(case, x)\n"
    )
    calls = [
        {"mode": "linear"},
        {"mode": "linear", "coordinates": "align_corners"},
        {"mode": "linear", "antialias": True, "exclude_outside": True},
        {"mode": "nearest", "coordinates": "asymmetric", "rounding": "floor"},
        {"mode": "nearest", "rounding": "round_prefer_ceil"},
    ]
    groups = [
        *({"shape": "1x2x5x7", **call, "matrix": {"size": _SIZES, "layout": ["NCHW", "NHWC"]}} for call in calls),
        {"shape": "1x2x5x7", "mode": "linear", "scale": 2},
        {"shape": "1x2x5x200", "mode": "linear", "size": [6, 300]},  # without a long axis, no call is called safe
        {"shape": "1x2x5x7", "mode": "linear", "size": 9, "keep_aspect_ratio_policy": "not_larger"},
        {"shape": "1x2x5x7", "mode": "linear", "size": 9, "dtype": "float64"},
        {"shape": "1x1x3x4x5", "mode": "linear", "size": 6},
    ]
    (folder / "m.yaml").write_text(json.dumps(groups))
    return _run(folder, "run", "m.yaml", "-b", "flat.py", "-b", "mlu")


def two_nights(folder):
    """Four kernels fail on the same 83 cases, and the next night each has changed in its own way."""
    sizes = [[6, width] for width in range(1, 121)]
    (folder / "m.yaml").write_text(json.dumps({"shape": "1x1x5x7", "mode": "linear", "matrix": {"size": sizes}}))
    old_fault = "if case.size[1] <= 83: raise ValueError('old fault')"
    second_night = {
        "trading": "if case.size[1] > 90: raise ValueError('new fault')",
        "dropping": "if case.size[1] <= 83: raise NotImplementedError('dropped')",
        "mending": "pass",
        "worsening": "if case.size[1] < 83: x = x + 100",
    }
    first_night = dict.fromkeys(second_night, old_fault) | {"worsening": "if case.size[1] <= 83: x = x + 1"}
    for night, bodies in (("1", first_night), ("2", second_night)):
        for name, body in bodies.items():
            # The nights' files differ in length, so that no cached bytecode stands in for the second.
            source = f"{HONEST}def forward(case, x):\n    {body}\n    return honest.forward(case, x)\n"
            (folder / f"{name}.py").write_text(source)
        _run(folder, f"nights/{night}", "m.yaml", *(word for name in bodies for word in ("-b", f"{name}.py")))
    return folder / "nights"


def relabelled(run, backend, kinds, folder):
    """A run in which each name of `kinds` has the results of one backend, and that kind of device."""
    info = json.loads(Path(run, "run.json").read_text())
    rows = [row for row in rows_of(run) if row["backend"] == backend]
    entry = info["backends"][backend]
    info["backends"] = {name: entry | {"argument": name, "device_kind": kind} for name, kind in kinds.items()}
    folder.mkdir()
    (folder / "run.json").write_text(json.dumps(info))
    (folder / "cases.txt").write_text(Path(run, "cases.txt").read_text())
    lines = [json.dumps(row | {"backend": name}) + "\n" for name in kinds for row in rows]
    (folder / "results.jsonl").write_text("".join(lines))
    return folder
