"""The pairs of `conformance tolerance`, on data that no suite has."""

import itertools
import json
import math
from decimal import Decimal
from functools import cache

import numpy as np
import pytest

import reference
from conformance import Case
from conformance.cases.inputs import numpy_type, to_type
from conformance.cases.model import changed, elements_moved, inputs_of
from conformance.errors import InputError
from conformance.reports.everyday import everyday_calls
from conformance.reports.markdown_tolerances import everyday_tolerance_blocks
from conformance.tolerances.everyday import everyday_tolerances
from conformance.tolerances.pairs import tolerance_of
from conformance.verdicts.digits import rounded_up
from conformance.verdicts.oracle import Oracle
from conformance.verdicts.promise import NoPair
from reference.names import FLOATS, channels_first
from tests.conftest import ROOT, needs, suite
from tests.kernels import grid_sample, honest, roi_align

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

FIRST_SEED = 900_001
TYPES = ("float32", "float16", "bfloat16")
DIRECTIONS = ("forward", "backward")
KERNELS = {"resize": honest.CORRECT, "grid_sample": grid_sample.CORRECT, "roi_align": roi_align.CORRECT}
BILINEAR = Case(mode="linear", shape="1x1x128x128", size=224, dtype="float16")
WARP = Case(op="grid_sample", shape="1x2x20x24", size=24)
BOXES = Case(op="roi_align", shape="1x8x25x30", size=5, sampling_ratio=2)
AS_PILLOW = {"antialias": True, "exclude_outside": True}
CALLS = [
    *(
        Case(shape=(1, 2, *extents), size=size, **fields)
        for extents, size in (((32, 24), (56, 43)), ((61, 80), (28, 28)))
        for fields in (
            {"mode": "linear"},
            {"mode": "linear", "coordinates": "align_corners"},
            {"mode": "linear", **AS_PILLOW},
            {"mode": "cubic"},
            {"mode": "cubic", "cubic_a": -0.5, **AS_PILLOW},
            {"mode": "adaptive"},
        )
    ),
    Case(mode="nearest", coordinates="asymmetric", rounding="floor", shape="1x2x16x16", size=64),
    WARP,
    changed(WARP, padding="border"),
    changed(WARP, mode="cubic", padding="reflection"),
    BOXES,
]


def fresh_inputs(case, seed, signs_only=False):
    """Noise over the whole stated range, or only its ends. The further inputs stay the case's."""
    random, inputs = np.random.default_rng(seed), inputs_of(case)
    for name in [name for name in ("x", "dy") if name in inputs]:
        values = random.uniform(-1, 1, inputs[name].shape)
        if signs_only:
            values = np.sign(values)
        if case.dtype not in FLOATS:
            limits = np.iinfo(case.dtype)
            values = limits.min + (values + 1) / 2 * (limits.max - limits.min)
        inputs[name] = to_type(values, case.dtype)
    return inputs


def exact_of(answer, inputs):
    """By the very line that a user is given."""
    return np.asarray(eval(answer["reference"], {"np": np, "reference": reference, **inputs}), np.float64)


def accepts(answer, actual, exact, prefix=""):
    pair = {name: answer[prefix + name] for name in ("atol", "rtol")}
    return np.allclose(actual.astype(np.float64), exact, equal_nan=False, **pair)


def output_of(kernel, case, inputs):
    return (kernel.backward if case.backward else kernel.forward)(case, **inputs)


@cache
def samples(case):
    """Inputs with their exact results: noise, and then signs."""
    answer = tolerance_of(case)
    drawn = [fresh_inputs(case, FIRST_SEED + number, signs_only=number == 2) for number in range(3)]
    return [(inputs, exact_of(answer, inputs)) for inputs in drawn]


def assert_accepted(kernel, case, prefix="", name=""):
    answer = tolerance_of(case)
    for inputs, exact in samples(case):
        assert accepts(answer, output_of(kernel, case, inputs), exact, prefix), (name, answer)


def having_a_pair(cases, prefix=""):
    return [case for case in cases if tolerance_of(case)[prefix + "atol"] is not None]


def variants(dtype, direction):
    return [changed(case, dtype=dtype, direction=direction) for case in CALLS]


# ---- They accept what is correct


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("dtype", [*TYPES, "float64"])
def test_every_correct_kernel_meets_its_pair(dtype, direction):
    cases = having_a_pair(variants(dtype, direction), "strict_")
    assert len(cases) == len(CALLS)
    for case in cases:
        for style, kernel in KERNELS[case.op].items():
            if not kernel.in_storage:
                assert_accepted(kernel, case, "strict_", style)
            elif having_a_pair([case]):
                assert_accepted(kernel, case, name=style)


@pytest.mark.parametrize("dtype", TYPES)
def test_correct_kernels_meet_the_pair_of_the_grids_gradient(dtype):
    case = changed(WARP, mode="cubic", dtype=dtype, direction="backward_grid")
    for style, kernel in grid_sample.CORRECT.items():
        if not kernel.in_storage:
            assert_accepted(kernel, case, "strict_", style)


@pytest.mark.parametrize(
    "fields",
    [
        {"dtype": "uint8"},
        {"dtype": "int8"},
        {"dtype": "int16"},
        {"dtype": "uint8", "input_scale": 0.02, "input_zero_point": 128, "output_scale": 0.015, "output_zero_point": 9},
        {"dtype": "int8", "input_scale": 0.1, "output_scale": 0.3, "output_zero_point": -20},
    ],
    ids=str,
)
def test_integer_kernels_meet_their_pair_and_a_gain_fails_it(fields):
    for case in [Case(**{**call.written, **fields}) for call in CALLS if call.op == "resize"]:
        for style, kernel in honest.CORRECT.items():
            assert_accepted(kernel, case, "" if kernel.rounds_passes else "strict_", style)
        _, exact = samples(case)[0]
        assert not accepts(tolerance_of(case), exact * 1.05, exact), case


def test_the_forward_pair_holds_on_other_grids_and_boxes():
    for case in (changed(call, dtype=dtype) for call in (WARP, BOXES) for dtype in ("float32", "float16")):
        answer = tolerance_of(case)
        for seed, kernel in enumerate(KERNELS[case.op].values(), FIRST_SEED):
            inputs = fresh_inputs(changed(case, seed=seed), seed, signs_only=True)
            assert accepts(answer, output_of(kernel, case, inputs), exact_of(answer, inputs))


def test_atol_scales_with_the_data():
    answer, largest = tolerance_of(BILINEAR), 255
    x = to_type(largest * fresh_inputs(BILINEAR, FIRST_SEED)["x"].astype(np.float64), "float16")
    actual, exact = honest.Kernel(in_storage=True).forward(BILINEAR, x), exact_of(answer, {"x": x})
    assert not accepts(answer, actual, exact)
    assert accepts({**answer, "atol": largest * answer["atol"]}, actual, exact)


class Torch:
    """Its own calls, in this process, as a user's test makes them."""

    def __init__(self):
        needs(module="torch")
        import torch

        self.torch = torch

    def _tensor(self, array, case):
        return self.torch.tensor(array.astype(np.float64)).to(getattr(self.torch, case.dtype))

    def _call(self, case, x):
        mode = {"linear": "bilinear", "cubic": "bicubic", "adaptive": "area", "nearest": "nearest"}[case.mode]
        options = {"antialias": case.antialias, "align_corners": case.coordinates == "align_corners"}
        return self.torch.nn.functional.interpolate(x, case.size, mode=mode, **(options if "bi" in mode else {}))

    def forward(self, case, x):
        return self._call(case, self._tensor(x, case)).double().numpy()

    def backward(self, case, x, dy):
        tensor = self._tensor(x, case).requires_grad_()
        self._call(case, tensor).backward(self._tensor(dy, case))
        return tensor.grad.double().numpy()


@pytest.fixture(params=[1, 4], ids=lambda count: f"{count} threads")
def torch(request):
    kernel = Torch()
    before = kernel.torch.get_num_threads()
    kernel.torch.set_num_threads(request.param)
    yield kernel
    kernel.torch.set_num_threads(before)


def test_torch_meets_the_pairs(torch):
    resizes = [*CALLS, changed(BILINEAR, shape=(2, 3, 128, 128))]  # the last is large enough to be split up
    cases = [
        changed(case, dtype=dtype, direction=direction)
        for case, dtype, direction in itertools.product(resizes, TYPES, DIRECTIONS)
        if case.op == "resize" and (dtype == "float32" or not case.antialias)  # which has no 16-bit kernel
    ]
    cases = having_a_pair(cases)
    assert {case.dtype for case in cases} == set(TYPES)
    for case in cases:
        assert_accepted(torch, case)


def test_torchs_float16_bilinear_passes_on_every_seed(torch):
    answer = tolerance_of(BILINEAR)
    for seed in range(FIRST_SEED, FIRST_SEED + 20):
        inputs = fresh_inputs(BILINEAR, seed)
        actual, exact = torch.forward(BILINEAR, **inputs), exact_of(answer, inputs)
        pair = {"atol": answer["atol"], "rtol": answer["rtol"]}
        np.testing.assert_allclose(actual, exact, **pair)
        torch.torch.testing.assert_close(torch.torch.tensor(actual), torch.torch.tensor(exact), **pair)
        assert not accepts(answer, actual * 1.05, exact)


def test_the_pair_of_that_gradient_rejects_zeros(torch):
    case = changed(BILINEAR, direction="backward")
    assert_accepted(torch, case)
    for _, exact in samples(case):
        assert not accepts(tolerance_of(case), np.zeros(exact.shape), exact)


@pytest.mark.parametrize(
    ("name", "cases"),
    [
        ("onnxruntime", [*CALLS[:2], CALLS[3], WARP, BOXES]),
        ("opencv", [changed(case, dtype=dtype) for case in (CALLS[0], CALLS[3]) for dtype in ("float32", "uint8")]),
    ],
)
def test_other_frameworks_meet_the_pairs(real, name, cases):
    for case in cases:
        assert_accepted(real(name), case)


def test_two_backends_meet_the_pair_for_two():
    answer = tolerance_of(BILINEAR)
    (note,) = [note for note in answer["notes"] if note.startswith("Between two backends")]
    pair = eval(f"dict({note.partition('use ')[2].rstrip('.')})")
    exact = np.linspace(-1, 1, 101)
    room = answer["atol"] + answer["rtol"] * np.abs(exact)
    assert np.allclose(exact + room, exact - room, **pair)
    assert not np.allclose(exact + 1.2 * room, exact - 1.2 * room, **pair)


# ---- They reject what is wrong


@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize("dtype", TYPES)
def test_a_pair_rejects_a_result_that_is_5_per_cent_off_and_all_zeros(dtype, direction):
    for prefix in ("", "strict_"):
        for case in having_a_pair(variants(dtype, direction), prefix):
            kernel = next(iter(KERNELS[case.op].values()))
            for (inputs, exact), gain in itertools.product(samples(case), (1.05, 0.95, 0)):
                wrong = output_of(kernel, case, inputs).astype(np.float64) * gain
                assert not accepts(tolerance_of(case), wrong, exact, prefix), (case, gain)


def test_a_pair_that_would_accept_that_is_withheld():
    answer = tolerance_of(changed(BILINEAR, dtype="bfloat16"))
    assert (answer["atol"], answer["rtol"]) == (None, None)
    assert "no useful pair for kernels that weigh and sum in bfloat16" in answer["notes"][0]
    assert answer["strict_atol"] < 1e-3


# ---- They cover the bound of each element


def assert_covers_the_bound(case):
    """And that the line of Python gives what the suite expects."""
    oracle, inputs = case.operator.oracle, inputs_of(case)
    promise = oracle.promise(case)
    source = channels_first(inputs["dy" if case.backward else "x"], case.layout)
    exact = channels_first(exact_of(tolerance_of(case), inputs), case.result_layout)
    # An output that is wrong everywhere is shown beside the widest bound that applies.
    wrong = np.where(exact > 50, 0, 100).astype(numpy_type(case.dtype))
    trial = oracle.trial_of(case, source, wrong, case.backward)
    for strict, (atol, rtol) in ((True, promise.tight), (False, promise.loose)):
        comparison = oracle.compare(trial, strict)
        expected = np.asarray(comparison.expected, np.float64)
        np.testing.assert_allclose(exact, expected, atol=min(atol, 1e-6), rtol=min(rtol, 1e-9), err_msg=case.id)
        if not oracle.is_bit_exact(trial):
            assert (comparison.allowed <= (atol + rtol * np.abs(expected)) * (1 + 1e-9)).all(), (case, strict)


def test_a_pair_is_no_less_than_the_bound_of_any_element():
    small = [case for case in suite("smoke") if not case.invalid and 0 < elements_moved(case) < 3000]
    covered = set()
    for op, cases in itertools.groupby(sorted(small, key=lambda case: case.op), lambda case: case.op):
        cases = list(cases)
        for case in cases[:: math.ceil(len(cases) / 150)]:
            try:
                assert_covers_the_bound(changed(case, data="extremes", view=None))
            except (NoPair, InputError):
                continue
            covered.add((op, case.backward))
    assert covered == set(itertools.product({case.op for case in small}, (False, True)))


# ---- Where there is none


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        (Case(mode="nearest", coordinates="asymmetric", rounding="floor", shape="1x1x14", size=2), "outputs 1 along"),
        (Case(mode="linear", shape="1x1x10", scale=0.7), "either of two sizes"),
        (Case(mode="linear", shape="1x1x2x2", size=1024, dtype="float16", direction="backward"), "may overflow"),
        (changed(WARP, mode="nearest", points="halves"), "halfway"),
        (changed(WARP, points="centres", direction="backward_grid"), "slope on either side"),
        (changed(WARP, mode="cubic", padding="border"), "two results"),
        (changed(WARP, points="nan"), "need not be defined"),
        (changed(BOXES, boxes="at_the_cut"), "ties"),
        (changed(BOXES, pooling="max", direction="backward"), "to either"),
    ],
)
def test_no_pair_is_given_that_a_correct_kernel_could_fail(case, reason):
    answer = tolerance_of(case)
    assert [answer[key] for key in ("atol", "rtol", "strict_atol", "strict_rtol")] == [None] * 4
    assert reason in " ".join(answer["notes"])


def test_an_oracle_promises_nothing_unless_it_says_so():
    with pytest.raises(NoPair, match="No tolerance is derived"):
        Oracle.promise(BILINEAR.operator.oracle, BILINEAR)


def test_the_gradient_of_a_warp_states_how_many_points_may_read_a_pixel():
    case = changed(WARP, points="pile", direction="backward")
    assert f"this case's grid: {24 * 24}." in " ".join(tolerance_of(case)["notes"])


# ---- The command, and the table


def test_the_command_prints_what_the_manual_shows(cli):
    printed = cli("tolerance", BILINEAR.id).stdout
    assert f"$ conformance tolerance {BILINEAR.id}\n{printed}```" in (ROOT / "docs/tolerances.md").read_text()
    assert json.loads(cli("tolerance", BILINEAR.id, "--json").stdout) == tolerance_of(BILINEAR)


def test_the_assertion_for_a_copy_tells_large_integers_apart(cli):
    printed = cli("tolerance", Case(op="reshape", shape="1x1", target=[-1], dtype="int64").id).stdout
    code = "\n".join(line.strip() for line in printed.splitlines() if line.startswith("    "))
    names = {"np": np, "x": np.array([[2**60]])}
    exec(code, {**names, "actual": np.array([2**60])})
    with pytest.raises(AssertionError):
        exec(code, {**names, "actual": np.array([2**60 + 100])})


def test_rounding_up():
    assert [rounded_up(value, 2) for value in (0, 0.1, 0.101, 1234, Decimal.from_float(0.1))] == [
        0,
        0.1,
        0.11,
        1300,
        0.11,
    ]


def test_the_commands_exit_status(cli):
    copy = Case(op="reshape", shape="2x3", target=[-1], data="nan")
    assert "atol=0, rtol=0" in cli("tolerance", copy.id).stdout
    assert "only for one that computes in float32" in cli("tolerance", changed(BILINEAR, dtype="bfloat16").id).stdout
    assert "Tolerance: none\n" in cli("tolerance", changed(WARP, points="nan").id, status=1).stdout
    for case_id, words in {
        "nonsense": "not a case id",
        changed(BILINEAR, data="huge").id: f"Ask for {BILINEAR.id},",
        suite("invalid")[0].id: "an illegal call",
        suite("giant")[0].id: "a giant case",
    }.items():
        assert words in cli("tolerance", case_id, status=2).stderr


def test_the_table_has_every_everyday_call_with_a_pair_or_a_reason():
    rows = everyday_tolerances()
    assert {row["call"] for row in rows} == {call.name for call in everyday_calls()}
    assert all(row["atol"] is not None or row["notes"] for row in rows)
    (row,) = [row for row in rows if row["case"] == BILINEAR.id]
    named = {"call": "Bilinear", "type": "float16", "direction": "forward", "sizes": "128×128 → 224×224"}
    assert row == {**named, **tolerance_of(BILINEAR)}
    assert f"| {row['atol']:g}, {row['rtol']:g} |" in "\n".join(everyday_tolerance_blocks())
