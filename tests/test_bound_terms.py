"""Each term of the bound, worked out by hand from docs/bound.md, so that widening any of them breaks a test.

A scene is one element of a small resize, with data chosen to bring a few terms to the front. An error that uses
all of them passes, and one that uses any of them twice fails.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest

import reference
from conformance import Case
from conformance.operators.resize.oracle.against import compare_with
from conformance.operators.resize.oracle.comparison import compare
from conformance.operators.resize.oracle.trial import ResizeTrial
from tests.test_verdicts import FLOOR, outcome, picks

U, H = 2.0**-24, 2.0**-11  # the roundoffs of float32 and float16
NORMAL = 2.0**-14  # float16's smallest normal number


class Scene(NamedTuple):
    case: Case
    source: np.ndarray  # one plane
    element: tuple[int, ...]
    terms: dict[str, float]  # those too small to matter are left out
    grade: str

    def trial(self, error):
        """The exact result, not even rounded, with an error at the one element."""
        case, source = self.case, self.source[None, None].astype(np.float64)
        names = ("mode", "size", "coordinates", "rounding", "cubic_a", "antialias", "roi", "extrapolation")
        options = {name: getattr(case, name) for name in (*names, "edges", "blur")}
        backward = case.direction == "backward"
        if backward:
            seen = reference.resize_gradient(source, case.shape, **options)
        else:
            seen = reference.resize(source, **options)
        seen[0, 0][self.element] += error
        return ResizeTrial(case, source, seen, backward)

    def grade_with(self, error):
        trial = self.trial(error)
        return compare(trial, trial.exact_taps, strict=self.grade == "tight").grade


def scene(source, size, element, terms, grade="tight", **fields):
    source = np.asarray(source)
    fields = {"shape": (1, 1, *source.shape), "mode": "linear", "coordinates": "asymmetric", **fields}
    return Scene(Case(size=size, **fields), source, tuple(np.atleast_1d(element)), terms, grade)


def zigzag(length):
    """1, -1, 1, ..., whose slope is 2 everywhere."""
    return (-1.0) ** np.arange(length)


def lanczos_at_a_half(lobes):
    """The sum of the raw weights, and Σ|w| after dividing by it."""
    distances = np.arange(-lobes, lobes) + 0.5
    raw = np.sinc(distances) * np.sinc(distances / lobes)
    return raw.sum(), np.abs(raw).sum() / raw.sum()


def tight_lanczos(lobes):
    (total, gain), taps = lanczos_at_a_half(lobes), 2 * lobes
    evaluation = taps * 8 / total
    terms = {
        "rho": evaluation * U,
        "products": 2 * gain * U,
        "normalising: the weights' errors": gain * evaluation * U,
        "normalising: their sum": gain * taps * U,
        "sums": (taps - 1) * gain * U,
        "output": U,
    }
    return scene(np.ones(20), 40, 21, terms, mode=f"lanczos{lobes}")


def loose_lanczos(lobes):
    (total, gain), taps = lanczos_at_a_half(lobes), 2 * lobes
    terms = {
        "rho": taps / total * H,
        "products": 2 * gain * H,
        "normalising": 2 * gain * H,
        "sums": min((taps - 1) * gain, taps / 2 + math.sqrt(taps) * gain) * H,
        "output": H,
    }
    return scene(np.ones(20), 40, 21, terms, "loose", mode=f"lanczos{lobes}", dtype="float16")


def tight_cubic(a):
    gain = 1 - a / 2  # Σ|w| halfway between two pixels
    terms = {"rho": 4 * 64 * U * max(1, -a / 0.75), "products": 2 * gain * U, "sums": 3 * gain * U, "output": U}
    return scene(np.ones(8), 16, 7, terms, mode="cubic", cubic_a=a)


def tight_normalised(mode, rho, heights):
    """Halfway between two pixels. `heights` are those of the curve at 1/2, 3/2 and so on, as far as it reaches."""
    total, taps = 2 * sum(heights), 2 * len(heights)
    gain, evaluation = 2 * sum(map(abs, heights)) / total, taps * rho / total
    terms = {"rho": evaluation, "normalising": gain * (evaluation + taps), "the rest": (taps + 1) * gain + 1}
    return scene(np.ones(20), 40, 21, {name: term * U for name, term in terms.items()}, mode=mode)


def tight_spline():
    """Of degree 3, at a pixel: 63 taps, of which one has all the weight."""
    evaluation = 32 * (7 + 2 * 0.44 / (1 - 0.44))
    terms = {"rho": evaluation * U, "normalising": evaluation * U, "the rest": (63 + 62 + 2 + 1) * U}
    return scene(np.ones(80), 160, 80, terms, mode="spline3")


def tight_blur():
    """At a ratio of 3 it has nine weights. Linear then reads three of the blurred pixels, and weighs one."""
    evaluation = 9 * 8 / np.exp(-(np.arange(-4, 5) ** 2) / 2).sum()
    terms = {"rho": evaluation, "normalising": evaluation + 9, "sums": 9 - 1, "the rest": 3 * 2.5 + 2 + 2 + 1}
    return scene(np.ones(30), 10, 5, {name: term * U for name, term in terms.items()}, blur=True)


def impulse(length, at):
    return np.eye(1, length, at)[0]


# A linear output halfway between two inputs of size 1.
LINEAR_SUM = {"rho": 2 * 2.5 * U, "products": 2 * U, "sums": U}
FAR_SLACK = 4 * U * (2998.5 + 1)  # at output 3998 of 3000 → 4000
TIGHT = {
    "linear": scene(np.ones(4), 8, 1, {**LINEAR_SUM, "output": U}),
    "near coordinate": scene(zigzag(4), 8, 1, {"its size": 2 * 4 * U * 0.5, "the 1": 2 * 4 * U, **LINEAR_SUM}),
    "far coordinate": scene(zigzag(3000), 4000, 3998, {"coordinate": 2 * FAR_SLACK}),
    "symmetric": scene(zigzag(3000), 4000, 2, {"n/2": 2 * 4 * U * 1500}, coordinates="half_pixel_symmetric"),
    "crop": scene(zigzag(3001), 4001, 2, {"edges": 2 * 4 * U * 3000}, coordinates="tf_crop_and_resize", roi=[0, 1]),
    "extrapolation": scene(
        np.ones(4),
        4,
        3,
        {"sums": 2 * U * 10, "weights": 8 * U * 10, "output": U * 10},
        coordinates="tf_crop_and_resize",
        roi=[0, 1.5],
        extrapolation=10,
    ),
    "gradient": scene(
        impulse(4000, 3998), 4000, 2998, {"coordinate": FAR_SLACK}, shape=(1, 1, 3000), direction="backward"
    ),
    "near gradient": scene(
        impulse(8, 1),
        8,
        0,
        {"coordinate": 4 * U * 1.5, "weights": 3.5 * U, "sums": 3 * U / 2, "output": U / 2},
        shape=(1, 1, 4),
        direction="backward",
    ),
    # Eight taps, each with a quarter of rho.
    "antialias": scene(
        np.ones(16),
        4,
        1,
        {"rho": 5 * U, "products": 2 * U, "normalising": (5 + 8) * U, "sums": 7 * U, "output": U},
        coordinates="half_pixel",
        antialias=True,
    ),
    "two axes": scene(np.outer(zigzag(3000), [1, 1]), (4000, 4), (3998, 1), {"carried from H": 2 * FAR_SLACK}),
    "float64": scene(
        zigzag(3000),
        4000,
        3998,
        {"kernel": 2 * FAR_SLACK * 2.0**-29, "reference": FAR_SLACK * 2.0**-29},
        dtype="float64",
    ),
    "cubic": tight_cubic(-0.75),
    "steep cubic": tight_cubic(-3),
    "lanczos3": tight_lanczos(3),
    "lanczos5": tight_lanczos(5),
    "hamming": tight_normalised("hamming", 8, [0.54 * 2 / np.pi]),
    "mitchell": tight_normalised("mitchell", 32, [77 / 144, -5 / 144]),
    "mks2013": tight_normalised("mks2013", 32, [5 / 8, -1 / 8, 0]),
    "spline": tight_spline(),
    "blur": tight_blur(),
    "wrapped": scene(zigzag(3000), 4000, 2, {"n": 2 * 4 * U * 3000}, edges="wrap"),
    "long sum": scene(np.ones(1000), 1, 0, {"sums": 999 * U, "weights": 2 * U, "output": U}, mode="adaptive"),
    # Output 1 covers 0.75 to 1.5, so the slack is 4u × 2.5.
    "area": scene(
        np.ones(3),
        4,
        1,
        {"ends": 2 * 10 * U / 0.75, "length": 2 * 10 * U / 0.75, "weights": 2 * U, "sums": U, "output": U},
        mode="area",
    ),
    "float16": scene(np.ones(4), 8, 1, {"output": H}, dtype="float16"),
    "bfloat16": scene(np.ones(4), 8, 1, {"output": 2.0**-8}, dtype="bfloat16"),
    "underflow": scene(np.zeros(4), 8, 1, {"terms and axes": 3 * 2.0**-149, "output": 2.0**-150}),
    "uint8": scene([10, 20, 30], 6, 1, {"output": 0.5}, dtype="uint8"),
    # The slack is a quarter of a pixel, and Σ|w·x| only half of the largest input.
    "cap": scene(impulse(2**21 + 1, 2**20), 2, 1, {"cap": 1 / 8}),
}

HALF = {"grade": "loose", "dtype": "float16"}
BOX_WEIGHTS = {"rho": H, "products": 3 * H}
LOOSE = {
    "linear": scene(np.ones(4), 8, 1, {"rho": 2 * 2.5 * H, "products": 2 * H, "sums": H, "output": H}, **HALF),
    "bfloat16": scene(np.ones(4), 8, 1, {"all": 9 * 2.0**-8}, "loose", dtype="bfloat16"),
    "two axes": scene(
        np.ones((4, 4)), (8, 8), (1, 1), {"along H": 7 * H, "along W": 7 * H, "sums": 3 * H, "output": H}, **HALF
    ),
    "cubic": scene(
        np.ones(8), 16, 7, {"rho": 4 * H, "products": 2.75 * H, "sums": 4.125 * H, "output": H}, mode="cubic", **HALF
    ),
    "lanczos3": loose_lanczos(3),
    "lanczos5": loose_lanczos(5),
    "growing sum": scene(
        np.ones(100), 1, 0, {"drift": 50 * H, "walk": 10 * H, **BOX_WEIGHTS, "output": H}, mode="adaptive", **HALF
    ),
    "cancelling sum": scene(zigzag(100), 1, 0, {"walk": 10 * H, **BOX_WEIGHTS}, mode="adaptive", **HALF),
    "cap": scene(np.ones(4000), 1, 0, {"cap": 1 / 8}, mode="adaptive", **HALF),
    "underflow": scene(np.zeros(4), 8, 1, {"terms and axes": 3 * 2.0**-24, "output": 2.0**-25}, **HALF),
    "flushed input": scene([NORMAL / 2, 4 * NORMAL], 4, 1, {"its share": NORMAL / 4}, **HALF),
    "flushed result": scene([2 * NORMAL, -NORMAL], 4, 1, {"its size": NORMAL / 2}, **HALF),
    "truncated overflow": scene(
        [60000, 60000], 2, 0, {"excess": 120000 - 65504}, shape=(1, 1, 1), direction="backward", **FLOOR, **HALF
    ),
}

BYTES = {"grade": "loose", "dtype": "uint8"}
ONE_PASS = {"rounding": 1 / 2, "fixed-point weights": 1 / 16}
SLOPE = 100 + np.add.outer(np.arange(8), np.arange(8))
PASS = sum(ONE_PASS.values())
INTEGER = {
    "one axis": scene(SLOPE[0], 16, 7, {**ONE_PASS, "narrow products": 1 / 4}, **BYTES),
    "one of two axes": scene(SLOPE, (8, 16), (3, 7), {**ONE_PASS, "narrow products": 1 / 4}, **BYTES),
    "two axes": scene(SLOPE, (16, 16), (7, 7), {"roundings": 2 / 2, "fixed-point weights": 2 / 16}, **BYTES),
    "blur": scene(np.arange(100, 130), 12, 5, {"blur": PASS, "linear": PASS}, blur=True, **BYTES),
    "three axes": scene(
        np.add.outer(SLOPE, [0, 1]), (16, 16, 4), (7, 7, 1), {"a": PASS, "b": PASS, "c": PASS}, **BYTES
    ),
    # Σ|w| is 1.375 at a half and 1.28125 at a quarter. The larger counts, whichever axis has it.
    **{
        f"cubic at {element}": scene(
            SLOPE, (32, 32), element, {"passes": 2 * PASS, "gain": 0.375 * PASS}, mode="cubic", **BYTES
        )
        for element in ((14, 13), (13, 14))
    },
}
SCENES = {
    f"{kind} {name}": one
    for kind, scenes in (("tight", TIGHT), ("loose", LOOSE), ("integer", INTEGER))
    for name, one in scenes.items()
}


@pytest.mark.parametrize("name", SCENES)
def test_an_error_within_the_terms_passes(name):
    one = SCENES[name]
    assert one.grade_with(-0.99 * sum(one.terms.values())) == one.grade


@pytest.mark.parametrize(("name", "term"), [(name, term) for name, one in SCENES.items() for term in one.terms])
def test_an_error_of_twice_a_term_fails(name, term):
    one = SCENES[name]
    assert one.grade_with(-sum(one.terms.values()) - one.terms[term]) is None


@pytest.mark.parametrize(
    "one",
    [
        scene(SLOPE, (16, 16), (6, 6), {}, **BYTES),
        scene(SLOPE, (16, 16), (0, 0), {}, coordinates="half_pixel", **BYTES),
        scene(np.full((8, 8), 100), (16, 16), (7, 7), {}, **BYTES),
        scene(SLOPE, (4, 4), (3, 1), {}, coordinates="tf_crop_and_resize", roi=[0, 1.3], extrapolation=9, **BYTES),
    ],
    ids=["on an input", "beyond the first input", "a constant image", "extrapolated"],
)
def test_an_integer_that_no_pass_rounds_is_exact(one):
    assert (one.grade_with(0), one.grade_with(0.51)) == ("tight", None)


def test_only_subnormals_may_be_flushed():
    normal_input = scene([2 * NORMAL, 16 * NORMAL], 4, 1, {}, **HALF)
    normal_result = scene([8 * NORMAL, -4 * NORMAL], 4, 1, {}, **HALF)
    assert normal_input.grade_with(-NORMAL) is None
    assert normal_result.grade_with(-2 * NORMAL) is None


@pytest.mark.parametrize(("share", "grade"), [(0.9, "tight"), (2, None)])
def test_an_infinity_passes_only_within_the_bound_of_overflow(share, grade):
    below = scene(np.full(4, 65504 * (1 - share * H)), 8, 1, {}, dtype="float16")
    assert below.grade_with(np.inf) == grade


WITHIN_OR_TWICE = [(Fraction(9, 10), "pass"), (2, "fail")]


@pytest.mark.parametrize(("share", "status"), WITHIN_OR_TWICE)
def test_the_slack_of_a_nearest_tie(share, status):
    coordinate = 5 + share * 4 * Fraction(U) * (5 + 1)
    assert outcome(Case(shape="1x1x11", scale=1 / coordinate, **FLOOR), picks([0, 4]))[0] == status


@pytest.mark.parametrize(("share", "status"), WITHIN_OR_TWICE)
def test_the_slack_at_the_boundary_of_a_crop(share, status):
    def status_with(first, last, columns):
        roi = [Fraction(first, 6), Fraction(last, 6)]
        case = Case(shape="1x1x7", size=2, mode="nearest", coordinates="tf_crop_and_resize", roi=roi)
        return outcome(case, picks(columns))[0]

    assert status_with(0, 6 + share * 4 * Fraction(U) * (6 + 1 + 6), [0, 6]) == status
    assert status_with(-share * 4 * Fraction(U) * (1 + 5), 5, [0, 5]) == status


@pytest.mark.parametrize(("share", "status"), WITHIN_OR_TWICE)
def test_the_slack_of_a_size_tie(share, status):
    product = 3 * (1 - share * 4 * Fraction(U))
    assert outcome(Case(shape="1x1x11", scale=product / 11, **FLOOR), picks([0, 3, 7]))[0] == status


def against(one, error, their_error=0.0):
    return compare_with(one.trial(error), one.trial(their_error).seen, strict=one.grade == "tight").grade


@pytest.mark.parametrize(("one", "roundoff"), [(TIGHT["linear"], U), (LOOSE["linear"], H)], ids=["tight", "loose"])
def test_against_allows_two_bounds_and_four_roundings(one, roundoff):
    bounds, roundings = 2 * sum(one.terms.values()), 4 * roundoff
    assert against(one, 0.99 * (bounds + roundings)) == one.grade
    assert against(one, 2 * bounds + roundings) is None
    assert against(one, bounds + 2 * roundings) is None


def test_against_allows_the_integers_that_pass():
    between = INTEGER["two axes"]._replace(element=(7, 6))  # 106.5, from which 106 and 107 pass
    assert against(between, 0.5, -0.5) == "tight"
    assert against(between, 1.5, -0.5) is None
    whole = INTEGER["two axes"]  # 107, from which 106 to 108 pass
    assert against(whole, 1, -1) == "loose"
    assert against(whole, 2, -1) is None


def test_against_a_quirk_allows_twice_the_widest_bound():
    on_an_input = INTEGER["two axes"]._replace(element=(6, 6))
    assert against(on_an_input, 52, 50) == "loose"
    assert against(on_an_input, 53, 50) is None
    constant = on_an_input._replace(source=np.full((8, 8), 100))
    assert against(constant, 51, 50) is None
