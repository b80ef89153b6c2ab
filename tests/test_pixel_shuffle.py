"""depth_to_space and space_to_depth: their meaning, cases, diagnoses, scripts, exports and audits."""

import json
import math
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from conformance import Case
from conformance.backends.plugin import Plugin
from conformance.cases.mending import is_legal, nearest_legal
from conformance.cases.model import changed
from conformance.cases.suites import select_cases
from conformance.cases.writing import as_yaml
from conformance.errors import InputError
from conformance.exchange.audit.comparing import compare_models
from conformance.explain.diagnosis import diagnose
from conformance.explain.evidence import evidence_of
from conformance.explain.origin import locate
from conformance.explain.shrink import shrink
from conformance.models.auditor import DescribedNode, Unresolved
from conformance.models.inputs import Given, settled
from conformance.operators.registry import operator_named
from conformance.reports.features import profile_of
from conformance.verdicts.judge import judge
from reference.operators.pixel_shuffle import depth_to_space, space_to_depth
from tests.conftest import ROOT, needs, needs_backend, rows_of
from tests.kernels.pixel_shuffle import CORRECT, FAULTS, BySlices, KeepsItsPlan, right
from tests.test_onnx_cases import onnx_cases

OPS = ("depth_to_space", "space_to_depth")
PLAIN = Case.parse("depth_to_space-2x12x2x5-block=2-CRD-float32-NCHW-forward")


def cases_of(groups, selector=""):
    with tempfile.TemporaryDirectory() as folder:
        matrix = Path(folder, "matrix.yaml")
        matrix.write_text(as_yaml(groups))
        return [case for case, _ in select_cases([str(matrix)], selector)]


@cache
def shuffles(name):
    """Those of a shipped suite, without the time that reading every operator's takes."""
    return cases_of(group for op in OPS for group in operator_named(op).suite(name))


def failures(kernel, cases):
    backend = Plugin("kernel", kernel)
    verdicts = (judge(case, backend) for case in cases)
    return [verdict for verdict in verdicts if verdict.row["status"] != "pass"]


# The meaning

# Element [0, k, 0, w] is 10·k + w.
DEEP = (10 * np.arange(8)[:, None] + np.arange(2)).reshape(1, 8, 1, 2)
WIDE = {
    "DCR": [[[[0, 20, 1, 21], [40, 60, 41, 61]], [[10, 30, 11, 31], [50, 70, 51, 71]]]],
    "CRD": [[[[0, 10, 1, 11], [20, 30, 21, 31]], [[40, 50, 41, 51], [60, 70, 61, 71]]]],
}


@pytest.mark.parametrize("order", WIDE)
def test_indices_worked_out_from_the_formula(order):
    wide = np.array(WIDE[order])
    np.testing.assert_array_equal(depth_to_space(DEEP, 2, order=order), wide, strict=True)
    np.testing.assert_array_equal(space_to_depth(wide, 2, order=order), DEEP, strict=True)
    deep_last, wide_last = np.moveaxis(DEEP, 1, 3), np.moveaxis(wide, 1, 3)
    np.testing.assert_array_equal(depth_to_space(deep_last, 2, order=order, layout="NHWC"), wide_last, strict=True)
    np.testing.assert_array_equal(space_to_depth(wide_last, 2, order=order, layout="NHWC"), deep_last, strict=True)


@pytest.mark.parametrize(
    ("node", "move", "fewest"), [("DepthToSpace", depth_to_space, 2), ("SpaceToDepth", space_to_depth, 4)]
)
def test_every_node_test_of_onnx(node, move, fewest):
    cases = list(onnx_cases(node))
    assert len(cases) >= fewest
    for name, (x,), attributes, output in cases:
        result = move(x, attributes["blocksize"], order=attributes.get("mode", "DCR"))
        np.testing.assert_array_equal(result, output, err_msg=name, strict=True)


@pytest.mark.parametrize("move", [depth_to_space, space_to_depth])
def test_the_result_is_a_new_array_of_the_same_type(move):
    x = np.ones((1, 4, 2, 2), np.uint8)
    y = move(x, np.int64(1))
    assert (y.dtype, np.shares_memory(x, y), y.flags.c_contiguous) == (np.uint8, False, True)


@pytest.mark.parametrize(
    ("move", "shape", "arguments", "words"),
    [
        (depth_to_space, (1, 6, 2, 2), {"block": 2}, "6, is not a multiple of 2 × 2"),
        (space_to_depth, (1, 1, 4, 3), {"block": 2}, "4 and 3, are not both multiples of 2"),
        (space_to_depth, (1, 4, 4), {"block": 2}, "4 axes, not 3"),
        (depth_to_space, (1, 4, 2, 2), {"block": -2}, "at least 1"),
        (depth_to_space, (1, 4, 2, 2), {"block": 2.0}, "one integer"),
        (depth_to_space, (1, 4, 2, 2), {"block": 2, "order": "RCD"}, "unknown order"),
        (depth_to_space, (1, 4, 2, 2), {"block": 2, "layout": "HWC"}, "unknown layout"),
    ],
)
def test_the_reference_refuses_a_bad_call(move, shape, arguments, words):
    with pytest.raises((ValueError, TypeError), match=words):
        move(np.zeros(shape), **arguments)


# Cases


def test_an_id_spells_the_order_and_the_layout():
    case = Case(op="space_to_depth", shape="1x2x4x6", block=2)
    assert (case.id, case.output_shape) == ("space_to_depth-1x2x4x6-block=2-DCR-float32-NCHW-forward", (1, 8, 2, 3))
    assert Case.parse(case.id) == case


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"block": None}, "block is required"),
        ({"block": 3}, "mark an illegal call"),
        ({"block": 0}, "at least 1"),
        ({"block": "2x2"}, "block: '2x2' is not a number"),
        ({"block": 10**30, "invalid": True}, "block: is over the limit"),
        ({"shape": "1x0x4096x4096", "block": 4096}, "over the limit"),
        ({"shape": "8x2x3", "invalid": True}, "not 3 axes"),  # which is legal in torch
        ({"order": "CDR"}, "unknown order"),
    ],
)
def test_a_bad_case_is_refused(fields, words):
    with pytest.raises(InputError, match=words):
        Case(**{"op": "depth_to_space", "shape": "1x8x2x3", "block": 2} | fields)


def test_one_matrix_crosses_both_operators(tmp_path):
    matrix = tmp_path / "m.yaml"
    matrix.write_text(f"{{shape: 1x36x6x6, matrix: {{op: {list(OPS)}, block: [2, 3], order: [dcr, crd]}}}}")
    assert len(list(select_cases([str(matrix)]))) == 8
    assert len(list(select_cases([str(matrix)], "block>2 order=CRD"))) == 2


def test_every_illegal_call_is_illegal_and_has_a_control_that_all_frameworks_take():
    for case in shuffles("invalid"):
        control = nearest_legal(case)
        assert not is_legal(case)
        assert (control.block, control.order, control.layout) == (2, case.order, case.layout)
        assert 0 not in control.shape


def test_a_call_that_is_wrongly_marked_illegal_is_its_own_control():
    assert is_legal(changed(PLAIN, invalid=True))


def test_random_cases_follow_their_seed():
    first, again, other = (cases_of(operator_named(OPS[1]).random_groups(seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert failures(BySlices(), first) == []


def test_a_case_has_rows_for_its_order_and_its_block():
    rows = profile_of(changed(PLAIN, shape=(1, 49, 1, 1), block=7)).features
    assert {row.section for row in rows} == {"Depth to space"}
    assert [row.name for row in rows[:2]] == ["depth_to_space, CRD", "depth_to_space, block over 4"]


# Kernels


@pytest.mark.parametrize("style", CORRECT)
def test_a_correct_kernel_has_no_failure(style):
    cases = [case for name in ("smoke", "full", "special", "invalid") for case in shuffles(name)]
    assert [verdict.case.id for verdict in failures(CORRECT[style], cases)] == []


@pytest.mark.parametrize("op", OPS)
@pytest.mark.parametrize("name", FAULTS)
def test_smoke_catches_a_planted_fault_and_no_diagnosis_is_wrong(name, op):
    fault = FAULTS[name]
    backend = Plugin("kernel", fault.kernel)
    failed = failures(fault.kernel, [case for case in shuffles("smoke") if case.op == op])
    assert {verdict.row["status"] for verdict in failed} == {"fail"}
    some = failed[:: math.ceil(len(failed) / 12)]
    diagnoses = list(filter(None, (diagnose(verdict, backend) for verdict in some)))
    assert diagnoses
    assert [one.text for one in diagnoses if not set(one.changes) <= set(fault.truths)] == []


def test_the_sequence_catches_a_plan_that_is_kept_for_another_block():
    for op in OPS:
        steps = cases_of(operator_named(op).suite("smoke"), "group=sequence/shuffle-plans")
        assert 3 in {verdict.case.block for verdict in failures(KeepsItsPlan(), steps)}


def test_a_fault_of_the_gradient_alone_is_called_so():
    backend = Plugin("kernel", FAULTS["gradient_ignores_order"].kernel)
    assert diagnose(judge(changed(PLAIN, direction="backward"), backend), backend).gradient_only


def test_a_move_that_no_hypothesis_has_is_only_called_a_reordering_and_is_traced():
    kernel = BySlices()
    kernel.move = lambda call, array: right(call, array)[..., ::-1].copy()
    backend = Plugin("kernel", kernel)
    verdict = judge(Case(op="depth_to_space", shape="1x1x1x2", block=1, data="ramp"), backend)
    evidence = evidence_of(verdict, backend)
    assert list(evidence.origin_of_worst("expected")) == ["  expected value is that of x[0, 0, 0, 0]"]
    assert list(evidence.measured_origin("It")) == ["It takes it from x[0, 0, 0, 1]"]
    assert [change.name for change in diagnose(judge(PLAIN, backend), backend).changes] == ["reordered"]


def test_the_other_operator_is_known_by_its_shape():
    kernel = BySlices()
    kernel.forward = lambda case, x: space_to_depth(x, case.block)
    backend = Plugin("kernel", kernel)
    verdict = judge(changed(PLAIN, shape=(1, 4, 2, 2)), backend)
    assert [change.name for change in diagnose(verdict, backend).changes] == ["shuffle-inverted"]


def test_a_failure_shrinks_to_one_block_of_two_channels():
    backend = Plugin("kernel", FAULTS["order_ignored"].kernel)
    verdict = judge(Case.parse("space_to_depth-3x5x12x8-block=4-CRD-int16-NHWC-forward-seed=3"), backend)
    smallest = shrink(verdict, diagnose(verdict, backend), backend, None, [])
    assert smallest.case.id == "space_to_depth-1x2x2x2-block=2-CRD-float32-NCHW-forward"


def test_the_manual_names_every_diagnosis_and_model():
    operator, manual = operator_named(OPS[0]), (ROOT / "docs/pixel-shuffle.md").read_text()
    assert [name for name in (*operator.explainer.wordings, *operator.fault_models) if f"`{name}`" not in manual] == []


# Commands and real frameworks


def test_an_export_is_judged(cli):
    cli("export", PLAIN.id, changed(PLAIN, order="DCR").id, "--features", OPS[0], "--out", "cases")
    for folder in Path("cases").glob("0*"):
        block = json.loads((folder / "case.json").read_text())["block"]
        np.save(folder / "result.npy", depth_to_space(np.load(folder / "x.npy"), block))
    cli("judge", "cases", "--out", "run", status=1)
    assert [row["status"] for row in rows_of("run")] == ["fail", "pass"]
    assert "the order DCR, not CRD" in rows_of("run")[0]["diagnosis"]


def test_an_exported_onnx_test_is_valid_and_holds_in_the_evaluator(cli):
    needs(module="onnx")
    import onnx
    from onnx.reference import ReferenceEvaluator

    other = "space_to_depth-2x3x4x10-block=2-CRD-float32-NCHW-forward"
    cli("export", PLAIN.id, other, "--features", ",".join(OPS), "--format", "onnx", "--out", "cases")
    folders = list(Path("cases").glob("test_*"))
    assert len(folders) == 2
    for folder in folders:
        model = onnx.load(folder / "model.onnx")
        onnx.checker.check_model(model, full_check=True)
        files = (folder / f"test_data_set_0/{name}_0.pb" for name in ("input", "output"))
        x, y = (onnx.numpy_helper.to_array(onnx.load_tensor(file)) for file in files)
        np.testing.assert_array_equal(ReferenceEvaluator(model).run(None, {"x": x})[0], y, strict=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["torch", "tensorflow", "paddle", "keras", "onnxruntime", "openvino", "litert"])
def test_a_framework_passes_what_it_takes(name, real):
    cases = [case for case in shuffles("smoke") if case.block == 3 and case.shape[0] == 2]
    verdicts = [judge(case, real(name)) for case in cases]
    assert {verdict.row["status"] for verdict in verdicts} <= {"pass", "unsupported"}
    assert {verdict.case.op for verdict in verdicts if verdict.row["status"] == "pass"} == set(OPS)


@pytest.mark.slow
def test_an_importer_that_drops_the_order_is_found_out_and_its_script_fails(real, cli):
    case, backend = Case.parse("space_to_depth-1x2x2x2-block=2-CRD-float32-NCHW-forward"), real("openvino+onnx")
    verdict = judge(case, backend)
    if verdict.row["status"] == "pass":
        pytest.skip("this version's importer reads the mode")
    locate(verdict, backend)
    assert verdict.row["origin"] == "conversion"
    assert changed(case, order="DCR").id in verdict.row["origin_reason"]
    cli("repro", case.id, "-b", "openvino+onnx", "--script", "script.py", status=1)
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert (done.returncode, "AssertionError" in done.stderr) == (1, True)


# Audits


@pytest.fixture
def model(tmp_path, monkeypatch):
    needs(module="onnx")
    import onnx.parser

    from conformance.models.formats import onnx_file

    def read(node, shape="1,8,2,4", opset=18):
        text = f'<ir_version: 8, opset_import: ["" : {opset}]> g (float[{shape}] x) => (float[] y) {{ y = {node}(x) }}'
        onnx.save(onnx.parser.parse_model(text), tmp_path / "m.onnx")
        file = onnx_file.OnnxFile(tmp_path / "m.onnx", (None, None))
        return file.read(settled(file.inputs, Given()))

    monkeypatch.setattr(onnx_file, "installed", lambda _: False)  # shape inference is enough
    return read


DCR, CRD = "DepthToSpace<blocksize = 2>", 'DepthToSpace<blocksize = 2, mode = "CRD">'


@pytest.mark.parametrize(
    ("node", "opset", "expected"),
    [
        (DCR, 9, "depth_to_space-1x8x2x4-block=2-DCR-float32-NCHW-forward"),
        (CRD, 18, "depth_to_space-1x8x2x4-block=2-CRD-float32-NCHW-forward"),
        ('SpaceToDepth<blocksize = 2, mode = "CRD">', 28, "space_to_depth-1x8x2x4-block=2-CRD-float32-NCHW-forward"),
        ('SpaceToDepth<blocksize = 2, mode = "CRD">', 18, "has no attribute 'mode'"),
        ('DepthToSpace<blocksize = 2, mode = "crd">', 18, "neither DCR nor CRD"),
        ("DepthToSpace<blocksize = 3>", 18, "not a multiple of 3 × 3"),
        ("DepthToSpace", 18, "no blocksize"),
    ],
)
def test_a_node_of_onnx_is_a_case_or_says_why_not(model, node, opset, expected):
    (read,) = model(node, opset=opset).nodes
    assert expected in (read.case.id if read.case else read.problem)


def test_the_order_is_compared_with_the_source(model):
    (changed_order,) = compare_models(model(CRD), model(DCR, opset=9), [])
    assert (changed_order.outcome, changed_order.change.figures) == ("changed", {"share_differing": 0.75})
    assert (changed_order.advice.opset, "mode='CRD'" in changed_order.advice.code) == (11, True)
    (one_channel,) = compare_models(model(CRD, "1,4,2,4"), model(DCR, "1,4,2,4"), [])
    assert one_channel.outcome == "the same"
    inverse = compare_models(model(DCR), model("SpaceToDepth<blocksize = 2>"), [])
    assert [one.outcome for one in inverse] == ["not compared"] * 2


def test_what_no_case_can_say_is_not_read():
    auditor = operator_named(OPS[0]).auditor()
    volume = {"block_size": 2, "mode": "depth_first"}
    for node in (
        DescribedNode("openvino", "DepthToSpace", volume, "float32", (1, 8, 2, 2, 2), None, None),
        DescribedNode("torch", "aten.pixel_shuffle.default", {"upscale_factor": "n"}, "float32", (4, 2, 2), None, None),
    ):
        with pytest.raises(Unresolved):
            auditor.read_described(node)


EXPORTS = """
import numpy as np, torch
from conformance.backends.frameworks.litert import one_operator_model
from conformance.backends.frameworks.openvino import core
from conformance.operators.pixel_shuffle.calls.litert import depth_to_space

torch.export.save(torch.export.export(torch.nn.PixelShuffle(2), (torch.zeros(1, 8, 2, 3),)), "m.pt2")
stored = np.zeros((1, 2, 3, 8), np.int8)
quantised = one_operator_model(lambda: depth_to_space(2), stored, [1, 4, 6, 2], (0.5, 3, 0.5, 3))
open("m.tflite", "wb").write(quantised)
core()
import openvino as ov, openvino.opset11 as ops
x = ops.parameter([1, 8, 2, 3], np.float32)
ov.save_model(ov.Model([ops.depth_to_space(x, "depth_first", 2)], [x]), "m.xml")
"""


@pytest.mark.slow
def test_the_other_formats_are_read_and_compared(cli):
    for name in ("torch", "litert", "openvino"):
        needs_backend(name)
    subprocess.run([sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{EXPORTS}"], check=True)

    def audit(*arguments, status):
        report = json.loads(cli("audit", *arguments, "--json", status=status).stdout)
        (node,), (compared,) = report["nodes"], report["compared"]
        return node["case"], list(node["verdicts"].values()), compared["outcome"]

    same = audit("m.xml", "--source", "m.pt2", "--trust", "-b", "openvino", status=0)
    assert same == ("depth_to_space-1x8x2x3-block=2-CRD-float32-NCHW-forward", ["pass: tight"], "the same")
    other = audit("m.tflite", "--source", "m.xml", "-b", "litert", status=1)
    assert other == ("depth_to_space-1x8x2x3-block=2-DCR-int8-NHWC-forward", ["pass: tight"], "changed")
