"""grid_sample and roi_align against plain loops over fractions, ONNX's node tests, resize and the oracle."""

import hashlib
import itertools
import math
from collections import defaultdict
from fractions import Fraction

import numpy as np
import pytest

import reference
from conformance import Case
from conformance.cases.model import inputs_of
from conformance.operators.grid_sample import points
from conformance.operators.roi_align import boxes
from reference.names import FLOATS, channels_first
from tests.conftest import suite
from tests.kernels.planted_in_sampling import FAULTS
from tests.test_onnx_cases import onnx_cases

HALF = Fraction(1, 2)
TINY_STEP = Fraction(1, 2**70)  # over which a difference is the slope on the right, to far below float64's roundoff
MODES, PADDINGS = ("nearest", "linear", "cubic"), ("zeros", "border", "reflection")
GRID_CONVENTIONS, ROI_CONVENTIONS = ("half_pixel", "align_corners"), ("half_pixel", "output_half_pixel")


def whole_numbers(shape, seed):
    return np.random.default_rng(seed).integers(-99, 100, shape)


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, np.asarray(expected, np.float64), rtol=0, atol=1e-10, strict=True)


def last(array):
    return np.moveaxis(array, 1, -1)


# ---- grid_sample in fractions


def keys_cubic(distance):
    a = Fraction(-3, 4)
    if distance <= 1:
        return (a + 2) * distance**3 - (a + 3) * distance**2 + 1
    return a * (distance**3 - 5 * distance**2 + 8 * distance - 4)


def bounced(position, low, high):
    while low < high and not low <= position <= high:
        position = 2 * low - position if position < low else 2 * high - position
    return position if low < high else low


def weights_along(point, n, mode, padding, coordinates):
    """By the input's index."""
    low, high = (0, n - 1) if coordinates == "align_corners" else (-HALF, n - HALF)
    position = low + (point + 1) / 2 * (high - low)
    left = math.floor(position)
    if mode == "nearest":
        taps = {round(bounced(position, low, high) if padding == "reflection" else position): 1}  # halves go to even
    elif mode == "linear":
        taps = {left: left + 1 - position, left + 1: position - left}
    else:
        taps = {pixel: keys_cubic(abs(pixel - position)) for pixel in range(left - 1, left + 3)}

    weights = defaultdict(int)
    for pixel, weight in taps.items():
        if padding == "reflection":
            pixel = int(bounced(pixel, low, high))
        if padding != "zeros" or 0 <= pixel < n:
            weights[min(max(pixel, 0), n - 1)] += weight
    return weights


def weights_at(point, extents, method):
    """By the input's indices. `point` has x first."""
    along_axes = [weights_along(value, n, **method).items() for value, n in zip(point[::-1], extents, strict=True)]
    return {tuple(i for i, _ in taps): math.prod(w for _, w in taps) for taps in itertools.product(*along_axes)}


def grid_sample_in_fractions(x, grid, dy, method):
    """y, dx and the grid's gradient."""
    x, dy = x.astype(object), dy.astype(object)
    y, dx, dgrid = (np.zeros(array.shape, object) for array in (dy, x, grid))

    def channels_at(image, point):
        return sum(weight * last(x)[image][pixel] for pixel, weight in weights_at(point, x.shape[2:], method).items())

    for place in np.ndindex(grid.shape[:-1]):
        image, point = place[0], [Fraction(value) for value in grid[place]]
        last(y)[place] = channels_at(image, point)
        for pixel, weight in weights_at(point, x.shape[2:], method).items():
            last(dx)[image][pixel] += weight * last(dy)[place]
        for axis in range(len(point)) if method["mode"] != "nearest" else ():
            further = [value + TINY_STEP * (other == axis) for other, value in enumerate(point)]
            dgrid[place][axis] = sum((channels_at(image, further) - last(y)[place]) * last(dy)[place]) / TINY_STEP
    return y, dx, dgrid


def grid_of_eighths(size, seed):
    """They meet centres, halves and edges. The first row lies inside, and others up to several reflections away."""
    random, shape = np.random.default_rng(seed), (2, *size, len(size))
    eighths = np.where(random.random(shape) < 1 / 3, random.integers(-44, 45, shape), random.integers(-11, 12, shape))
    eighths[:, 0] = random.integers(-7, 8, eighths[:, 0].shape)
    return eighths / 8


@pytest.mark.parametrize(("extents", "size"), [((4, 5), (3, 4)), ((1, 2), (2, 3)), ((3, 4, 5), (3, 1, 2))], ids=str)
@pytest.mark.parametrize("coordinates", GRID_CONVENTIONS)
@pytest.mark.parametrize("padding", PADDINGS)
@pytest.mark.parametrize("mode", MODES)
def test_grid_sample_and_its_gradients_equal_those_in_fractions(mode, padding, coordinates, extents, size):
    method = {"mode": mode, "padding": padding, "coordinates": coordinates}
    x, dy, grid = whole_numbers((2, 2, *extents), 0), whole_numbers((2, 2, *size), 1), grid_of_eighths(size, 2)
    y, dx, dgrid = grid_sample_in_fractions(x, grid, dy, method)
    assert y.any()
    for layout, arranged in (("NCHW", np.asarray), ("NHWC", last)):
        assert_close(reference.grid_sample(arranged(x), grid, layout=layout, **method), arranged(y))
        gradients = reference.grid_sample_gradients(arranged(x), grid, arranged(dy), layout=layout, **method)
        assert_close(gradients[0], arranged(dx))
        assert_close(gradients[1], dgrid)


@pytest.mark.parametrize(
    ("padding", "expected"),
    [
        ("zeros", [0, 10, 10, 30, 30, 0, 0]),
        ("border", [10, 10, 10, 30, 30, 40, 40]),
        ("reflection", [10, 10, 10, 30, 30, 40, 30]),
    ],
)
def test_halves_go_to_the_even_pixel(padding, expected):
    """The points lie at -1.5, -0.5 and so on."""
    grid = [[[[point, 0] for point in np.arange(-3, 4) / 2]]]
    y = reference.grid_sample([[[[10, 20, 30, 40]]]], grid, mode="nearest", padding=padding)
    assert y.ravel().tolist() == expected


@pytest.mark.parametrize(("padding", "at_infinity"), [("zeros", 0), ("border", 4), ("reflection", np.nan)])
def test_a_point_without_a_position_spoils_no_other(padding, at_infinity):
    x, grid = [[[[2, 4]]]], [[[[np.nan, 0], [np.inf, 0], [0, 0]]]]
    np.testing.assert_array_equal(reference.grid_sample(x, grid, padding=padding).ravel(), [np.nan, at_infinity, 3])
    dx, dgrid = reference.grid_sample_gradients(x, grid, [[[[5, 0, 1]]]], padding=padding)
    assert dx.ravel().tolist() == [0.5, 0.5]
    np.testing.assert_array_equal(dgrid[0, 0, ::2, 0], [np.nan, 2])


def test_a_weight_of_zero_reads_nothing():
    x = [[[[1, np.nan], [np.inf, np.nan]]]]
    assert reference.grid_sample(x, [[[[-0.5, -0.5], [-0.5, 0]]]]).ravel().tolist() == [1, np.inf]
    assert reference.roi_align(x, [[0, 0, 1, 2]], [0], size=(2, 1)).ravel().tolist() == [1, np.inf]


@pytest.mark.parametrize(
    ("shape", "size"), [("2x2x5x7", "9x4"), ("1x2x4x6", "8x1"), ("1x1x1x3", "2x7"), ("1x2x3x5x7", "5x2x9")]
)
@pytest.mark.parametrize("coordinates", GRID_CONVENTIONS)
@pytest.mark.parametrize("mode", ["linear", "cubic"])
def test_an_identity_grid_with_border_padding_is_a_resize(mode, coordinates, shape, size):
    method = {"mode": mode, "coordinates": coordinates}
    case = Case(
        op="grid_sample", shape=shape, size=size, points="identity", dtype="float64", direction="backward", **method
    )
    x, dy, grid = inputs_of(case).values()
    assert_close(
        reference.grid_sample(x, grid, padding="border", **method), reference.resize(x, size=case.size, **method)
    )
    dx, _ = reference.grid_sample_gradients(x, grid, dy, padding="border", **method)
    assert_close(dx, reference.resize_gradient(dy, x.shape, size=case.size, **method))


@pytest.mark.parametrize("coordinates", GRID_CONVENTIONS)
def test_so_is_nearest_where_no_point_lies_on_a_half(coordinates):
    method = {"mode": "nearest", "coordinates": coordinates}
    case = Case(op="grid_sample", shape="2x2x5x7", size="12x4", points="identity", dtype="float64", **method)
    x, grid = inputs_of(case).values()
    resized = reference.resize(x, size=case.size, rounding="round_prefer_floor", **method)
    np.testing.assert_array_equal(reference.grid_sample(x, grid, padding="border", **method), resized)


# ---- roi_align in fractions


def bins_along(first, end, n, bins, sampling_ratio, spatial_scale, coordinates):
    """For each sample of each bin, its weights by the input's index."""
    start, extent = Fraction(first) * Fraction(spatial_scale), Fraction(end - first) * Fraction(spatial_scale)
    if coordinates == "half_pixel":
        start -= HALF
    else:
        extent = max(extent, Fraction(1))
    width = extent / bins
    count = sampling_ratio or math.ceil(width)

    def weights(position):
        if position < -1 or position > n:
            return {}
        if position <= 0 or position >= n - 1:
            return {0 if position <= 0 else n - 1: 1}
        left = math.floor(position)
        return {left: left + 1 - position, left + 1: position - left}

    return [[weights(start + (b + (k + HALF) / count) * width) for k in range(count)] for b in range(bins)]


def roi_align_in_fractions(x, rois, batch_indices, dy, pooling, **method):
    """y and dx."""
    x, dy = x.astype(object), dy.astype(object)
    y, dx = np.zeros(dy.shape, object), np.zeros(x.shape, object)
    for box, ((x1, y1, x2, y2), image) in enumerate(zip(rois, batch_indices, strict=True)):
        rows = bins_along(y1, y2, x.shape[2], dy.shape[2], **method)
        columns = bins_along(x1, x2, x.shape[3], dy.shape[3], **method)
        for channel, row, column in np.ndindex(dy.shape[1:]):
            samples = [
                {(image, channel, i, j): down[i] * across[j] for i in down for j in across}
                for down in rows[row]
                for across in columns[column]
            ]
            if samples and pooling == "max":
                samples = [max(samples, key=lambda taps: sum(weight * x[pixel] for pixel, weight in taps.items()))]
            for taps in samples:
                for pixel, weight in taps.items():
                    y[box, channel, row, column] += Fraction(weight, len(samples)) * x[pixel]
                    dx[pixel] += Fraction(weight, len(samples)) * dy[box, channel, row, column]
    return y, dx


BOXES = {  # in pixels of a 5 × 7 image
    "inside": [0.75, 1.25, 6.125, 4.5],
    "whole": [0, 0, 7, 5],
    "whole pixels in each bin": [1, 1, 7, 5],
    "empty": [2.25, 1.5, 2.25, 1.5],
    "without a width": [3.5, 0.25, 3.5, 4],
    "smaller than a pixel": [4.125, 2.25, 4.75, 2.625],
    "straddling": [-3.25, -2.5, 9.5, 8.25],
    "outside": [10, -9, 14, -4],
    "on the cut, with half pixels": [-1, 4, 2, 6],
    "on the cut, without": [-1.5, 3.5, 1.5, 5.5],
}


@pytest.mark.parametrize(("sampling_ratio", "spatial_scale"), [(0, 1), (0, 0.25), (1, 2), (2, 0.5), (3, 1)])
@pytest.mark.parametrize("coordinates", ROI_CONVENTIONS)
@pytest.mark.parametrize("pooling", ["avg", "max"])
def test_roi_align_and_its_gradient_equal_those_in_fractions(pooling, coordinates, sampling_ratio, spatial_scale):
    method = {"pooling": pooling, "coordinates": coordinates}
    method |= {"sampling_ratio": sampling_ratio, "spatial_scale": spatial_scale}
    rois, images = np.array(list(BOXES.values())) / spatial_scale, [1, 0] * (len(BOXES) // 2)
    x, dy = whole_numbers((2, 2, 5, 7), 0), whole_numbers((len(rois), 2, 2, 3), 1)
    y, dx = roi_align_in_fractions(x, rois, images, dy, **method)
    for layout, arranged in (("NCHW", np.asarray), ("NHWC", last)):
        assert_close(reference.roi_align(arranged(x), rois, images, size=(2, 3), layout=layout, **method), arranged(y))
        gradient = reference.roi_align_gradient(arranged(x), rois, images, arranged(dy), layout=layout, **method)
        assert_close(gradient, arranged(dx))


def test_no_boxes_give_an_empty_result():
    x, rois, images = np.ones((1, 2, 3, 3)), np.zeros((0, 4)), np.zeros(0, int)
    assert reference.roi_align(x, rois, images, size=2).shape == (0, 2, 2, 2)
    assert_close(reference.roi_align_gradient(x, rois, images, np.zeros((0, 2, 2, 2))), 0 * x)


# ---- ONNX's node tests

FOUR_DECIMALS = 1e-4  # to which ONNX has written down the inputs and the outputs of several


def test_every_grid_sample_case_of_onnx():
    cases = list(onnx_cases("GridSample"))
    assert len(cases) >= 18
    for name, (x, grid), attributes, output in cases:
        method = {"mode": attributes.get("mode", "linear"), "padding": attributes.get("padding_mode", "zeros")}
        y = reference.grid_sample(x, grid, coordinates=GRID_CONVENTIONS[attributes.get("align_corners", 0)], **method)
        tolerance = FOUR_DECIMALS if name == "test_gridsample_bicubic" else 2e-6
        np.testing.assert_allclose(y, output, rtol=0, atol=tolerance, err_msg=name)


def roi_options(attributes):
    return {
        "size": (attributes["output_height"], attributes["output_width"]),
        "pooling": attributes.get("mode", "avg"),
        "sampling_ratio": attributes["sampling_ratio"],
        "spatial_scale": attributes["spatial_scale"],
        "coordinates": attributes["coordinate_transformation_mode"],
    }


def test_every_roi_align_case_of_onnx_but_that_of_max():
    cases = list(onnx_cases("RoiAlign"))
    assert len(cases) >= 3
    errors = {name: reference.roi_align(*inputs, **roi_options(given)) - y for name, inputs, given, y in cases}
    assert [name for name, error in errors.items() if np.abs(error).max() > FOUR_DECIMALS] == ["test_roialign_mode_max"]


def test_onnxs_case_of_max_contradicts_its_text():
    """The text pools values "computed directly through bilinear interpolation". The case has the largest weighted tap.

    So it lies below the average of the same samples, which no maximum of them can.
    """
    (found,) = (case for case in onnx_cases("RoiAlign") if case[0] == "test_roialign_mode_max")
    _, (x, rois, images), attributes, output = found
    options = roi_options(attributes)
    averages = reference.roi_align(x, rois, images, **options | {"pooling": "avg"})
    assert (output < averages - 0.1).any()

    case = Case(op="roi_align", shape=x.shape, box_count=len(rois), **options)
    of_weighted_taps = FAULTS["roi_align: max is of the weighted taps"].kernel
    np.testing.assert_allclose(of_weighted_taps.forward(case, x, rois=rois, batch_indices=images), output, atol=1e-6)


# ---- The oracle, which computes its values in another way


def by_the_public_functions(case):
    """With the channels second, as the oracle has it."""
    inputs = inputs_of(case)
    if case.op == "roi_align":
        options = case.method._asdict() | {"layout": case.layout}
        size = options.pop("size")
        if case.backward:
            return channels_first(reference.roi_align_gradient(**inputs, **options), case.layout)
        return channels_first(reference.roi_align(**inputs, size=size, **options), case.layout)

    options = {name: getattr(case, name) for name in ("mode", "padding", "coordinates", "layout")}
    if not case.backward:
        return channels_first(reference.grid_sample(**inputs, **options), case.layout)
    dx, dgrid = reference.grid_sample_gradients(**inputs, **options)
    return channels_first(dgrid, "NHWC") if case.direction == "backward_grid" else channels_first(dx, case.layout)


def is_unlike_the_public_functions(case):
    meaning = case.operator.oracle.meaning_of(case)
    source = channels_first(inputs_of(case)["dy" if case.backward else "x"], case.layout)
    with np.errstate(all="ignore"):
        allowed = meaning.backward(source) if case.backward else meaning.forward(source)
        public = by_the_public_functions(case)
        # Both compute in float64, so the bound of a narrower type is far too kind.
        tolerance = allowed.tight * (1 if case.dtype == "float64" else 1e-6)
        agrees = np.isclose(public, allowed.exact, rtol=0, atol=0, equal_nan=True)
        agrees |= np.abs(public - allowed.exact) <= tolerance
    if allowed.undefined is not None:
        agrees |= allowed.undefined
    if getattr(case, "points", None) == "huge":  # which rounding may take anywhere
        agrees |= allowed.low != allowed.high
    return not agrees.all()


@pytest.mark.parametrize(("name", "stride"), [("smoke", 7), ("special", 2)])
@pytest.mark.parametrize("op", ["grid_sample", "roi_align"])
def test_the_oracle_has_the_values_of_the_public_functions(op, name, stride):
    cases = [case for case in suite(name) if case.op == op][::stride]
    assert cases
    assert [case.id for case in cases if is_unlike_the_public_functions(case)] == []


# ---- Bad arguments

GRID_CALL = {"x": np.ones((1, 2, 3, 4)), "grid": np.zeros((1, 5, 6, 2))}
ROI_CALL = {"x": np.ones((2, 3, 4, 5)), "rois": [[0, 0, 2, 2]], "batch_indices": [1]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"mode": "area"}, "mode"),
        ({"padding": "wrap"}, "padding"),
        ({"coordinates": "asymmetric"}, "coordinates"),
        ({"layout": "CHWN"}, "layout"),
        ({"x": np.ones((1, 2, 3)), "grid": np.zeros((1, 5, 1))}, "two or three spatial extents"),
        ({"x": np.ones((1, 2, 0, 4))}, "no pixel"),
        ({"grid": np.zeros((2, 5, 6, 2))}, "the grid"),
        ({"grid": np.zeros((1, 5, 6, 3))}, "the grid"),
        ({"grid": np.zeros((1, 5, 2))}, "the grid"),
    ],
)
def test_grid_sample_refuses(changes, message):
    with pytest.raises(ValueError, match=message):
        reference.grid_sample(**GRID_CALL | changes)
    with pytest.raises(ValueError, match=message):
        reference.grid_sample_gradients(**GRID_CALL | changes, dy=np.ones((1, 2, 5, 6)))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pooling": "min"}, "pooling"),
        ({"coordinates": "align_corners"}, "coordinates"),
        ({"layout": "CHWN"}, "layout"),
        ({"sampling_ratio": -1}, "sampling_ratio"),
        ({"spatial_scale": 0}, "spatial_scale"),
        ({"spatial_scale": np.nan}, "spatial_scale"),
        ({"x": np.ones((2, 3, 4))}, "a height and a width"),
        ({"x": np.ones((2, 3, 0, 5))}, "a pixel to read"),
        ({"rois": [[1, 0, 0, 2, 2]]}, "four numbers"),
        ({"rois": [[2, 0, 1, 2]]}, "x1 <= x2"),
        ({"rois": [[0, 0, np.inf, 2]]}, "finite"),
        ({"batch_indices": [2]}, "from 0 to 1"),
        ({"batch_indices": [-1]}, "from 0 to 1"),
        ({"batch_indices": [0.5]}, "whole numbers"),
    ],
)
def test_roi_align_refuses(changes, message):
    with pytest.raises(ValueError, match=message):
        reference.roi_align(**ROI_CALL | changes, size=2)
    with pytest.raises(ValueError, match=message):
        reference.roi_align_gradient(**ROI_CALL | changes, dy=np.ones((1, 3, 2, 2)))


@pytest.mark.parametrize("size", [0, (2, -1), (2, 2, 2)], ids=str)
def test_roi_align_refuses_a_size(size):
    with pytest.raises(ValueError, match="positive height and width"):
        reference.roi_align(**ROI_CALL, size=size)


def test_a_dy_that_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="shape of the output"):
        reference.grid_sample_gradients(**GRID_CALL, dy=np.ones((1, 2, 6, 5)))
    for dy in (np.ones((2, 3, 2, 2)), np.full((1, 3, 2, 2), np.nan)):
        with pytest.raises(ValueError, match="must be finite, and have the shape of the output"):
            reference.roi_align_gradient(**ROI_CALL, dy=dy)


# ---- The patterns. A case's id stands for these bytes, in every release and on every machine

GRID_DIGESTS = {
    "random": "65a5c1e14a0f",
    "inside": "269faa19483c",
    "identity": "a543bdc14531",
    "affine": "e3893a00b04d",
    "flow": "af158b802718",
    "centres": "3b9ecdb46d64",
    "edges": "f4a319cafbfd",
    "halves": "8e6cbcc83598",
    "pile": "5f649fba2e62",
    "just_outside": "f00c53172e92",
    "far_outside": "da8e59d4e445",
    "huge": "9a4379fbab73",
    "nan": "2f192f42e6a5",
    "inf": "ba22d88d67cf",
}
BOX_DIGESTS = {
    "random": "5ea978502328",
    "whole": "33f09a30da63",
    "on_pixels": "40682e53981f",
    "empty": "a3a4305e3d58",
    "subpixel": "73d60c35a924",
    "straddling": "dd3a243cccec",
    "outside": "5f2c20ae2f2d",
    "at_the_cut": "4163cb209388",
    "repeated": "080e0b0c9d99",
    "other_images": "7ee6a0a1cad1",
    "missing_image": "2af8f6e66dee",
}


def digest_of(cases):
    digest = hashlib.sha256()
    for case in cases:
        for array in case.operator.further_inputs(case).values():
            digest.update(array.tobytes())
    return digest.hexdigest()[:12]


def digest_of_grids(pattern):
    geometries = ({"shape": "2x1x5x7", "size": "6x9"}, {"shape": "2x1x1x4x6", "size": "3x1x5"})
    return digest_of(
        Case(op="grid_sample", points=pattern, coordinates=coordinates, dtype=dtype, seed=7, **geometry)
        for geometry, coordinates, dtype in itertools.product(geometries, GRID_CONVENTIONS, sorted(FLOATS))
    )


def digest_of_boxes(pattern):
    samplings = ({"sampling_ratio": 0, "spatial_scale": 1}, {"sampling_ratio": 3, "spatial_scale": 0.3})
    fields = {"shape": "3x1x9x13", "size": "3x4", "boxes": pattern, "invalid": pattern == boxes.MISSING_IMAGE}
    return digest_of(
        Case(op="roi_align", coordinates=coordinates, dtype=dtype, seed=7, **fields, **sampling)
        for sampling, coordinates, dtype in itertools.product(samplings, ROI_CONVENTIONS, sorted(FLOATS))
    )


def test_the_bytes_of_each_pattern_are_pinned():
    assert {pattern: digest_of_grids(pattern) for pattern in points.PATTERNS} == GRID_DIGESTS
    assert {pattern: digest_of_boxes(pattern) for pattern in boxes.PATTERNS} == BOX_DIGESTS
