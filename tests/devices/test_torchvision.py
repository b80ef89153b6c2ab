"""What needs the real torchvision: `port` on its transforms, and `audit` on a segmentation network of its own."""

import json
import subprocess
import sys

from conformance.backends.registry import find_backend
from tests import test_port_tables as tables
from tests.conftest import ROOT, needs_backend, needs_device
from tests.test_audit_of_exports import outcomes


def test_what_port_knows_of_it_is_true():
    needs_device("torchvision")
    tables.check_library("torchvision")


def test_a_compose_is_checked_on_the_kind_of_input_that_it_shows(cli):
    needs_device("torchvision")
    needs_backend("pillow")
    call = "transforms.Compose([transforms.Resize(256), transforms.CenterCrop(224), transforms.ToTensor()])"
    result = json.loads(cli("port", call, "--shape", "1x3x375x500", "--to", "pillow", "--json").stdout)
    [pillow] = result["answers"]
    assert (pillow["answer"], pillow["gap"]["uint8"]["largest"]) == ("the same", 0)
    assert "size=(341, 256)" in pillow["code"]


def test_every_resize_of_a_segmentation_network_is_resolved_and_compared(cli):
    needs_device("torchvision")
    needs_backend("torch+onnx")
    needs_backend("openvino")
    script = ROOT / "tests/exports/from_torchvision.py"
    for command in (
        [find_backend("torchvision").interpreter or sys.executable, script],
        [sys.executable, script, "onnx"],
    ):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def audit(name, status=0):
        options = "--source", "lraspp.pt2", "--trust", "-b", "onnxruntime", "--json"
        return json.loads(cli("audit", name, *options, status=status).stdout)

    assert outcomes(audit("10.onnx", status=1)) == ["changed"] * 2
    for name in ("11.onnx", "newest.onnx", "QDQ.onnx", "11.xml"):
        assert outcomes(audit(name)) == ["the same"] * 2

    # The meaning is kept, but ONNX Runtime's uint8 kernel has a fault of its own.
    report = audit("QOperator.onnx", status=1)
    assert outcomes(report) == ["the same"] * 2
    assert "truncated" in report["nodes"][-1]["verdicts"]["onnxruntime"]
