"""What is done to save time or memory gives what the plain way gives."""

import ctypes
import json
import os
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from conformance import Case, check
from conformance.cases import inputs
from conformance.cases.model import input_of
from conformance.cases.seeds import IdReader, parse_among_seeds
from conformance.cases.suites import select_cases
from conformance.errors import InputError
from conformance.operators.resize.oracle import pieces as measuring
from conformance.runs.items import Waiting
from conformance.runs.job import Item
from reference.compute import pieces
from tests.conftest import rows_of, suite
from tests.kernels.honest import CORRECT, Kernel

honest = Kernel()
LARGE = [
    {"mode": "linear", "size": [83, 59]},
    {"mode": "linear", "size": [83, 59], "dtype": "float16"},
    {"mode": "cubic", "size": [11, 90], "antialias": True, "layout": "NHWC"},
    {"mode": "cubic", "size": [4, 61]},  # some strips of its gradient get nothing
    {"mode": "cubic", "size": [70, 50], "edges": "wrap"},
    {"mode": "spline3", "size": [70, 50]},
    {"mode": "area", "size": [23, 67]},
    {"mode": "linear", "size": [70, 50], "coordinates": "tf_crop_and_resize", "roi": [-0.21, 1.13], "extrapolation": 3},
]
LARGE += [{**fields, "direction": "backward"} for fields in LARGE]
LARGE += [{"mode": "linear", "size": [83, 59], "dtype": "uint8", "data": data} for data in ("uniform", "all_mid")]
LARGE += [{"mode": "cubic", "size": [83, 59], "data": data} for data in ("nan", "inf")]


def cut_into_small_pieces(monkeypatch):
    monkeypatch.setattr(pieces, "_STRIP_ELEMENTS", 300)
    monkeypatch.setattr(pieces, "PIECE_ELEMENTS", 100)
    monkeypatch.setattr(measuring, "PIECE_ELEMENTS", 100)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("fields", LARGE, ids=lambda fields: "-".join(map(str, fields.values())))
def test_an_output_has_the_same_row_in_pieces_as_whole(fields, monkeypatch):
    case = Case(shape=[2, 2, 47, 41], **fields)
    kernels = [honest, CORRECT["weights in the storage type"], CORRECT["integers rounded after each axis"]]
    whole = [check(case, kernel) for kernel in kernels]
    cut_into_small_pieces(monkeypatch)
    for kernel, row in zip(kernels, whole, strict=True):
        assert row["status"] == "pass"
        # The sums are made in another order, which can change a figure's last digit.
        figures = {key: pytest.approx(value, rel=2e-3) for key, value in row.items() if isinstance(value, float)}
        assert check(case, kernel) == row | figures


@pytest.mark.parametrize("direction", ["forward", "backward"])
def test_a_wrong_element_shows_in_every_strip(direction, monkeypatch):
    cut_into_small_pieces(monkeypatch)
    case = Case(shape=[1, 2, 23, 41], size=[29, 37], mode="linear", direction=direction)

    class Spoiling(Kernel):
        def store(self, case, result):
            result = np.array(super().store(case, result))
            result[0, 1, self.line, -1] += 1e-3
            return result

    kernel = Spoiling()
    for kernel.line in range(23 if case.backward else 29):
        assert check(case, kernel)["wrong"] == 1


def test_truncation_is_found_in_pieces(monkeypatch):
    class Truncating(Kernel):
        def convert(self, case, result, dtype):
            return np.floor(result).astype(dtype)

    cut_into_small_pieces(monkeypatch)
    row = check(Case(shape=[1, 3, 64, 61], size=[101, 97], mode="linear", dtype="uint8"), Truncating())
    assert "biased" in row["message"]


@pytest.mark.parametrize("data", inputs.PATTERNS)
def test_an_input_does_not_depend_on_those_before_it_or_on_its_pieces(data, monkeypatch):
    shape, pattern = (1, 2, 301, 77), ("float32", data, 12345, inputs.Stream.X)
    inputs.make_array((1, 1, 9), "NCHW", *pattern)
    inputs.make_array((1, 3, 301, 77), "NCHW", *pattern)
    from_a_longer_one = inputs.make_array(shape, "NCHW", *pattern)
    monkeypatch.setattr(inputs, "_PIECE", 2**30)
    assert from_a_longer_one.tobytes() == inputs._drawn(shape, *pattern).tobytes()


def attributes(case):
    """As text, since a NaN equals no other."""
    found = {**vars(case), "id": case.id, "written": sorted(case.written.items())}
    found |= {"gradient_shape": case.gradient_shape, "gradient_layout": case.gradient_layout}  # worked out on first use
    return {name: repr(value) for name, value in found.items() if not name.startswith("_")}


def test_a_case_is_the_same_however_it_is_read(write, tmp_path):
    matrix = """
        - {shape: 1x1x4, scale: 1.5, mode: area, matrix: {seed: [0, 1, 20], data: [uniform, ramp], view: [~, stepped]}}
        - {op: reshape, shape: 2x3, target: [-1], matrix: {seed: [3, 4]}}
    """
    listed = [case for case, _ in select_cases([str(tmp_path / write("m.yaml", matrix))])]
    assert len(listed) == 10
    reader = IdReader()
    for case in [*listed, *suite("invalid"), *suite("smoke")[::7]]:
        parsed = attributes(Case.parse(case.id))
        assert attributes(case) == attributes(reader.read(case.id)) == attributes(parse_among_seeds(case.id)) == parsed


@pytest.mark.parametrize("ending", ["seed=1-seed=2", "seed=1x", "seed=-1", "seed=1.5"])
def test_a_damaged_seed_is_refused(ending):
    with pytest.raises(InputError):
        parse_among_seeds(f"resize-linear-1x1x4-size=6-half_pixel-float32-NCHW-forward-{ending}")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("by_address", [False, True])
def test_a_kernel_that_reads_its_last_input_fails_on_the_same_case(by_address):
    class Keeping(Kernel):
        last = None

        def forward(self, case, x):
            kept = x
            if by_address:
                kept = np.frombuffer((ctypes.c_char * x.nbytes).from_address(x.ctypes.data), x.dtype).reshape(x.shape)
            used, self.last = x if self.last is None else self.last, kept
            return super().forward(case, used)

    case, kernel = Case(shape=[1, 2, 3, 5], size=7, mode="linear"), Keeping()
    assert [check(case, kernel)["status"] for _ in range(12)] == ["pass"] + ["fail"] * 11


def test_a_write_to_a_band_or_an_input_is_not_charged_to_a_later_call():
    class Scribbling(Kernel):
        def forward(self, case, x):
            y = super().forward(case, x)
            ctypes.memset(x.ctypes.data + self.offset, 0, 4)
            return y

    case, kernel = Case(shape=[1, 2, 3, 5], size=7, mode="linear"), Scribbling()
    for kernel.offset in (-4, 0, input_of(case).nbytes):
        assert check(case, kernel)["status"] == "fail"
        assert {check(case, honest)["status"] for _ in range(12)} == {"pass"}


def test_the_queue_keeps_its_order():
    items = [Item(str(number), f"group {number // 5}") for number in range(200)]
    waiting, taken, dice = Waiting(), [], random.Random(0)
    waiting.extend(items[:120])
    waiting.extend(items[120:])
    while waiting:
        some = waiting.take(dice.randint(1, 9))
        some += waiting.take_rest_of(some[-1].group)
        assert int(some[-1].case) % 5 == 4
        kept = dice.randint(0, len(some))
        taken += some[:kept]
        waiting.put_back(some[kept:])
        assert len(waiting) == len(items) - len(taken)
    assert taken == items


def test_rows_are_ascii_and_junit_has_them_all(cli, write):
    matrix = {"name": "größe", "shape": "1x1x2x2", "size": 3, "mode": "nearest", "coordinates": "asymmetric"}
    matrix |= {"rounding": "floor", "matrix": {"seed": list(range(1500))}}
    cli("run", write("m.yaml", json.dumps(matrix)), "-b", "mlu", "-b", "npu", "--out", "run")
    assert Path("run/results.jsonl").read_bytes().isascii()
    assert {row["group"] for row in rows_of("run")} == {"größe"}
    root = ElementTree.fromstring(cli("report", "run", "--format", "junit").stdout)
    assert [(element.get("tests"), len(element)) for element in root] == [("1500", 1500)] * 2
    assert root.get("tests") == "3000"


def test_a_closed_stdout_is_not_taken_for_the_file_of_forecasts(cli, kernel, widths):
    backends = "-b", kernel(top="print('loaded')", name="one.py"), "-b", kernel(name="two.py")
    cli("run", widths(3), *backends, "--out", "run", preexec_fn=lambda: os.close(1))
    assert [row["status"] for row in rows_of("run")] == ["pass"] * 6
