import json
import math
import subprocess
import sys

import pytest

from conformance import Case
from conformance.backends.plugin import Plugin
from conformance.operators.resize.identifying.calls import identify
from tests.conftest import needs_backend
from tests.kernels.planted import FAULTS, Noisy


def repro(cli, case_id, backend, *options, status=1):
    needs_backend(backend)
    return json.loads(cli("repro", f"resize-{case_id}", "-b", backend, "--json", *options, status=status).stdout)


def test_mlus_gradient_is_diagnosed_and_shrinks(cli):
    result = repro(cli, "linear-1x3x224x224-size=299x299-half_pixel-float32-NCHW-backward", "mlu", "--shrink")
    assert result["diagnosis"].startswith("asymmetric coordinates in place of half_pixel")
    assert (result["status"], result["known"]) == ("fail", "mlu-gradient-not-half-pixel")
    assert math.prod(Case.parse(result["shrunk"]).shape) <= 4
    assert "asymmetric" in repro(cli, result["shrunk"].removeprefix("resize-"), "mlu")["diagnosis"]


@pytest.mark.parametrize(
    ("backend", "case_id", "diagnosis"),
    [
        ("npu", "linear-1x1x2x700-size=2x2100-half_pixel-float16-NCHW-forward", "float16 coordinates"),
        ("fpga", "nearest-1x3x4x4-size=8x8-asymmetric-floor-float16-NHWC-forward", "unwritten output"),
        ("torch", "nearest-1x1x1x3-scale=1x2.25-asymmetric-floor-float32-NCHW-forward", "the scale is ignored"),
        (
            "tensorflow",
            "cubic-1x1x1x2-size=1x3-half_pixel-cubic_a=-0.5-exclude_outside-float32-NHWC-forward",
            "quantised weights",
        ),
    ],
)
def test_real_faults_are_diagnosed(cli, backend, case_id, diagnosis):
    found = repro(cli, case_id, backend)["diagnosis"]
    assert found.startswith(diagnosis)
    assert ", or " not in found


CASE = "linear-1x2x5x7-size=6x9-half_pixel-float32-NCHW-forward"


def test_a_pass_has_no_diagnosis(cli, kernel):
    assert repro(cli, CASE, kernel(), status=0)["diagnosis"] is None


def test_where_nothing_fits_it_shows_the_real_weights(cli, kernel):
    smeared = kernel("x = 0.9 * x + 0.1 * np.roll(x, 2, axis=-1)")
    text = cli("repro", f"resize-{CASE}", "-b", smeared, "--script", "bug.py", status=1).stdout
    for part in (
        "Worst element",
        "source coordinate",
        "expected taps",
        "allowed",
        "#########",
        "Diagnosis: none",
        "W: seen {",
    ):
        assert part in text
    assert subprocess.run([sys.executable, "bug.py"], capture_output=True).returncode == 1
    kernel()
    assert subprocess.run([sys.executable, "bug.py"], capture_output=True).returncode == 0


def test_a_script_never_replaces_the_kernel(cli, kernel):
    cli("repro", f"resize-{CASE}", "-b", kernel("x = x + 1"), "--script", "kernel.py", status=2)


def test_crashes_and_hangs_reproduce(cli, kernel):
    result = repro(cli, CASE, kernel("if case.size[1] > 4: os.abort()"), "--shrink")
    assert (result["status"], Case.parse(result["shrunk"]).shape[:3]) == ("crash", (1, 1, 1))
    assert repro(cli, CASE, kernel("time.sleep(99)"), "--timeout", 0.3)["status"] == "timeout"


COMPUTED_AS_ASKED = {
    "torch": [
        *("nearest, asymmetric, floor", "nearest, half_pixel, round_prefer_ceil", "linear, half_pixel"),
        *("linear, align_corners", "cubic, half_pixel, a=-0.75", "cubic, align_corners, a=-0.75", "adaptive"),
        *(
            f"{mode}, exclude_outside, antialias"
            for mode in ("linear, half_pixel", "cubic, half_pixel, a=-0.5", "lanczos3, half_pixel")
        ),
    ],
    "tensorflow": [
        "nearest, asymmetric, floor",
        "nearest, half_pixel, round_prefer_ceil",
        "nearest, align_corners, round_prefer_ceil",
        *("linear, half_pixel", "linear, asymmetric", "linear, align_corners", "area"),
        *("cubic, asymmetric, a=-0.75", "cubic, align_corners, a=-0.75", "cubic, half_pixel, a=-0.5, exclude_outside"),
        *("linear, half_pixel, exclude_outside, antialias", "lanczos3, half_pixel, exclude_outside"),
        "lanczos5, half_pixel, exclude_outside, antialias",
    ],
}


@pytest.mark.parametrize("name", COMPUTED_AS_ASKED)
def test_identify_recovers_what_a_framework_computes(name, cli):
    needs_backend(name)
    calls = {call["call"]: call for call in json.loads(cli("identify", "-b", name, "--json").stdout)["calls"]}
    for method in COMPUTED_AS_ASKED[name]:
        found = [candidate["text"] for candidate in calls[method]["computes"]]
        # Without a fractional scale, nothing tells half_pixel from its symmetric form.
        assert found in ([method], [method, method.replace("half_pixel", "half_pixel_symmetric")])
    linear = calls["linear, half_pixel"]
    assert linear["extent_1"] == "the centre"
    if name == "torch":
        assert linear["size"] == ["floor in float64"]
    else:
        assert "1/1024" in calls["cubic, asymmetric, a=-0.75"]["precision"]


def accepting_one_method(mode, kernel):
    class Narrowed:
        def forward(self, case, x):
            if case.mode != mode or case.coordinates != "half_pixel" or case.antialias or case.exclude_outside:
                raise NotImplementedError
            return kernel.forward(case, x)

    return Plugin("kernel", Narrowed())


def test_identify_goes_by_the_outputs():
    def computes(mode, kernel):
        call = next(identify(accepting_one_method(mode, kernel)))
        return [candidate["text"] for candidate in call["computes"]]

    assert computes("linear", FAULTS["half-pixel offset missing"].kernel) == ["linear, asymmetric"]
    assert computes("cubic", FAULTS["coefficient slightly off"].kernel) == ["cubic, half_pixel, a=-0.74"]
    assert computes("linear", FAULTS["zero padding"].kernel) == ["linear, half_pixel, beyond the edge zeros"]
    assert computes("linear", Noisy(0.01)) == []


def test_identify_answers_for_one_type_and_says_which(cli, kernel):
    body = """
        if (case.mode, case.coordinates) != ("linear", "half_pixel") or case.antialias or case.exclude_outside:
            raise NotImplementedError
        if case.dtype == "float32":
            x = x * 2
    """
    doubling = kernel(body)
    done = cli("identify", "-b", doubling)
    assert "computes: none of these, in float32" in done.stdout
    assert "--dtype float16" in done.stderr

    call = json.loads(cli("identify", "-b", doubling, "--dtype", "fp16", "--json").stdout)["calls"][0]
    assert (call["dtype"], call["computes"][0]["text"]) == ("float16", "linear, half_pixel")
