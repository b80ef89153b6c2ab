"""What a run says about real frameworks is fair: the right class, and neither too wide nor too narrow a cause."""

import json
from pathlib import Path

import pytest

from conformance import Case
from tests.conftest import needs_backend, rows_of

FLOOR = "asymmetric-floor"
CROP = "tf_crop_and_resize-roi=-0.15x1.3"
PILLOWS_CUBIC = "half_pixel-cubic_a=-0.5-exclude_outside-antialias"
BESIDE_ZERO = "reshape-0x3-target=0x-1-float32-forward-invalid"
CLASSES = {
    "torch": {
        f"resize-nearest-1x1x1x3-scale=1x2.25-{FLOOR}-float32-NCHW-forward": "documented",
        f"resize-nearest-1x1x1x3-scale=1x2.25-{FLOOR}-float32-NCHW-backward": "documented",
        f"resize-nearest-1x1x1x70-scale=1x2.01-{FLOOR}-float32-NCHW-forward": None,
        f"resize-nearest-1x1x1x70-scale=1x2.01-{FLOOR}-float32-NCHW-backward": "defect",
        f"resize-nearest-1x1x2-size=82-{FLOOR}-float64-NCHW-backward-data=ones": "defect",
        "resize-adaptive-1x2x4x4-size=0x0-float32-NCHW-forward-invalid": "documented",
    },
    "onnxruntime": {
        "resize-linear-1x2x4x4-scale=0.1x0.1-half_pixel-float32-NCHW-forward-invalid": "documented",
        "resize-nearest-1x1x3-size=1000003-align_corners-round_prefer_ceil-float32-NHWC-forward": "documented",
        f"resize-nearest-1x1x2-size=3-{CROP}-extrapolation=300-floor-uint8-NCHW-forward": "limit",
    },
    "pillow": {f"resize-cubic-1x1x3x3-size=6x6-{PILLOWS_CUBIC}-uint8-NCHW-forward-data=extremes": "documented"},
    "litert": {BESIDE_ZERO: "documented"},
    "jax": {"resize-linear-1x2x4x4-size=0x0-half_pixel-float32-NCHW-forward-invalid": "documented"},
}


def run_cases(cli, write, name, case_ids):
    groups = [{key: spelt(value) for key, value in Case.parse(case_id).written.items()} for case_id in case_ids]
    cli("run", write("m.yaml", json.dumps(groups)), "-b", name, "-j", 1, "--out", "run")
    return rows_of("run"), json.loads(Path("run/run.json").read_text())["known"]


def spelt(value):
    return [str(item) for item in value] if isinstance(value, tuple) else str(value)


@pytest.mark.parametrize("name", CLASSES)
def test_what_a_framework_does_on_purpose_is_not_called_a_defect(name, cli, write):
    needs_backend(name)
    rows, known = run_cases(cli, write, name, CLASSES[name])
    assert {row["case"]: row["known"] and known[row["known"]].get("class") for row in rows} == CLASSES[name]


def test_onnx_runtimes_copy_is_blamed_only_where_it_happens(cli, write):
    needs_backend("onnxruntime")
    whole, one_axis, antialiased = (
        f"resize-linear-1x1x2x4-scale={scale}-float32-NCHW-forward"
        for scale in ("1x1.125-half_pixel", "2x1.125-half_pixel", "2x1.125-half_pixel-antialias")
    )
    rows, known = run_cases(cli, write, "onnxruntime", [whole, one_axis, antialiased])
    causes = {row["case"]: row["known"] and known[row["known"]]["cause"] for row in rows}
    assert causes[whole].startswith("Where no extent changes")
    assert causes[one_axis] is None
    assert causes[antialiased].startswith("The antialiasing kernel")
