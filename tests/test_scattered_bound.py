"""The bound and the ties of grid_sample and roi_align, so that widening a term or a tie breaks a test.

A scene is one element of a small call, with the terms of its bound worked out apart from the code. An error that uses
all of them passes, and one that uses any of them twice fails.
"""

from dataclasses import dataclass
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest

import reference
from conformance import Case, check
from conformance.cases.model import changed
from conformance.operators.scattered.comparison import compare
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.roi_align import Pooling
from reference.accuracy.scattered_bound import Allowed
from reference.operators.grid_sample import Method as GridMethod
from reference.operators.roi_align import Method as RoiMethod
from tests.conftest import suite
from tests.kernels.grid_sample import GridKernel
from tests.kernels.roi_align import RoiKernel

U, H = 2.0**-24, 2.0**-11  # the roundoffs of float32 and float16
NORMAL = 2.0**-14  # float16's smallest normal number


class Scene(NamedTuple):
    exact: np.ndarray  # from the public functions
    allowed: Allowed
    dtype: str
    element: int  # in C order
    terms: dict[str, float]  # those too small to matter are left out
    grade: str

    def grade_with(self, error):
        seen = self.exact.copy()
        seen.flat[self.element] += error
        return compare(seen, self.allowed, self.dtype, strict=self.grade == "tight").grade


def at_point(image, point, terms, direction="forward", element=0, dtype="float32", grade="tight", **options):
    """`copies` of one point read `channels` copies of one image, and dy is 1."""
    copies, channels = options.pop("copies", 1), options.pop("channels", 1)
    x = np.broadcast_to(np.asarray(image, np.float64), (1, channels, *np.shape(image)))
    size = (*[1] * (len(point) - 1), copies)
    grid, dy = np.broadcast_to(np.float64(point), (1, *size, len(point))), np.ones((1, channels, *size))
    sampling = Sampling(x.shape, dtype, GridMethod(**options), grid, x if direction == "backward_grid" else None)
    if direction == "forward":
        return Scene(reference.grid_sample(x, grid, **options), sampling.forward(x), dtype, element, terms, grade)
    dx, dgrid = reference.grid_sample_gradients(x, grid, dy, **options)
    exact = dx if direction == "backward" else np.moveaxis(dgrid, -1, 1)
    return Scene(exact, sampling.backward(dy), dtype, element, terms, grade)


def in_box(image, box, terms, direction="forward", element=0, dtype="float32", grade="tight", **options):
    """One bin, by default of one sample, and dy is 1."""
    x, rois, images = np.asarray(image, np.float64)[None, None], np.float64([box]), np.zeros(1, int)
    options, dy = {"sampling_ratio": 1, **options}, np.ones((1, 1, 1, 1))
    pooling = Pooling(x.shape, dtype, RoiMethod((1, 1), **options), rois, images, x)
    if direction == "forward":
        exact, allowed = reference.roi_align(x, rois, images, size=1, **options), pooling.forward(x)
    else:
        exact, allowed = reference.roi_align_gradient(x, rois, images, dy, **options), pooling.backward(dy)
    return Scene(exact, allowed, dtype, element, terms, grade)


def zigzag(width, rows=(1, 1)):
    """1, -1, 1, ... along each row, whose slope is 2 everywhere."""
    return np.outer(rows, (-1.0) ** np.arange(width))


def times(unit, **terms):
    return {name: term * unit for name, term in terms.items()}


ONES, LONG = np.ones((4, 4)), zigzag(3000)
MIDDLE, MIDDLE_BOX = (0, 0), [1, 1, 3, 3]  # of ONES: halfway between four pixels
FAR, FAR_BOX = (0.5, 0), [1000, 0, 3000, 2]  # on LONG, at 2249.5 and at 1999.5
# Four inputs of size 1. Each axis has two taps, with a rho of 2.5, and two roundings of each weight's product.
BILINEAR = {"rho": 2 * 2 * 2.5, "products": 2 * 2, "sums": 3}
GAIN = 1.375  # Σ|w| of a cubic halfway between two pixels
POINT_SLACK = {"the_point": 4 * 0.5 * 1500, "the_axis": 4 * 1500}
BOX_SLACK = {"the_corner": 4 * 3000, "the_extent": 4 * 2000}
LOOSE = {"dtype": "float16", "grade": "loose"}
PILE = {"direction": "backward", "mode": "nearest"}

GRID_SCENES = {
    "linear": at_point(ONES, MIDDLE, times(U, **BILINEAR, output=1)),
    "in 3-D": at_point(np.ones((4, 4, 4)), (0, 0, 0), times(U, rho=15, products=6, sums=7, output=1)),
    "cubic": at_point(ONES, MIDDLE, times(U, rho=8 * 64 * GAIN, products=4 * GAIN**2, sums=15 * GAIN**2), mode="cubic"),
    "near position": at_point(zigzag(4), MIDDLE, times(U, the_axis=2 * 4 * 2, the_1=2 * 4, **BILINEAR)),
    "far position": at_point(LONG, FAR, times(2 * U, **POINT_SLACK)),
    "reflected": at_point(
        LONG, FAR, times(2 * U, **POINT_SLACK, folds=2 * 2250, period=2 * 3000), padding="reflection"
    ),
    # At pixel 1.5, where float64 is fine enough to hold the position with its slack.
    "float64": at_point(
        zigzag(4096), (2**-10 - 1, 0), times(2 * 2.0**-53, kernel=4 * 4096, reference=4 * 4096), dtype="float64"
    ),
    "float16": at_point(ONES, MIDDLE, {"output": H}, dtype="float16"),
    "bfloat16": at_point(ONES, MIDDLE, {"output": 2.0**-8}, dtype="bfloat16"),
    "underflow": at_point(0 * ONES, MIDDLE, times(2.0**-149, terms=4, axes=3, output=0.5)),
    "loose": at_point(ONES, MIDDLE, times(H, **BILINEAR, output=1), **LOOSE),
    "loose cubic": at_point(
        ONES,
        MIDDLE,
        times(H, rho=8 * GAIN, products=4 * GAIN**2, drift=16 / 2, walk=4 * GAIN**2, output=1),
        mode="cubic",
        **LOOSE,
    ),
    "flushed input": at_point([[NORMAL / 2, 4 * NORMAL]] * 2, MIDDLE, {"its share": NORMAL / 4}, **LOOSE),
    "flushed result": at_point([[2 * NORMAL, -NORMAL]] * 2, MIDDLE, {"its size": NORMAL / 2}, **LOOSE),
    "gradient": at_point(LONG, FAR, times(U / 2, **POINT_SLACK), "backward", element=2249),
    "sum": at_point([[0]], MIDDLE, {"sums": 199 * 200 * U}, copies=200, **PILE),
    "long sum": at_point([[0]], MIDDLE, times(1000 * U, drift=500, walk=1000**0.5), copies=1000, **PILE),
    "growing sum": at_point(
        [[0]], MIDDLE, times(100 * H, drift=50, walk=10, products=4, output=1), copies=100, **PILE, **LOOSE
    ),
    "cap": at_point([[0]], MIDDLE, {"cap": 4000 / 8}, copies=4000, **PILE, **LOOSE),
    # The slopes are -1 and 1, and a unit is 2 pixels. Beside the four taps, dy and that 2 are factors.
    "slope": at_point(
        ONES, MIDDLE, times(2 * U, rho=5 + 10, products=4 + 4, sums=3 * 2, factors=2 * 2), "backward_grid"
    ),
    "loose slope": at_point(
        ONES, MIDDLE, times(2 * H, rho=5 + 10, products=4 + 4, walk=6**0.5 * 2), "backward_grid", **LOOSE
    ),
    "slope, over channels": at_point(
        ONES, MIDDLE, times(200 * U, weights=23, sums=255 * 2), "backward_grid", channels=100
    ),
    "slope along y, moved along x": at_point(
        zigzag(3000, rows=(1, -1)), FAR, times(4 * U, **POINT_SLACK), "backward_grid", element=1
    ),
}
ROI_SCENES = {
    "avg": in_box(ONES, MIDDLE_BOX, times(U, **BILINEAR, division=2, output=1)),
    "four samples": in_box(
        ONES, [0, 0, 4, 4], times(U, **BILINEAR | {"sums": 15}, division=2, output=1), sampling_ratio=2
    ),
    "max": in_box(ONES, MIDDLE_BOX, times(U, **BILINEAR, output=1), pooling="max"),
    "max, beside samples that cannot be it": in_box(
        np.outer([1, 1, -1000, -1000], np.ones(4)),
        [0, 0, 4, 4],
        times(U, **BILINEAR, output=1),
        pooling="max",
        sampling_ratio=2,
    ),
    "far position": in_box(LONG, FAR_BOX, times(2 * U, **BOX_SLACK)),
    "far maximum": in_box(LONG, FAR_BOX, times(2 * U, **BOX_SLACK), pooling="max"),
    "gradient": in_box(LONG, FAR_BOX, times(U / 2, **BOX_SLACK), "backward", element=1999),
    "gradient of max": in_box(LONG, FAR_BOX, times(U / 2, **BOX_SLACK), "backward", element=1999, pooling="max"),
    "float16": in_box(ONES, MIDDLE_BOX, {"output": H}, dtype="float16"),
    "loose": in_box(ONES, MIDDLE_BOX, times(H, **BILINEAR, division=2, output=1), **LOOSE),
    "cap": in_box(ONES, MIDDLE_BOX, {"cap": 1 / 8}, sampling_ratio=64, **LOOSE),
}
SCENES = {
    f"{op}, {name}": scene
    for op, scenes in (("grid_sample", GRID_SCENES), ("roi_align", ROI_SCENES))
    for name, scene in scenes.items()
}


@pytest.mark.parametrize("name", SCENES)
def test_an_error_within_the_terms_passes(name):
    scene = SCENES[name]
    assert scene.grade_with(-0.99 * sum(scene.terms.values())) == scene.grade


@pytest.mark.parametrize("name", SCENES)
def test_an_error_of_twice_any_term_fails(name):
    scene = SCENES[name]
    assert [term for term, size in scene.terms.items() if scene.grade_with(-sum(scene.terms.values()) - size)] == []


def test_nearest_is_a_copy():
    assert at_point(ONES, (0.2, 0.2), {}, mode="nearest").grade_with(U / 100) is None


# ---- Ties


def outcome(case, kernel):
    row = check(case, kernel)
    return row["status"], row["grade"] or row["kind"]


TIGHT, TIE, FAILS = ("pass", "tight"), ("pass", "tie"), ("fail", "values")


def plugin(forward, backward=None):
    return SimpleNamespace(FEATURES={"grid_sample", "roi_align", "strided"}, forward=forward, backward=backward)


def blend(how, first, second):
    """A kernel that gives `how` of the results of two."""
    return plugin(
        lambda *arguments, **inputs: how(first.forward(*arguments, **inputs), second.forward(*arguments, **inputs)),
        lambda *arguments, **inputs: how(first.backward(*arguments, **inputs), second.backward(*arguments, **inputs)),
    )


def from_each(axis):
    return lambda first, second: np.concatenate([first.take([0], axis), np.delete(second, 0, axis)], axis)


@dataclass
class LeaningPoints(GridKernel):
    lean: float = 0  # pixels
    at_exact_halves: bool = False  # too

    def nearest(self, case, position):
        leans = self.at_exact_halves | (position % 1 != 0.5)
        return np.rint(position + self.lean * leans)


@dataclass
class LeaningCounts(RoiKernel):
    lean: float = 0  # pixels

    def count(self, case, extent, bins):
        return super().count(case, extent + self.lean, bins)


@dataclass
class LeaningCuts(RoiKernel):
    lean: float = 0  # pixels, outward

    def is_near(self, case, position, n):
        return (position >= -1 - self.lean) & (position <= n + self.lean)


def both_sides(kernel_type, **options):
    return [kernel_type(real=np.float64, lean=lean, **options) for lean in (-1e-5, 1e-5)]


HALVES = Case(op="grid_sample", mode="nearest", points="halves", shape="2x2x5x7", size="6x9")
EXACT_HALVES = changed(HALVES, shape=(2, 2, 4, 8))
WHOLE_BINS = Case(op="roi_align", boxes="on_pixels", shape="1x2x21x28", size="3x7")
AT_THE_CUT = Case(op="roi_align", boxes="at_the_cut", shape="1x2x9x13", size="3x4", sampling_ratio=2)
TIES = {
    "a half that is not stored exactly": (HALVES, *both_sides(LeaningPoints)),
    "an exact half that is reflected": (
        changed(EXACT_HALVES, padding="reflection"),
        GridKernel(),
        GridKernel(rounds_first=True),
    ),
    "the adaptive count": (WHOLE_BINS, *both_sides(LeaningCounts)),
    "a sample on the cut": (AT_THE_CUT, *both_sides(LeaningCuts)),
}


@pytest.mark.parametrize("direction", ["forward", "backward"])
@pytest.mark.parametrize("name", TIES)
def test_either_side_of_a_tie_passes(name, direction):
    case, *kernels = TIES[name]
    outcomes = {outcome(changed(case, direction=direction), kernel) for kernel in kernels}
    assert TIE in outcomes
    assert outcomes <= {TIGHT, TIE}


@pytest.mark.parametrize("name", TIES)
def test_a_choice_holds_in_all_channels(name):
    case, *kernels = TIES[name]
    assert outcome(case, blend(from_each(axis=1), *kernels)) == FAILS


@pytest.mark.parametrize("name", TIES)
def test_each_point_or_box_has_its_own_choice(name):
    case, *kernels = TIES[name]
    assert outcome(case, blend(from_each(axis=0), *kernels)) == TIE


@pytest.mark.parametrize("name", TIES)
def test_the_mean_of_both_sides_fails(name):
    case, *kernels = TIES[name]
    assert outcome(case, blend(lambda first, second: (first + second) / 2, *kernels)) == FAILS


@pytest.mark.parametrize("name", TIES)
def test_a_gradient_must_follow_its_forward(name):
    case, first, second = TIES[name]
    for kernel in (plugin(first.forward, second.backward), plugin(second.forward, first.backward)):
        assert outcome(changed(case, direction="backward"), kernel) == FAILS


@pytest.mark.parametrize("direction", ["forward", "backward"])
@pytest.mark.parametrize("dtype", ["float32", "float16", "float64"])
def test_there_is_no_tie_where_nothing_rounds(dtype, direction):
    fields = {"dtype": dtype, "direction": direction}
    leaning = both_sides(LeaningPoints, at_exact_halves=True)
    for case in (EXACT_HALVES, changed(EXACT_HALVES, shape=(2, 2, 5, 9), coordinates="align_corners")):
        assert [outcome(changed(case, **fields), kernel) for kernel in leaning] == [FAILS, FAILS]
    exact_bins = changed(WHOLE_BINS, size=(2, 4), **fields)
    assert [outcome(exact_bins, kernel) for kernel in both_sides(LeaningCounts)] == [TIGHT, FAILS]


def test_the_gradient_of_max_follows_the_choices_that_matter_on_its_own_input():
    """Another input can hide a sample on the cut behind a larger one."""
    fields = {"pooling": "max", "sampling_ratio": 2, "spatial_scale": 0.3, "direction": "backward"}
    case = Case(op="roi_align", boxes="at_the_cut", shape="3x2x12x8", size=2, **fields)
    assert outcome(case, RoiKernel()) == TIE


def test_a_float64_corner_that_rounds_to_a_whole_number_is_a_tie():
    fields = {"spatial_scale": "1/3", "coordinates": "output_half_pixel", "dtype": "float64", "box_count": 8}
    case = Case(op="roi_align", boxes="on_pixels", shape="3x8x4x29", size="4x8", seed=216, **fields)
    assert outcome(case, RoiKernel(scales_extent=True)) == TIE


@pytest.mark.parametrize("pooling", ["avg", "max"])
def test_a_gradient_may_take_a_count_that_its_forward_cannot_tell_from_another(pooling):
    fields = {"spatial_scale": 0.1, "coordinates": "output_half_pixel", "dtype": "float16", "direction": "backward"}
    case = Case(op="roi_align", pooling=pooling, boxes="on_pixels", shape="2x1x25x25", size=1, box_count=40, **fields)
    assert {outcome(case, kernel) for kernel in (RoiKernel(), *both_sides(LeaningCounts))} <= {TIGHT, TIE}


def giving(value):
    return plugin(lambda case, x, **_: np.full(case.output_shape, value, x.dtype))


def test_zeros_are_not_the_average_of_a_large_bin():
    case = Case(op="roi_align", boxes="whole", shape="1x3x128x128", size=1, box_count=1)
    assert [outcome(case, kernel) for kernel in (RoiKernel(), giving(0))] == [TIGHT, FAILS]


def test_a_pass_says_so_where_16_bits_would_let_zeros_pass():
    case = Case(op="roi_align", boxes="whole", shape="1x1x70x80", size=1, box_count=1, dtype="bfloat16")
    assert "zeros would pass too" in check(case, RoiKernel())["message"]


def test_the_gradient_of_an_average_may_drift_within_each_bin():
    fields = {"shape": "1x512x1x1", "size": (1, 2), "sampling_ratio": 60, "box_count": 1, "direction": "backward"}

    def in_turn(case, x, dy, **_):
        shares = np.repeat(dy.reshape(-1, 2) / np.float32(60 * 60), 60 * 60, axis=1)
        return np.cumsum(shares, axis=1, dtype=np.float32)[:, -1].reshape(x.shape)

    kernel = plugin(RoiKernel().forward, in_turn)
    assert outcome(Case(op="roi_align", boxes="whole", **fields), kernel) == TIGHT


def test_a_doubt_about_a_count_does_not_let_the_gradient_of_max_be_dropped():
    fields = {"shape": "1x1x12x12", "size": 3, "box_count": 1, "dtype": "bfloat16", "direction": "backward"}
    case = Case(op="roi_align", pooling="max", boxes="whole", data="positive", **fields)
    dropping = plugin(RoiKernel().forward, lambda case, x, dy, **_: 0 * x)
    assert outcome(case, RoiKernel()) in (TIGHT, TIE)
    assert outcome(case, dropping) == FAILS


@pytest.mark.parametrize(
    "fields",
    [
        {"op": "roi_align", "pooling": "max", "boxes": "whole", "data": "nan", "size": 2},
        {"op": "grid_sample", "points": "nan", "size": 1},
    ],
)
def test_a_case_with_nothing_to_judge_is_no_pass(fields):
    row = check(Case(shape="1x3x32x32", **fields), giving(777))
    assert (row["status"], "nothing can be judged" in row["message"]) == ("unsupported", True)


def test_a_pass_counts_what_was_not_judged():
    row = check(Case(op="grid_sample", points="nan", shape="1x3x4x4", size=2), GridKernel())
    assert (row["status"], row["message"]) == ("pass", "6 of its elements have no defined value, and were not judged")


WITHIN_OR_TWICE = [(0.9, True), (2, False)]


@pytest.mark.parametrize(("share", "is_a_tie"), WITHIN_OR_TWICE)
def test_the_slack_of_a_half(share, is_a_tie):
    pixels = share * 4 * U * (1.5 * 1500 + 1)
    grid = np.array([[[[0.5 + pixels / 1500, 0.5]]]])
    assert Sampling((1, 1, 2, 3000), "float32", GridMethod("nearest"), grid).has_ties == is_a_tie


def box_has_ties(box, sampling_ratio):
    method = RoiMethod((1, 1), sampling_ratio=sampling_ratio)
    return Pooling((1, 1, 4, 100), "float32", method, np.array([box]), np.zeros(1, int)).has_ties


@pytest.mark.parametrize(("share", "is_a_tie"), WITHIN_OR_TWICE)
def test_the_slack_of_the_adaptive_count(share, is_a_tie):
    pixels = share * 4 * U * (89.6 + 1 + 40)
    assert box_has_ties([50.1, 1, 90.1 + pixels, 2.5], sampling_ratio=0) == is_a_tie


@pytest.mark.parametrize(("share", "is_a_tie"), WITHIN_OR_TWICE)
def test_the_slack_of_the_cut(share, is_a_tie):
    pixels = share * 4 * U * (120 + 1 + 40)
    assert box_has_ties([80.5 + pixels, 1, 120.5 + pixels, 3], sampling_ratio=1) == is_a_tie


def test_a_cubic_keeps_to_one_reading_of_the_border():
    case = Case(op="grid_sample", mode="cubic", padding="border", points="just_outside", shape="2x2x5x7", size="6x9")
    kernels = GridKernel(), GridKernel(moves_cubic_point=True)
    for direction in ("forward", "backward", "backward_grid"):
        going = changed(case, direction=direction)
        assert [outcome(going, kernel) for kernel in kernels] == [TIGHT, TIE]
        assert outcome(going, blend(from_each(axis=0), *kernels)) == FAILS


@pytest.mark.parametrize(
    ("share_of_the_left", "expected"), [(0, TIGHT), (0.5, TIE), (1, TIE), (1.01, FAILS), (-0.01, FAILS)]
)
def test_a_slope_at_a_pixel_lies_between_its_two_sides(share_of_the_left, expected):
    case = changed(EXACT_HALVES, mode="linear", points="centres", direction="backward_grid")
    sides = GridKernel(), GridKernel(left_slope=True)
    assert outcome(case, blend(lambda right, left: right + (left - right) * share_of_the_left, *sides)) == expected


@pytest.mark.parametrize(
    ("gradient", "passes"),
    [(shares, True) for shares in ([1, 0, 0], [0, 1, 0], [0.5, 0.5, 0])]
    + [(shares, False) for shares in ([0, 0, 1], [1.01, 0, 0], [0, 0, 0], [1, 1, 0])],
    ids=str,
)
def test_equal_maxima_may_share_a_gradient(gradient, passes):
    x = np.array([[[[5.0, 5, 4]]]])
    pooling = Pooling(x.shape, "float32", RoiMethod((1, 1), "max"), np.float64([[0, 0, 3, 1]]), np.zeros(1, int), x)
    comparison = compare(np.reshape(gradient, x.shape), pooling.backward(np.ones((1, 1, 1, 1))), "float32", strict=True)
    assert (comparison.grade is not None) == passes


# ---- Results that are plainly wrong

NARROW_TYPES = ("float16", "bfloat16")
NOISE = 1e-12  # what float64 leaves of a sum that is zero, on data of size 1


def scaled(case, factor):
    """A kernel whose result in the case's direction is the right one times `factor`, and those right results."""
    kernel, results = (GridKernel if case.op == "grid_sample" else RoiKernel)(real=np.float64), []

    def spoiled(step):
        def run(*arguments, **inputs):
            results.append(step(*arguments, **inputs))
            return results[-1] * results[-1].dtype.type(factor)

        return run

    if case.backward:
        return plugin(kernel.forward, spoiled(kernel.backward)), results
    return plugin(spoiled(kernel.forward)), results


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("factor", "most_in_16_bits"), [(0, 0.02), (1.05, 0.35)])
def test_few_cases_of_full_pass_zeros_or_a_result_that_is_too_large(factor, most_in_16_bits):
    """The loose bound of bfloat16 is about 7% of Σ|w·x|, and that of a long sum reaches an eighth."""
    cases = [case for case in suite("full") if case.op in ("grid_sample", "roi_align")][::17]
    passed = []
    for case in cases:
        kernel, results = scaled(case, factor)
        if check(case, kernel)["status"] == "pass" and np.abs(results[0].astype(np.float64)).max() > NOISE:
            passed.append(case)
    assert [case.id for case in passed if case.dtype not in NARROW_TYPES] == []
    assert len(passed) <= most_in_16_bits * sum(case.dtype in NARROW_TYPES for case in cases)


@pytest.mark.parametrize(("position", "grade"), [(2.0005, "loose"), (2.01, None)])
def test_an_infinity_may_change_its_sign_only_under_a_weight_that_rounding_can(position, grade):
    """Written out in float32, the cubic's last weight at 2.0005 can be +2.4e-7, where it is −1.9e-7."""
    x = np.array([[[[0, 0, 0, 0, np.inf, 0, 0, 0, 0]]]], np.float32)
    grid = np.array([[[[position / 4 - 1, 0]]]])
    method = GridMethod(mode="cubic", padding="zeros", coordinates="align_corners")
    allowed = Sampling(shape=x.shape, grid=grid, method=method, dtype="float32").forward(x)
    assert allowed.exact.item() == -np.inf
    assert compare(np.full((1, 1, 1, 1), np.inf), allowed, "float32", strict=False).grade == grade
