from types import SimpleNamespace

import numpy as np
import pytest

import reference
from conformance import Case, check, load_backend
from conformance.backends.plugin import Plugin
from conformance.verdicts.judge import judge
from tests.conftest import ROOT, rows_of
from tests.kernels.honest import Kernel

FLOOR = {"mode": "nearest", "coordinates": "asymmetric", "rounding": "floor"}
LINEAR = Case(shape="1x2x5x7", size="8x9", mode="linear")
honest = Kernel()


def outcome(case, forward=honest.forward, backward=None, **options):
    row = check(case, SimpleNamespace(forward=forward, backward=backward), **options)
    return row["status"], row["grade"] or row["kind"]


def picks(columns):
    return lambda case, x: x[..., columns]


def scatters(columns):
    return lambda case, x, dy: (dy @ np.eye(x.shape[-1])[columns]).astype(x.dtype)


def test_either_side_of_a_tie_passes():
    case = Case(shape="1x2x3x14", size="3x2", **FLOOR)
    assert outcome(case, picks([0, 7])) == ("pass", "tight")
    assert outcome(case, picks([0, 6])) == ("pass", "tie")
    assert outcome(case, picks([0, 8])) == ("fail", "values")


def test_powers_of_two_have_no_ties():
    assert outcome(Case(shape="1x1x8", size=2, **FLOOR), picks([0, 3])) == ("fail", "values")


def test_a_choice_holds_along_the_whole_column():
    def wavering(case, x):
        return np.concatenate([x[:, :, :1, [0, 6]], x[:, :, 1:, [0, 7]]], axis=2)

    assert outcome(Case(shape="1x1x2x14", size="2x2", **FLOOR), wavering) == ("fail", "values")


@pytest.mark.parametrize("seed", range(20))
def test_choices_are_found_among_equal_values(seed):
    random = np.random.default_rng(seed)

    def either_side_of_each_tie():
        return np.maximum(3 * np.arange(5) - random.integers(0, 2, 5), 0)

    rows, columns = either_side_of_each_tie(), either_side_of_each_tie()
    case = Case(shape="1x1x15x15", size=5, dtype="uint8", data="extremes", seed=seed, **FLOOR)
    status, _ = outcome(case, lambda case, x: x[:, :, rows[:, None], columns])
    assert status == "pass"


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_a_nearest_gradient_follows_its_own_forward(dtype):
    case = Case(shape="1x1x1400", size=2, direction="backward", dtype=dtype, **FLOOR)
    assert outcome(case, picks([0, 699]), scatters([0, 699])) == ("pass", "tie")
    assert outcome(case, picks([0, 699]), scatters([0, 700])) == ("fail", "values")


def test_a_size_tie_shapes_the_gradient_by_the_size_that_came_back():
    def sized(m):
        options = {"mode": "linear", "size": m, "scale": "15/11"}
        return (
            lambda case, x: reference.resize(x, **options).astype(x.dtype),
            lambda case, x, dy: reference.resize_gradient(dy, case.shape, **options).astype(x.dtype),
        )

    for direction in ("forward", "backward"):
        case = Case(shape="1x1x11", scale="15/11", mode="linear", direction=direction)
        assert outcome(case, *sized(14)) == ("pass", "tie")
    assert outcome(Case(shape="1x1x11", scale="15/11", mode="linear"), *sized(16)) == ("fail", "shape")
    assert outcome(Case(shape="1x1x10", scale=1.5, mode="linear"), *sized(14)) == ("fail", "shape")


def test_the_boundary_of_a_crop_is_a_tie():
    def last_outside(case, x):
        return np.concatenate([honest.forward(case, x)[..., :-1], np.float32([[[9]]])], axis=-1)

    case = Case(shape="1x1x7", size=4, mode="linear", coordinates="tf_crop_and_resize", roi=[0.1, 1], extrapolation=9)
    assert outcome(case, last_outside) == ("pass", "tie")


def test_loose_and_strict():
    float16 = Case(shape="1x2x9x9", size=20, mode="cubic", dtype="float16")
    uint8 = Case(shape="1x2x9x9", size=20, mode="linear", dtype="uint8")
    for case, forward in (
        (float16, Kernel(in_storage=True).forward),
        (uint8, Kernel(rounds_passes=True).forward),
    ):
        assert outcome(case) == ("pass", "tight")
        assert outcome(case, forward) == ("pass", "loose")
        assert outcome(case, forward, strict=True) == ("fail", "values")
    assert outcome(uint8, lambda case, x: honest.forward(case, x) ^ 2) == ("fail", "values")


def test_the_bound_holds_the_rounding_of_a_cubic_written_out():
    # Each input feeds one output, so nothing hides the error of a single outer weight.
    for m in range(2, 40):
        case = Case(shape=[1, 1, 5 * m + 3], size=m, mode="cubic", cubic_a=-0.6, direction="backward")
        assert check(case, Kernel(expanded_cubic=True))["status"] == "pass"


def test_the_bound_follows_the_slope_on_a_long_ramp():
    def drifting(case, x):
        y = honest.forward(case, x)
        y[..., 4001:] += np.float32(0.02)
        return y

    case = Case(shape="1x1x4000", size=5000, mode="linear", data="ramp")
    assert outcome(case) == ("pass", "tight")
    assert outcome(case, drifting) == ("fail", "values")


def test_an_infinity_at_the_edge_may_be_weighed_once():
    case = Case(shape="1x1x4", size=8, mode="cubic", data="inf")

    def starting_with(value):
        def forward(case, x):
            y = reference.resize(x, mode="cubic", size=8).astype(x.dtype)
            y[..., :3] = value
            return y

        return forward

    assert outcome(case, starting_with(np.nan)) == ("pass", "tight")
    assert outcome(case, starting_with(np.inf)) == ("pass", "loose")
    assert outcome(case, starting_with(-np.inf)) == ("fail", "values")


def test_an_infinity_may_change_its_sign_only_under_a_weight_that_rounding_can():
    case = Case(shape="1x4x3x3001", size="3x2001", mode="cubic", data="inf")

    def negated_at(column):
        def forward(case, x):
            y = reference.resize(x, mode="cubic", size=(3, 2001)).astype(x.dtype)
            assert np.isinf(y[0, 1, 1, column])
            y[0, 1, 1, column] *= -1
            return y

        return forward

    # Both read the infinity at pixel 1501: from 1502.9995, and from 1501.4998.
    assert outcome(case, negated_at(1002)) == ("pass", "loose")
    assert outcome(case, negated_at(1001)) == ("fail", "values")


def clearing_its_input(case, x):
    y = honest.forward(case, x)
    x.fill(0)
    return y


def raising(error):
    def forward(case, x):
        raise error

    return forward


@pytest.mark.parametrize(
    ("forward", "expected"),
    [
        (lambda case, x: honest.forward(case, x)[..., 1:], ("fail", "shape")),
        (lambda case, x: honest.forward(case, x).astype(np.float64), ("fail", "type")),
        (lambda case, x: None, ("fail", "type")),
        (lambda case, x: honest.forward(case, x) * np.nan, ("fail", "unwritten")),
        (clearing_its_input, ("fail", "input changed")),
        (raising(NotImplementedError("no")), ("unsupported", None)),
        (raising(KeyError("k")), ("error", None)),
    ],
)
def test_kinds_of_failure(forward, expected):
    assert outcome(LINEAR, forward) == expected


def test_an_illegal_call_passes_by_being_refused():
    def validating(case, x):
        if min(case.size) < 1:
            raise ValueError("the size must be positive")
        return honest.forward(case, x)

    case = Case(shape="1x1x4x4", size=0, mode="linear", invalid=True)
    assert outcome(case, validating) == ("pass", "tight")
    assert outcome(case, raising(NotImplementedError())) == ("unsupported", None)
    assert outcome(case, lambda case, x: x) == ("fail", "accepted")


def test_the_sign_of_a_zero_is_part_of_a_copy():
    case = Case(op="reshape", shape="4x4", target=-1, data="negative_zero")
    assert outcome(case, lambda case, x: x.ravel() + np.float32(0)) == ("fail", "values")


def test_against_allows_rounding_and_no_ties():
    def verdict(case, ours, theirs):
        backend = Plugin("k", SimpleNamespace(forward=ours))
        other = Plugin("k", SimpleNamespace(forward=theirs))
        return judge(case, backend, against=other).row["status"]

    tied = Case(shape="1x1x14", size=2, **FLOOR)
    assert verdict(tied, picks([0, 6]), picks([0, 7])) == "fail"
    assert verdict(tied, picks([0, 3]), picks([0, 3])) == "pass"
    assert verdict(LINEAR, honest.forward, Kernel(lerp=True, reciprocal=True).forward) == "pass"
    assert verdict(LINEAR, honest.forward, raising(NotImplementedError())) == "unsupported"


def test_the_example_kernel(cli):
    example = ROOT / "examples" / "kernel.py"
    cli("run", "-b", example, "-k", "longest<100", "--out", "run")
    assert {(row["backend"], row["status"]) for row in rows_of("run")} == {
        ("kernel", "pass"),
        ("kernel", "unsupported"),
    }
    doubled = load_backend(example).forward(Case(shape="1x1x2", size=4, **FLOOR), np.array([[[1, 2]]]))
    assert doubled.tolist() == [[[1, 1, 2, 2]]]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("value", "status"), [(np.inf, "pass"), (0, "fail"), (np.nan, "fail"), (-np.inf, "fail")])
def test_a_float64_sum_that_overflows_allows_only_its_infinity(value, status):
    case = Case(shape=[1, 1, 2, 2], size=8, mode="linear", dtype="float64", direction="backward", data="near_max")
    kernel = SimpleNamespace(forward=lambda case, x: x, backward=lambda case, x, dy: np.full(x.shape, float(value)))
    assert check(case, kernel)["status"] == status
