import math
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from reference.compute.axes import resolve_axis
from reference.compute.building import taps_of
from reference.compute.taps import Part
from reference.operators.paddle_flags import PaddleCall, resolve_method, resolve_sizing
from reference.operators.reshape import reshape_gradient
from reference.operators.resize import COORDINATES, CROP, MODES, ROUNDINGS, Method

FLOOR = {"mode": "nearest", "coordinates": "asymmetric", "rounding": "floor"}
CENTRED = {"mode": "nearest", "rounding": "round_prefer_ceil"}


def line(values, **options):
    return reference.resize(np.array(values, float)[None, None], **options)[0, 0]


@pytest.mark.parametrize(
    ("values", "options", "right"),
    [
        (range(3), {**FLOOR, "scale": 2.25}, [0, 0, 0, 1, 1, 2]),
        (range(2), {**FLOOR, "scale": 2.05}, [0, 0, 0, 1]),
        (range(14), {**FLOOR, "size": 2}, [0, 7]),
        (range(4), {"mode": "linear", "scale": 1.125}, [0, F(5, 6), F(31, 18), F(47, 18)]),
        (range(5), {"mode": "linear", "size": 1}, [2]),
        (range(5), {"mode": "linear", "size": 1, "coordinates": "pytorch_half_pixel"}, [0]),
        ([0, 3], {"mode": "linear", "size": 5, "coordinates": "align_corners"}, [0, F(3, 4), F(3, 2), F(9, 4), 3]),
        (range(3), {"mode": "linear", "size": 4, "coordinates": "asymmetric"}, [0, F(3, 4), F(3, 2), 2]),
        (range(3), {"mode": "linear", "scale": 1.5, "coordinates": "half_pixel_symmetric"}, [0, F(2, 3), F(4, 3), 2]),
        (range(4), {"mode": "linear", "size": 6, "scale": 2, "coordinates": "asymmetric"}, [F(i, 2) for i in range(6)]),
        (range(4), {"mode": "linear", "size": 2, "antialias": True}, [F(5, 8), F(19, 8)]),
        (range(4), {"mode": "linear", "size": 2, "antialias": True, "exclude_outside": True}, [F(5, 7), F(16, 7)]),
        (
            [0, 0, 1, 0],
            {"mode": "cubic", "size": 7, "coordinates": "align_corners"},
            [0, F(-3, 32), 0, F(19, 32), 1, F(19, 32), 0],
        ),
        ([0, 0, 0, 256, 0, 0, 0, 0], {"mode": "cubic", "size": 4, "antialias": True}, [-13.5, 112.5, 33.5, -4.5]),
        (
            [0, 1],
            {"mode": "cubic", "size": 3, "cubic_a": -0.5, "exclude_outside": True},
            [F(-5, 76), F(1, 2), F(81, 76)],
        ),
        ([0, 3, 9], {"mode": "area", "size": 2}, [1, 7]),
        ([0, 3, 9], {"mode": "adaptive", "size": 2}, [F(3, 2), 6]),
        ([16777217] * 2, {"mode": "linear", "size": 3}, [16777217] * 3),
        (
            range(5),
            {"mode": "linear", "size": 3, "coordinates": "tf_crop_and_resize", "roi": [0.1, 1.1], "extrapolation": 9},
            [F(2, 5), F(12, 5), 9],
        ),
    ],
)
def test_values_worked_out_in_fractions(values, options, right):
    np.testing.assert_allclose(line(values, **options), [float(value) for value in right], rtol=1e-14, atol=1e-14)


def test_lanczos_halfway_between_pixels():
    # sinc(d)·sinc(d/3) at d = 1/2, 3/2, 5/2 is 6, -4/3 and 6/25, over π².
    weights = [F(6, 25), F(-4, 3), F(6)]
    y = line([0, 0, 0, 0, 1, 0, 0, 0, 0], mode="lanczos3", size=17, coordinates="align_corners")
    np.testing.assert_allclose(y[3:8:2], [float(w / (2 * sum(weights))) for w in weights], rtol=1e-14)


@pytest.mark.parametrize(
    ("rounding", "right"),
    [
        ("floor", [0, 0, 1, 1]),
        ("ceil", [0, 1, 1, 2]),
        ("round_prefer_floor", [0, 0, 1, 1]),
        ("round_prefer_ceil", [0, 1, 1, 2]),
    ],
)
def test_rounding_at_halves(rounding, right):
    assert line(range(4), mode="nearest", coordinates="asymmetric", rounding=rounding, scale=2)[:4].tolist() == right


def test_exact_arithmetic_where_floating_point_slips():
    assert line(range(40), **CENTRED, size=12)[4] == 15
    assert [len(line(range(n), **FLOOR, scale=s)) for n, s in ((11, F(15, 11)), (11, "15/11"), (90, 0.7))] == [
        15,
        15,
        63,
    ]


def test_one_axis_grows_and_one_shrinks():
    assert reference.resize([[[[0, 0, 9]]]], mode="area", size=(2, 1)).ravel().tolist() == [3, 3]


def test_a_nan_reaches_only_the_outputs_that_weigh_it():
    assert np.isnan(line([np.nan, 1, 2, 3], mode="linear", size=8)).tolist() == [True] * 3 + [False] * 5
    assert line([np.inf, 1, -np.inf], mode="linear", size=3).tolist() == [np.inf, 1, -np.inf]


def test_gradients_of_ones():
    assert reference.resize_gradient(np.ones((1, 1, 82)), (1, 1, 2), **FLOOR).ravel().tolist() == [41, 41]
    assert (reference.resize_gradient(np.ones((1, 1, 256, 256)), (1, 1, 2, 2), mode="linear") == 16384).all()


@st.composite
def calls(draw):
    rank = draw(st.integers(1, 3))
    extents = st.lists(st.integers(1, (1500, 200, 9)[rank - 1]), min_size=rank, max_size=rank)
    options = {
        "mode": draw(st.sampled_from(MODES)),
        "coordinates": draw(st.sampled_from(list(COORDINATES))),
        "rounding": draw(st.sampled_from(ROUNDINGS)),
        "antialias": draw(st.booleans()),
        "exclude_outside": draw(st.booleans()),
        "size": draw(extents),
    }
    shape = (draw(st.integers(1, 2)), draw(st.integers(1, 3)), *draw(extents))
    return np.random.default_rng(0).uniform(-1, 1, shape), options


@given(calls())
def test_the_gradient_is_the_transpose(call):
    x, options = call
    y = reference.resize(x, **options, roi=[-0.1, 0.8])
    dy = np.random.default_rng(1).uniform(-1, 1, y.shape)
    dx = reference.resize_gradient(dy, x.shape, **options, roi=[-0.1, 0.8])
    assert math.isclose((y * dy).sum(), (x * dx).sum(), abs_tol=1e-9)


@given(calls())
def test_constants_are_preserved(call):
    x, options = call
    np.testing.assert_allclose(reference.resize(np.full(x.shape, 3.0), **options), 3, rtol=1e-11)


@given(calls())
def test_the_layouts_agree(call):
    x, options = call
    y = reference.resize(x, **options)
    last = reference.resize(np.moveaxis(x, 1, -1), layout="NHWC", **options)
    np.testing.assert_allclose(np.moveaxis(last, -1, 1), y, atol=1e-13)
    dx = reference.resize_gradient(last, x.shape, layout="NHWC", **options)
    np.testing.assert_allclose(np.moveaxis(dx, -1, 1), reference.resize_gradient(y, x.shape, **options), atol=1e-9)


def plain_loop(taps, values, array, position, transpose):
    lines = np.moveaxis(array, position, 0)
    result = np.zeros((taps.n if transpose else len(taps.index), *lines.shape[1:]))
    for output, inputs in enumerate(taps.index):
        if not taps.inside[output, 0]:
            continue
        for tap, index in enumerate(inputs):
            if transpose:
                result[index] += values[output, tap] * lines[output]
            else:
                result[output] += values[output, tap] * lines[index]
    return np.moveaxis(result, 0, position)


# For each way of applying taps: n, m, and the extents of the array's other axes.
WAYS = {
    "one product": (7, 12, (2, 3, 2)),
    "one product of a flattened array": (12, 7, (5, 11, 13)),
    "blocks, growing": (101, 203, (2, 3, 2)),
    "blocks, shrinking": (333, 70, (2, 3, 2)),
    "tap by tap": (610, 450, (1, 2, 2)),
}
SAMPLINGS = {
    "nearest": (Method("nearest"), None),
    "area": (Method("area"), None),
    "antialiased cubic": (Method("cubic", antialias=True), None),
    "reversed crop that extrapolates": (Method("linear", CROP), (F(6, 5), F(-1, 10))),
}


@pytest.mark.parametrize("transpose", [False, True], ids=["forward", "transposed"])
@pytest.mark.parametrize("sampling", SAMPLINGS)
@pytest.mark.parametrize("way", WAYS)
def test_taps_are_applied_as_by_a_plain_loop(way, sampling, transpose):
    n, m, other_extents = WAYS[way]
    method, roi = SAMPLINGS[sampling]
    exact = taps_of(resolve_axis(method, n, m, roi=roi), 2.0**-24)
    random = np.random.default_rng(0)
    # Random weights, so that a misplaced tap cannot hide behind a weight of zero.
    taps = replace(exact, weight=random.uniform(-1, 1, exact.weight.shape))

    for position in (1, 2, 3):
        shape = list(other_extents)
        shape.insert(position, m if transpose else n)
        array = random.uniform(-1, 1, shape)
        for part, values in {Part.WEIGHT: taps.weight, Part.WINDOW: taps.window}.items():
            right = plain_loop(taps, values, array, position, transpose)
            np.testing.assert_allclose(taps.apply(part, array, position, transpose), right, rtol=0, atol=1e-12)


def test_reshape_and_its_gradient():
    x = np.arange(24, dtype=np.int64).reshape(2, 3, 4) + 2**60
    y = reference.reshape(x, [0, -1])
    assert (y.shape, y.dtype, y.ravel().tolist()) == ((2, 12), x.dtype, x.ravel().tolist())
    assert np.array_equal(reshape_gradient(y, x.shape), x)
    assert reference.reshape(np.zeros((0, 3)), [3, 0], allow_zero=True).shape == (3, 0)


@pytest.mark.parametrize("target", [[5, -1], [-1, -1], [-2, -12], [2, 3, 4, 0], [25]])
def test_illegal_targets(target):
    with pytest.raises(ValueError, match="target"):
        reference.reshape(np.zeros((2, 3, 4)), target)


@pytest.mark.parametrize(
    "options", [{}, {"size": 0}, {"scale": -1}, {"scale": 0.1}, {"size": [2, 2]}, {"size": 2, "coordinates": "x"}]
)
def test_illegal_resizes(options):
    with pytest.raises(ValueError, match=r"size|scale|coordinates"):
        line(range(4), mode="linear", **options)


def test_the_operators_size_sources_in_order():
    call = PaddleCall(size=(5,), scale=(F(3),), scale_tensor=(F(2),), out_size=(7,), size_tensor=(9,))
    expected = [((9,), None), ((7,), (2,)), ((8,), (2,)), ((12,), (3,)), ((5,), None)]
    for source, right in zip(("size_tensor", "out_size", "scale_tensor", "scale", "size"), expected, strict=True):
        assert resolve_sizing((4,), call)[:2] == right
        call = call._replace(**{source: None})
    assert resolve_sizing((25,), PaddleCall(scale=(F("1.16"),))).size == (29,)
    assert resolve_sizing((4,), PaddleCall(scale=(F("1.2"),))).scale is None


def test_the_operators_flags():
    assert resolve_method("linear", PaddleCall()) == Method("linear", "pytorch_half_pixel")
    assert resolve_method("linear", PaddleCall(align_mode=1)) == Method("linear", "asymmetric")
    assert resolve_method("nearest", PaddleCall()) == Method("nearest", "asymmetric", "floor")
    assert resolve_method("nearest", PaddleCall(True)) == Method("nearest", "align_corners", "round_prefer_ceil")


def test_taps_that_wrap_around_a_long_axis_need_no_square_matrix():
    x = np.random.default_rng(0).uniform(-1, 1, (1, 8, 100_000))
    doubled = reference.resize(x, mode="linear", size=[200_000], edges="wrap")
    np.testing.assert_allclose(doubled[..., ::2], 0.75 * x + 0.25 * np.roll(x, 1, axis=-1), atol=1e-9)
