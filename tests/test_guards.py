"""Guard bands, the feature `out`, and cases that arrive transposed."""

import ctypes
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from conformance import Case, check, load_backend
from conformance.cases.model import input_of
from conformance.errors import InputError
from conformance.hosts.far.poison import read_of_a_band
from tests.conftest import needs_environment, suite
from tests.kernels.honest import Kernel

honest = Kernel()
LINEAR = {"shape": [1, 2, 3, 5], "size": [4, 7], "mode": "linear"}
TYPES = ["float16", "bfloat16", "float32", "float64", "uint8", "int8"]


def element_at(array, index):
    """As C would reach it, whether or not the array has it."""
    memory = (ctypes.c_char * array.itemsize).from_address(array.ctypes.data + index * array.itemsize)
    return np.frombuffer(memory, array.dtype)


def filling(out, result):
    out[...] = result
    return out


def with_out(forward, **more):
    return SimpleNamespace(forward=forward, FEATURES={"out"}, **more)


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
@pytest.mark.parametrize("index", [-1, 30, 45], ids=["before", "behind", "a plane behind"])
def test_a_stray_read_fails_under_a_weight_of_zero(dtype, index):
    def forward(case, x):
        y = honest.forward(case, x)
        y[0, 1, 3, 6] += 0 * element_at(x, index)[0]
        return y

    row = check(Case(**LINEAR, dtype=dtype), SimpleNamespace(forward=forward))
    assert (row["status"], row["kind"]) == ("fail", "read outside")
    assert "1 of 56 elements" in row["message"]
    assert "[0, 1, 3, 6]" in row["message"]


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(
    ("name", "index", "words"),
    [("out", 56, "past the end of out"), ("out", -1, "before the start of out"), ("x", 30, "past the end of x")],
)
def test_a_stray_write_fails(dtype, name, index, words):
    def forward(case, x, out):
        filling(out, honest.forward(case, x))
        element_at({"x": x, "out": out}[name], index)[0] = 0
        return out

    row = check(Case(**LINEAR, dtype=dtype), with_out(forward))
    assert (row["status"], row["kind"], row["message"]) == ("fail", "wrote outside", f"it wrote {words}")


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize("dtype", TYPES)
def test_a_stray_addition_fails(dtype):
    def forward(case, x, out):
        element_at(out, out.size)[...] += np.ones(1, out.dtype)
        return filling(out, honest.forward(case, x))

    assert check(Case(**LINEAR, dtype=dtype), with_out(forward))["kind"] == "wrote outside"


def test_a_stray_write_is_no_refusal():
    def forward(case, x):
        if 0 in case.size:
            element_at(x, x.size)[0] = 0
            raise ValueError("no size")
        return honest.forward(case, x)

    row = check(Case(shape=[1, 1, 3, 5], size=[0, 7], mode="linear", invalid=True), SimpleNamespace(forward=forward))
    assert (row["kind"], "then raised ValueError" in row["message"]) == ("wrote outside", True)


@pytest.mark.parametrize("dtype", ["float32", "uint8", "int64"])
def test_a_copy_that_runs_from_one_band_into_the_other_fails(dtype):
    def forward(case, x, out):
        ctypes.memmove(out.ctypes.data, x.ctypes.data, x.nbytes + x.itemsize)
        return out

    row = check(Case(op="reshape", shape=[3, 5], target=[15], dtype=dtype), with_out(forward))
    assert row["kind"] == "wrote outside"


@pytest.mark.parametrize(("dtype", "kind"), [("float32", "unwritten"), ("bfloat16", "unwritten"), ("uint8", "values")])
def test_an_element_of_out_that_is_left_alone_fails(dtype, kind):
    def forward(case, x, out):
        out.ravel()[:-1] = honest.forward(case, x).ravel()[:-1]
        return out

    row = check(Case(**LINEAR, dtype=dtype), with_out(forward))
    assert (row["status"], row["kind"], row["wrong"]) == ("fail", kind, 1)


def test_a_kernel_that_ignores_out_does_not_pass_on_another_array():
    row = check(Case(**LINEAR), with_out(lambda case, x, out: honest.forward(case, x)))
    assert (row["status"], "another array than `out`" in row["message"]) == ("error", True)


def test_a_correct_kernel_passes_with_out_in_every_type_layout_and_direction():
    kernel = with_out(
        lambda case, x, out: filling(out, honest.forward(case, x)),
        backward=lambda case, x, dy, out: filling(out, honest.backward(case, x, dy)),
    )
    cases = [case for case in suite("smoke")[::40] if not case.invalid and not case.operator.features_needed(case)]
    assert {check(case, kernel)["status"] for case in cases} == {"pass"}


def test_memory_that_held_a_band_is_not_taken_for_one():
    blocks = []

    def forward(case, x):
        blocks.append(x)
        return honest.forward(case, x)

    check(Case(**LINEAR), SimpleNamespace(forward=forward))
    row = check(
        Case(**LINEAR), SimpleNamespace(forward=lambda case, x: np.full((1, 2, 4, 7), element_at(blocks[0], -1)))
    )
    assert row["kind"] == "unwritten"


def test_a_mismatch_with_out_is_never_taken_for_a_refusal():
    illegal = Case(shape=[1, 1, 3, 5], size=[0, 7], mode="linear", invalid=True)

    def accepts_anything(case, x, out=None):
        result = np.zeros((1, 1, *case.size), x.dtype)
        return result if out is None else filling(out, result)

    assert check(illegal, with_out(accepts_anything))["kind"] == "accepted"
    row = check(illegal, with_out(lambda case, x, out: accepts_anything(case, x, out)))
    assert (row["status"], "default of None" in row["message"]) == ("unsupported", True)


OVERRUNS = """
import ctypes
FEATURES = {"out", "to_nhwc"}
def forward(case, x, out):
    assert (case.layout, x.shape, out.shape) == ("NHWC", (1, 3, 5, 2), (1, 4, 7, 2))
    ctypes.memset(out.ctypes.data, 0, out.nbytes + 1)
    return out
"""


@pytest.mark.parametrize("python", ["this", "3.7"])
def test_the_same_holds_under_another_python(write, tmp_path, python):
    interpreter = sys.executable if python == "this" else needs_environment("PYTHON37")
    row = check(Case(**LINEAR), f"{tmp_path / write('kernel.py', OVERRUNS)}@{interpreter}")
    assert (row["kind"], row["message"]) == ("wrote outside", "it wrote past the end of out")


@pytest.mark.parametrize("layout", ["NCHW", "NHWC"])
def test_a_kernel_with_one_layout_gets_the_other_transposed(layout):
    def only(function):
        def call(case, *arrays):
            assert case.op == "reshape" or case.layout == layout
            return function(case, *arrays)

        return call

    kernel = SimpleNamespace(
        forward=only(honest.forward), backward=only(honest.backward), FEATURES={f"to_{layout.lower()}"}
    )
    cases = [case for case in suite("smoke")[::50] if not case.operator.features_needed(case)]
    assert {case.layout for case in cases} == {"NCHW", "NHWC"}
    assert {check(case, kernel)["status"] for case in cases} == {"pass"}


def test_the_device_says_that_cases_were_transposed(kernel, tmp_path):
    top = 'FEATURES = {"to_NCHW"}\nDEVICE = "board"'
    backend = load_backend(tmp_path / kernel('assert case.layout == "NCHW"', top=top))
    case = Case(**LINEAR, layout="NHWC")
    assert backend.device == "board, other layouts transposed to NCHW"
    np.testing.assert_array_equal(backend.forward(case, input_of(case)), honest.forward(case, input_of(case)))


def test_a_kernel_cannot_ask_for_both_layouts():
    with pytest.raises(InputError, match="both to_nchw and to_nhwc"):
        check(Case(**LINEAR), SimpleNamespace(forward=honest.forward, FEATURES={"to_nchw", "to_nhwc"}))


def test_noise_that_has_the_poisons_bits_by_chance_is_no_read_of_a_band():
    every_float16 = np.arange(2**16, dtype=np.uint16).view(np.float16)
    ones, large = np.ones(4, np.float16), np.full(4, 900, np.float16)
    nans = every_float16[np.isnan(every_float16)]
    poison = next(nan for nan in nans[:, None] if read_of_a_band(nan, [ones]))
    assert read_of_a_band(np.concatenate([poison, large, nans[:1]]), [ones])
    huge = np.float16([3000, -7000, 20000])
    assert not read_of_a_band(np.concatenate([poison, huge]), [ones])
    assert read_of_a_band(np.concatenate([poison, huge[:1]]), [ones])  # as from a crop
    assert read_of_a_band(np.concatenate([poison, huge]), [np.ones(2**16, np.float16)])  # as from a gradient
    assert not read_of_a_band(every_float16, [large])
