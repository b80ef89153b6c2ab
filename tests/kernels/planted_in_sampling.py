"""Planted faults of grid_sample and roi_align. Each replaces one step of the operator's correct kernel."""

import math
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

import ml_dtypes
import numpy as np

from tests.kernels.grid_sample import GridKernel
from tests.kernels.planting import then
from tests.kernels.roi_align import RoiKernel

FORWARD, BACKWARD, BACKWARD_GRID = "forward", "backward", "backward_grid"
KERNELS = {"grid_sample": GridKernel, "roi_align": RoiKernel}
CALL_FIELDS = {
    "grid_sample": ("mode", "padding", "coordinates"),
    "roi_align": ("pooling", "sampling_ratio", "spatial_scale", "coordinates"),
}


class Fault(NamedTuple):
    op: str
    kernel: object
    when: Callable  # of a case. Where it does not hold, the kernel is the correct one


FAULTS = {}


def plant(op, name, step, replacement, when=lambda case: True, direction=None, **style):
    """`replacement(honest, case, *arguments)` runs where `when(case)` holds, and only in `direction` if one is given.

    `honest` is the correct step, bound to the kernel. `style` picks the correct kernel that the fault is planted in.
    """

    class Faulty(KERNELS[op]):
        going = None

        def forward(self, case, x, **inputs):
            self.going = FORWARD
            return run(self, "forward", case, x, **inputs)

        def backward(self, case, x, dy, **inputs):
            self.going = case.direction
            return run(self, "backward", case, x, dy, **inputs)

    def run(self, method, case, *arguments, **inputs):
        honest = getattr(KERNELS[op], method).__get__(self)
        fires = method == step and direction in (None, self.going) and when(case)
        return (partial(replacement, honest) if fires else honest)(case, *arguments, **inputs)

    def may_fire(case):
        return case.op == op and direction in (None, case.direction) and when(case)

    assert hasattr(KERNELS[op], step)
    if step not in ("forward", "backward"):
        setattr(Faulty, step, lambda self, case, *arguments: run(self, step, case, *arguments))
    FAULTS[f"{op}: {name}"] = Fault(op, Faulty(**style), may_fire)


grid, roi = partial(plant, "grid_sample"), partial(plant, "roi_align")


def where(rank=None, **fields):
    def holds(case):
        return rank in (None, len(case.size)) and all(getattr(case, name) == one for name, one in fields.items())

    return holds


def as_if(**fields):
    def with_other_fields(honest, case, *arguments, **inputs):
        names = ("shape", "size", "dtype", "layout", "direction", *CALL_FIELDS[case.op])
        return honest(SimpleNamespace(**{name: getattr(case, name) for name in names} | fields), *arguments, **inputs)

    return with_other_fields


def after(change):
    """Changes the step's first argument."""
    return lambda honest, case, first, *others: honest(case, change(first), *others)


def always(value):
    return lambda honest, case, *arguments: value


def through(dtype):
    return lambda array: array.astype(dtype).astype(array.dtype)


def in_steps(steps):
    return lambda t: np.rint(t * steps) / steps


def zeroed(array, index):
    array = array.copy()
    array[index] = 0
    return array


def interpolates(case):
    return case.mode != "nearest"


def without_tail_of_channels(width):
    return after(lambda result: zeroed(result, np.s_[..., result.shape[-1] // width * width :]))


def in_the_storage_type(honest, case, terms, count):
    return np.dtype(case.dtype)


def overwriting(honest, case, index, terms, pixels):
    totals = np.zeros((pixels, terms.shape[-1]), terms.dtype)
    totals[index] = terms
    return totals


def losing_collisions_in_a_vector(honest, case, index, terms, pixels):
    """Of eight terms that are added at once, only one counts for each pixel."""
    _, kept = np.unique(np.arange(len(index)) // 8 * pixels + index, return_index=True)
    return honest(case, index[kept], terms[kept], pixels)


def read_as_dense(honest, case, array):
    return honest(case, np.lib.stride_tricks.as_strided(array, array.shape, np.empty_like(array, order="C").strides))


def stored_channels_first(honest, case, result, dtype):
    return as_if(layout="NCHW")(honest, case, result, dtype).reshape(result.shape)


# ---- Faults that either operator can have

for here in (grid, roi):
    here("every image is the first", "images", then(np.zeros_like), lambda case: case.shape[0] > 1)
    here(
        "the gradient goes to the first image", "images", then(np.zeros_like), lambda case: case.shape[0] > 1, BACKWARD
    )
    here(
        "an index wraps at 16 bits",
        "within_image",
        then(lambda index: index % 2**16),
        lambda case: math.prod(case.shape[2:]) > 2**16,
    )
    here(
        "the gradient's index wraps at 16 bits",
        "within_image",
        then(lambda index: index % 2**16),
        lambda case: math.prod(case.shape[2:]) > 2**16,
        BACKWARD,
    )
    here(
        "channels after the last whole vector are skipped",
        "store",
        without_tail_of_channels(16),
        lambda case: case.shape[1] > 16 and case.layout == "NHWC",
        FORWARD,
    )
    here(
        "the gradient skips channels beyond 64",
        "store",
        without_tail_of_channels(64),
        lambda case: case.shape[1] > 64,
        BACKWARD,
    )
    here("NHWC is written as NCHW", "store", stored_channels_first, where(layout="NHWC"))
    here("strides are ignored", "load", read_as_dense, where(view="transposed"), FORWARD)
    here("the strides of dy are ignored", "load_gradient", read_as_dense, where(view="transposed"), BACKWARD)
    here("the gradient overwrites", "scatter", overwriting, direction=BACKWARD)
    here("the gradient loses collisions in a vector", "scatter", losing_collisions_in_a_vector, direction=BACKWARD)
    here(
        "the gradient is not cleared first", "scatter", then(lambda dx: np.where(dx == 0, 1e-3, dx)), direction=BACKWARD
    )
    for dtype in ("float16", "bfloat16"):
        stalls = f"the gradient's sum stalls in {dtype}"
        here(stalls, "sum_type", in_the_storage_type, where(dtype=dtype), BACKWARD, in_storage=True)
    here("float32 data passes through float16", "load", then(through(np.float16)), where(dtype="float32"))
    here("float64 data passes through float32", "load", then(through(np.float32)), where(dtype="float64"))
    here("float64 has positions in float32", "real_type", always(np.float32), where(dtype="float64"))
    here("fractions in 256ths", "weights", after(in_steps(256)), where(dtype="float32"))
    here("fractions in 32nds, in float16", "weights", after(in_steps(32)), where(dtype="float16"))
    here("fractions in 16 bits of fixed point", "weights", after(in_steps(2**16)), where(dtype="float32"))

# ---- grid_sample


def reflected_once(honest, case, position, n):
    low, high = honest.__self__.mirrors(case, n)
    return honest(case, np.clip(position, 2 * low - high, 2 * high - low), n)


def zero_beyond_the_ends(honest, case, point, n, work):
    taps = honest(case, point, n, work)
    return taps._replace(inside=taps.inside & (np.abs(point) <= 1))


def normalised_at_the_edge(honest, case, point, n, work):
    taps = honest(case, point, n, work)
    total = (taps.weight * taps.inside).sum(0)
    return taps._replace(weight=taps.weight / np.where(total == 0, 1, total))


def one_past_the_end_counts(honest, case, index, n):
    clamped, inside = honest(case, index, n)
    return clamped, inside | (index == n)


def depth_is_clamped(honest, case, axes):
    depth, *others = axes
    return honest(case, [depth._replace(inside=np.ones_like(depth.inside)), *others])


def cubic_point_is_clamped(honest, case, position, n):
    return honest.__self__.clamp(case, position, n)


def without_last_points(honest, case, y, dtype):
    points = y.reshape(len(y), -1, y.shape[-1])
    return honest(case, zeroed(points, np.s_[:, points.shape[1] // 8 * 8 :]).reshape(y.shape), dtype)


def lone_pixel_is_one_wide(honest, case, point, n):
    return honest(case, point, max(n, 2))


class SofterCubic(GridKernel):
    def coefficient(self, case):
        return -0.5


def central_difference(honest, case, x, dy, grid):
    """Of the forward, a quarter of a pixel to either side."""
    gradient = np.zeros(grid.shape)
    for axis, n in enumerate(case.shape[:1:-1]):
        step = np.eye(grid.shape[-1], dtype=grid.dtype)[axis] / grid.dtype.type(2 * n)
        ahead, behind = (GridKernel().forward(case, x, grid + side) for side in (step, -step))
        gradient[..., axis] = ((ahead - behind) * dy).sum(-1 if case.layout == "NHWC" else 1) * n
    return gradient.astype(grid.dtype)


NEAREST, REFLECTION, ALIGNED = where(mode="nearest"), where(padding="reflection"), where(coordinates="align_corners")

# Conventions and positions.
grid("corners are always aligned", "is_aligned", always(True), where(coordinates="half_pixel"))
grid("corners are never aligned", "is_aligned", always(False), ALIGNED)
grid("the gradient never aligns corners", "is_aligned", always(False), ALIGNED, BACKWARD)
grid("half a pixel is not taken off", "position", then(lambda at: at + 0.5), where(coordinates="half_pixel"))
grid("x and y are exchanged", "points", then(lambda points: points[::-1]), where(rank=2))
grid("y and z are exchanged", "points", then(lambda points: points[[1, 0, 2]]), where(rank=3))
grid("every image has the first grid", "points", then(lambda points: points[:, :1] + 0 * points))
grid("a lone pixel is taken for two", "position", lone_pixel_is_one_wide, lambda case: 1 in case.shape[2:])
grid("positions in float16", "position", then(through(np.float16)), where(dtype="float16"))
grid("positions in bfloat16", "position", then(through(ml_dtypes.bfloat16)), where(dtype="bfloat16"))
grid("the gradient has positions in float16", "position", then(through(np.float16)), where(dtype="float16"), BACKWARD)
grid("nearest has positions in float16", "position", then(through(np.float16)), where(mode="nearest", dtype="float16"))
grid("a float32 grid passes through float16", "points", then(through(np.float16)), where(dtype="float32"))
grid("the point is clamped to ±1", "points", then(lambda points: points.clip(-1, 1)), where(padding="zeros"))
grid("a position is truncated toward zero", "split", lambda honest, case, at: (np.trunc(at), at - np.trunc(at)))

# Nearest.
for name, rule in (
    ("halves go away from zero", lambda at: np.copysign(np.floor(np.abs(at) + 0.5), at)),
    ("halves go up", lambda at: np.floor(at + 0.5)),
    ("halves go down", lambda at: np.ceil(at - 0.5)),
    ("nearest takes the floor", np.floor),
    ("nearest adds a half and truncates", lambda at: np.trunc(at + 0.5)),
):
    grid(name, "nearest", after(rule), NEAREST)
grid("halves go up in the gradient alone", "nearest", after(lambda at: np.floor(at + 0.5)), NEAREST, BACKWARD)
grid("halves go up in 3-D", "nearest", after(lambda at: np.floor(at + 0.5)), where(mode="nearest", rank=3))
grid("halves go up in float16", "nearest", after(lambda at: np.floor(at + 0.5)), where(mode="nearest", dtype="float16"))
grid("-0.5 goes outside", "nearest", after(lambda at: np.where(at == -0.5, -1, at)), NEAREST)
grid("nearest adds zero", "gather", then(lambda values: values + 0), NEAREST, FORWARD)

# Paddings.
grid("zeros is border", "pad", as_if(padding="border"), where(padding="zeros"))
grid("border is zeros", "forward", as_if(padding="zeros"), where(padding="border"), FORWARD)
grid("reflection is border in 3-D", "forward", as_if(padding="border"), where(padding="reflection", rank=3), FORWARD)
grid("a point beyond ±1 is zero", "taps", zero_beyond_the_ends, where(padding="zeros"))
grid("weights are normalised at the edge", "taps", normalised_at_the_edge, where(padding="zeros"))
grid("one past the last pixel counts", "pad", one_past_the_end_counts, where(padding="zeros"))
grid("the depth has no zeros", "inside", depth_is_clamped, where(padding="zeros", rank=3))
grid("a point is reflected only once", "reflect", reflected_once, REFLECTION)
grid(
    "nearest reflects only once in 3-D", "reflect", reflected_once, where(padding="reflection", mode="nearest", rank=3)
)
grid("the gradient reflects only once", "reflect", reflected_once, REFLECTION, BACKWARD)
grid("the mirrors are at the centres", "mirrors", as_if(coordinates="align_corners"), REFLECTION)
grid(
    "the mirrors are at the edges",
    "reflect",
    lambda honest, case, at, n: as_if(coordinates="half_pixel")(honest, case, at, n),
    REFLECTION,
)
grid(
    "a cubic's taps are clamped, not reflected",
    "pad",
    as_if(padding="border"),
    where(mode="cubic", padding="reflection"),
    moves_cubic_point=True,
)
grid("a cubic's point is clamped to the centres", "move", cubic_point_is_clamped, where(mode="cubic", padding="border"))

# Weights and loops.
grid("a is -0.5", "coefficient", always(-0.5), where(mode="cubic"))
grid("a is -0.5 in bfloat16", "coefficient", always(-0.5), where(mode="cubic", dtype="bfloat16"))
grid("cubic is linear in 3-D", "forward", as_if(mode="linear"), where(mode="cubic", rank=3), FORWARD)
grid("the gradient of cubic is that of linear", "backward", as_if(mode="linear"), where(mode="cubic"), BACKWARD)
grid("the fraction is mirrored", "weights", after(lambda t: 1 - t), interpolates)
grid("a cubic's overshoot is clamped", "combine", then(lambda y: y.clip(0, None)), where(mode="cubic", data="positive"))
grid(
    "points after the last whole vector are skipped",
    "store",
    without_last_points,
    lambda case: math.prod(case.size) > 8,
    FORWARD,
)

# The gradient of the grid.
of_the_grid = partial(grid, direction=BACKWARD_GRID)
of_the_grid("the grid's gradient has the wrong sign", "grid_gradient", then(np.negative))
of_the_grid("the grid's gradient is zero", "grid_gradient", then(np.zeros_like))
of_the_grid("the grid's gradient has x and y exchanged", "grid_gradient", then(lambda dgrid: dgrid[..., ::-1]))
of_the_grid("the grid's gradient is per pixel", "speed", always(1))
of_the_grid("the grid's gradient has the scale of aligned corners", "speed", as_if(coordinates="align_corners"))
of_the_grid("the grid's gradient has the scale of the edges", "speed", as_if(coordinates="half_pixel"), ALIGNED)
of_the_grid(
    "the grid's gradient has the width on each axis", "speed", lambda honest, case, n: honest(case, case.shape[-1])
)
of_the_grid("a reflected slope keeps its sign", "reflect", then(lambda both: (both[0], np.abs(both[1]))), REFLECTION)
of_the_grid("a clamped point keeps its slope", "clamp", then(lambda both: (both[0], True)), where(padding="border"))
of_the_grid("the grid's gradient is of the last channel", "over_channels", after(lambda terms: terms[..., -1:]))
of_the_grid(
    "the grid's gradient is of 32 channels",
    "over_channels",
    after(lambda terms: terms[..., :32]),
    lambda case: case.shape[1] > 32,
)
of_the_grid(
    "a cubic's slopes have a of -0.5",
    "slopes",
    lambda honest, case, t: SofterCubic().slopes(case, t),
    where(mode="cubic"),
)
of_the_grid("nearest has the slope of linear", "backward", as_if(mode="linear"), NEAREST)
of_the_grid(
    "the slope is zero at a whole position",
    "slopes",
    lambda honest, case, t: honest(case, t) * (t > 0),
    where(mode="linear"),
)
of_the_grid(
    "the grid's gradient is a central difference", "backward", central_difference, where(mode="linear", dtype="float32")
)
of_the_grid(
    "the grid's gradient has positions in float16", "position", then(through(np.float16)), where(dtype="float16")
)

# ---- roi_align


def counting(rule):
    return lambda honest, case, extent, bins: int(rule(extent / bins))


def count_of_the_height(honest, case, rois, batch_indices, work):
    """On both axes."""
    kernel = honest.__self__
    for number, image, down, _ in honest(case, rois, batch_indices, work):
        x1, _, x2, _ = kernel.corners(case, rois)[number]
        fixed = as_if(sampling_ratio=len(down.near))
        yield number, image, down, fixed(kernel.along, case, x1, x2, case.shape[3], case.size[1], work)


def clipped_to_the_image(honest, case, first, last, n):
    start, extent = honest(case, first, last, n)
    start, end = np.clip([start, start + extent], -1, n)
    return start, end - start


def near_within(first, beyond_last):
    return lambda honest, case, position, n: (position >= first) & (position <= n + beyond_last)


def fading_beyond_the_edge(honest, case, first, last, n, bins, work):
    """As grid_sample's zeros do."""
    kernel, samples = honest.__self__, honest(case, first, last, n, bins, work)
    start, extent = kernel.span(case, first, last, n)
    position = kernel.positions(case, start, extent, bins, len(samples.near))
    return samples._replace(weight=samples.weight * (1 - np.abs(position - position.clip(0, n - 1))))


def extrapolating_before_the_first(honest, case, position, n):
    index, t = honest(case, position, n)
    return index, t + np.minimum(position, 0)


def largest_weighted_tap(honest, case, values, down, across):
    return (values * honest.__self__.crossed(np.multiply, down.weight, across.weight)[..., None]).max(0)


def largest_of_the_near(honest, case, samples, near):
    largest = np.where(near[..., None], samples, -np.inf).max(0)
    return np.where(near.any(0)[..., None], largest, 0)


def in_order_of_the_images(honest, case, batch_indices):
    return np.sort(batch_indices)


def without_last_boxes(honest, case, rois, batch_indices, work):
    return honest(case, rois[:64], batch_indices, work)


def empty_box_is_nan(honest, case, x, rois, batch_indices):
    y = honest(case, x, rois, batch_indices)
    y[(rois[:, :2] == rois[:, 2:]).any(1)] = np.nan
    return y


HALF_PIXEL, LEGACY = where(coordinates="half_pixel"), where(coordinates="output_half_pixel")
ADAPTIVE, AVERAGE, MAXIMUM = where(sampling_ratio=0), where(pooling="avg"), where(pooling="max")

# Conventions and boxes.
roi("half a pixel is never taken off", "shift", always(0), HALF_PIXEL)
roi("half a pixel is always taken off", "shift", always(0.5), LEGACY)
roi("the gradient takes no half pixel off", "shift", always(0), HALF_PIXEL, BACKWARD)
roi(
    "half a pixel is taken off before scaling",
    "shift",
    lambda honest, case: honest(case) * case.spatial_scale,
    HALF_PIXEL,
)
roi("the scale is ignored", "scale", always(1), lambda case: case.spatial_scale != 1)
roi("the scale is held in float16", "scale", then(np.float16), lambda case: case.spatial_scale != 1)
roi("a box is always at least one pixel", "widen", as_if(coordinates="output_half_pixel"), HALF_PIXEL)
roi("a box is never widened", "widen", as_if(coordinates="half_pixel"), LEGACY)
roi("the gradient widens every box", "widen", as_if(coordinates="output_half_pixel"), HALF_PIXEL, BACKWARD)
roi("a box includes its last pixel", "widen", after(lambda extent: extent + 1), LEGACY)
roi("corners are rounded", "corner", then(np.rint))
roi("a box is clipped to the image", "span", clipped_to_the_image)
roi("negative corners become zero", "corners", then(lambda rois: rois.clip(0, None)))
roi("x and y are exchanged", "corners", then(lambda rois: rois[:, [1, 0, 3, 2]]))
roi("boxes are taken to be in the order of their images", "images", in_order_of_the_images)
roi("boxes beyond 64 are skipped", "boxes", without_last_boxes, lambda case: case.box_count > 64)
roi("float32 boxes pass through float16", "corners", then(through(np.float16)), where(dtype="float32"))
roi("positions in float16", "positions", then(through(np.float16)), where(dtype="float16"))
roi("positions in bfloat16", "positions", then(through(ml_dtypes.bfloat16)), where(dtype="bfloat16"))
roi("the gradient has positions in float16", "positions", then(through(np.float16)), where(dtype="float16"), BACKWARD)

# The samples.
roi("the adaptive count is rounded down", "count", counting(lambda ratio: max(np.floor(ratio), 1)), ADAPTIVE)
roi("the adaptive count is rounded to nearest", "count", counting(lambda ratio: max(np.rint(ratio), 1)), ADAPTIVE)
roi("the adaptive count is the floor and one", "count", counting(lambda ratio: np.floor(ratio) + (ratio > 0)), ADAPTIVE)
roi("the adaptive count is at least 1", "count", then(lambda count: max(count, 1)), ADAPTIVE)
roi("the adaptive count is at most 8", "count", then(lambda count: min(count, 8)), ADAPTIVE)
roi("the gradient's adaptive count is at most 8", "count", then(lambda count: min(count, 8)), ADAPTIVE, BACKWARD)
roi("the adaptive count is 2", "count", always(2), ADAPTIVE)
roi("the adaptive count is that of the height", "boxes", count_of_the_height, ADAPTIVE)
roi("the sampling ratio is ignored", "count", as_if(sampling_ratio=0), lambda case: case.sampling_ratio > 0)
roi("the sampling ratio is at most 2", "count", always(2), lambda case: case.sampling_ratio > 2)
roi("samples start at a bin's corner", "offsets", then(lambda offsets: offsets - 0.5))
roi(
    "samples keep clear of a bin's ends",
    "offsets",
    lambda honest, case, count: np.arange(1, count + 1) * count / (count + 1),
)
roi(
    "a bin without samples is NaN",
    "forward",
    empty_box_is_nan,
    where(sampling_ratio=0, coordinates="half_pixel"),
    FORWARD,
)

# The edges.
roi("there is no cut", "is_near", near_within(-np.inf, np.inf))
roi("the cut is at the centres", "is_near", near_within(0, -1))
roi("the cut is at the edges", "is_near", near_within(-0.5, -0.5))
roi("the far cut is a pixel too near", "is_near", near_within(-1, -1))
roi("the far cut is a pixel too far", "is_near", near_within(-1, 1))
roi("the gradient has no cut", "is_near", near_within(-np.inf, np.inf), direction=BACKWARD)
roi("the gradient leaves out a sample on the cut", "is_near", near_within(-0.999, -0.001), direction=BACKWARD)
roi("samples fade beyond the edge", "along", fading_beyond_the_edge)
roi("samples before the first centre are extrapolated", "neighbours", extrapolating_before_the_first)

# Pooling.
roi(
    "the average is of the samples that are near",
    "divisor",
    lambda honest, case, near: near.sum(0)[..., None].clip(1),
    AVERAGE,
)
roi("the gradient is not divided", "divisor", then(np.ones_like), AVERAGE, BACKWARD)
roi(
    "the average's sum stalls in float16",
    "sum_type",
    in_the_storage_type,
    where(pooling="avg", dtype="float16"),
    FORWARD,
    in_storage=True,
)
roi(
    "the average's sum stalls in bfloat16",
    "sum_type",
    in_the_storage_type,
    where(pooling="avg", dtype="bfloat16"),
    FORWARD,
    in_storage=True,
)
roi("max is avg", "pool", as_if(pooling="avg"), MAXIMUM, FORWARD)
roi("max is of the weighted taps", "interpolate", largest_weighted_tap, MAXIMUM, FORWARD)
roi("max is of the taps", "interpolate", lambda honest, case, values, down, across: values.max(0), MAXIMUM, FORWARD)
roi("max starts at 0", "pool", then(lambda y: y.clip(0, None)), MAXIMUM, FORWARD)
roi("max starts at -10000", "pool", then(lambda y: y.clip(-10000, None)), MAXIMUM, FORWARD)
roi("max leaves out the samples beyond the cut", "pool", largest_of_the_near, MAXIMUM, FORWARD)
roi("the gradient of max is that of avg", "terms", as_if(pooling="avg"), MAXIMUM, BACKWARD)
roi("the gradient of max goes to the first sample", "shares", after(np.zeros_like), MAXIMUM, BACKWARD)
roi(
    "the gradient of max follows the first channel",
    "shares",
    after(lambda samples: samples[..., :1]),
    MAXIMUM,
    BACKWARD,
)
roi(
    "each of equal maxima gets the whole gradient",
    "shares",
    lambda honest, case, samples: samples == samples.max(0),
    MAXIMUM,
    BACKWARD,
)
roi(
    "the gradient of max compares in bfloat16",
    "shares",
    after(through(ml_dtypes.bfloat16)),
    where(pooling="max", dtype="float32"),
    BACKWARD,
)
