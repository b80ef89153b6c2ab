"""A grid_sample kernel written apart from the reference, as an engineer would write one: floating point throughout.

Each step is a method, so that a planted fault can replace exactly one of them.
"""

import math
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from tests.kernels.scattering import ScatteringKernel

FAR = 8  # pixels. A point further out is brought this near, so that its index fits an integer

# Each gives the position of the point p on n pixels: between the outer edges, and with aligned corners.
FORMULAS = {
    "as ONNX writes it": (lambda p, n: ((p + 1) * n - 1) / 2, lambda p, n: (p + 1) / 2 * (n - 1)),
    "from the first edge": (lambda p, n: (p + 1) * (n / 2) - 0.5, lambda p, n: (p + 1) * ((n - 1) / 2)),
    "from the middle": (lambda p, n: p * (n / 2) + (n - 1) / 2, lambda p, n: p * ((n - 1) / 2) + (n - 1) / 2),
    "as a texture": (lambda p, n: (p * 0.5 + 0.5) * n - 0.5, lambda p, n: (p * 0.5 + 0.5) * (n - 1)),
    "multiplied out": (lambda p, n: (p * n + n - 1) * 0.5, lambda p, n: (p * (n - 1) + n - 1) * 0.5),
}


class Taps(NamedTuple):
    """Along one axis. The arrays are taps × N × points, but for the last, which has no taps."""

    index: np.ndarray
    inside: np.ndarray
    weight: np.ndarray
    slope: np.ndarray  # of the weight, by the position
    speed: np.ndarray  # of the position, by the grid's value


@dataclass
class GridKernel(ScatteringKernel):
    FEATURES = frozenset({"grid_sample", "strided"})

    formula: str = "as ONNX writes it"
    expanded_cubic: bool = False
    moves_point: bool = True  # clamp or reflect the point before its taps are found; otherwise only each tap
    rounds_first: bool = False  # nearest rounds before it reflects
    moves_cubic_point: bool = False  # beyond ±1, as ONNX's evaluator does
    stores_fraction: bool = False  # in the type of the weights, which are then worked out from it
    left_slope: bool = False  # a whole position belongs to the interval on its left

    # ---- Along one axis of n pixels

    def is_aligned(self, case):
        return case.coordinates == "align_corners"

    def position(self, case, point, n):
        return FORMULAS[self.formula][self.is_aligned(case)](point, point.dtype.type(n))

    def speed(self, case, n):
        return (n - 1) / 2 if self.is_aligned(case) else n / 2

    def mirrors(self, case, n):
        return (0, n - 1) if self.is_aligned(case) else (-0.5, n - 0.5)

    def reflect(self, case, position, n):
        """The position between the mirrors, and the sign with which it moves."""
        low, high = self.mirrors(case, n)
        if low == high:
            return np.zeros_like(position), np.zeros_like(position)
        span, distance = high - low, np.abs(position - low)
        flips = np.floor(self.divide(distance, span))
        rest = distance - flips * span if self.reciprocal else np.fmod(distance, span)
        if not self.reciprocal:
            flips = np.rint((distance - rest) / span)  # a quotient can round up to a whole number, unlike the rest
        is_flipped = flips % 2 == 1
        sign = np.where(is_flipped != (position < low), -1, 1).astype(position.dtype)
        return np.where(is_flipped, high - rest, low + rest), sign

    def clamp(self, case, position, n):
        """The position between the outer centres, and whether it moves."""
        return np.clip(position, 0, n - 1), (position > 0) & (position < n - 1)

    def move(self, case, position, n):
        """The position after the padding, and how fast it moves with the one before."""
        rate = np.ones_like(position)
        is_cubic = case.mode == "cubic"
        if case.padding == "zeros" or not (self.moves_cubic_point if is_cubic else self.moves_point):
            return position, rate
        low, high = self.mirrors(case, n)
        is_beyond = (position < low) | (position > high)
        if case.padding == "reflection":
            position, rate = self.reflect(case, position, n)
        clamped, moves = self.clamp(case, position, n)
        if not is_cubic:
            return clamped, rate * moves
        if case.padding == "border":
            return np.where(is_beyond, clamped, position), rate * ~is_beyond
        return position, rate

    def bring_near(self, case, position, n):
        if case.padding == "reflection":
            low, high = self.mirrors(case, n)
            position = np.fmod(position, max(2 * (high - low), 1))
        else:
            position = np.clip(position, -FAR, n + FAR)
        return np.where(np.isnan(position), 0, position)

    def nearest(self, case, position):
        return np.rint(position)

    def split(self, case, position):
        """The pixel on the left, and the fraction of the way to the next."""
        left = np.ceil(position) - 1 if self.left_slope else np.floor(position)
        return left, position - left

    def coefficient(self, case):
        return -0.75

    def weights(self, case, t):
        if case.mode == "linear":
            return np.stack([1 - t, t])
        a = t.dtype.type(self.coefficient(case))
        if self.expanded_cubic:
            t2, t3 = t * t, t * t * t
            return np.stack(
                [
                    a * t3 - 2 * a * t2 + a * t,
                    (a + 2) * t3 - (a + 3) * t2 + 1,
                    (2 * a + 3) * t2 - (a + 2) * t3 - a * t,
                    a * t2 - a * t3,
                ]
            )
        near, far = np.stack([t, 1 - t]), np.stack([t + 1, 2 - t])
        inner, outer = ((a + 2) * near - (a + 3)) * near * near + 1, ((a * far - 5 * a) * far + 8 * a) * far - 4 * a
        return np.stack([outer[0], inner[0], inner[1], outer[1]])

    def slopes(self, case, t):
        if case.mode == "linear":
            return np.stack([-np.ones_like(t), np.ones_like(t)])
        a = t.dtype.type(self.coefficient(case))
        if self.expanded_cubic:
            t2 = t * t
            return np.stack(
                [
                    3 * a * t2 - 4 * a * t + a,
                    3 * (a + 2) * t2 - 2 * (a + 3) * t,
                    2 * (2 * a + 3) * t - 3 * (a + 2) * t2 - a,
                    2 * a * t - 3 * a * t2,
                ]
            )
        near, far = np.stack([t, 1 - t]), np.stack([t + 1, 2 - t])
        inner, outer = (3 * (a + 2) * near - 2 * (a + 3)) * near, (3 * a * far - 10 * a) * far + 8 * a
        return np.stack([outer[0], inner[0], -inner[1], -outer[1]])

    def pad(self, case, index, n):
        """The index into the input, and whether the tap counts."""
        if case.padding == "reflection":
            period = max(2 * n - 2, 1) if self.is_aligned(case) else 2 * n
            index = index % period
            index = np.where(index < n, index, period - index - (not self.is_aligned(case)))
        clamped = np.clip(index, 0, n - 1)
        return clamped, (clamped == index) | (case.padding != "zeros")

    def taps(self, case, point, n, work):
        position = self.position(case, point, n)
        if case.mode == "nearest" and self.rounds_first:
            position = self.nearest(case, position)
        position, rate = self.move(case, position, n)
        position = self.bring_near(case, position, n)
        if case.mode == "nearest":
            pixel = self.nearest(case, position)[None]
            weight, slope = np.ones_like(pixel), np.zeros_like(pixel)
        else:
            left, t = self.split(case, position)
            t = t.astype(work).astype(t.dtype) if self.stores_fraction else t
            weight, slope = self.weights(case, t), self.slopes(case, t)
            pixel = left + np.arange(len(weight))[:, None, None] + 1 - len(weight) // 2
        index, inside = self.pad(case, pixel.astype(np.int64), n)
        return Taps(index, inside, weight.astype(work), slope.astype(work), rate * self.speed(case, n))

    # ---- All axes

    def points(self, case, grid):
        """Axes × N × points, in the input's order."""
        return np.moveaxis(grid.reshape(len(grid), -1, grid.shape[-1]), -1, 0)[::-1].astype(self.real_type(case))

    def extents(self, case):
        return case.shape[2:]

    def axes(self, case, grid, work):
        along_axes = zip(self.points(case, grid), self.extents(case), strict=True)
        return [self.taps(case, point, n, work) for point, n in along_axes]

    def crossed(self, operation, arrays):
        """Each tap of one axis with each of the others: the taps of every axis × N × points."""
        return reduce(lambda so_far, array: operation(so_far[..., None, :, :], array), arrays)

    def within_image(self, case, axes):
        strides = [math.prod(case.shape[3 + axis :]) for axis in range(len(axes))]
        return self.crossed(np.add, [taps.index * stride for taps, stride in zip(axes, strides, strict=True)])

    def images(self, case):
        return np.arange(case.shape[0])

    def addresses(self, case, axes):
        return self.within_image(case, axes) + self.images(case)[:, None] * math.prod(case.shape[2:])

    def inside(self, case, axes):
        return self.crossed(np.logical_and, [taps.inside for taps in axes])

    def gather(self, case, x, axes):
        values = x.reshape(-1, x.shape[-1])[self.addresses(case, axes)]
        values[~self.inside(case, axes)] = 0
        return values

    def combine(self, case, values, factors, moved=None):
        """N × points × C. Along the axis `moved`, the factors are slopes."""
        if not self.lerp:
            terms = values * self.crossed(np.multiply, factors)[..., None]
            return self.total(case, terms.reshape(-1, *terms.shape[-3:]))
        for axis, factor in enumerate(factors):
            if case.mode != "linear":
                values = sum(tap * weight[..., None] for tap, weight in zip(values, factor, strict=True))
            elif axis == moved:
                values = values[1] - values[0]
            else:
                values = values[0] + (values[1] - values[0]) * factor[1][..., None]
        return values

    @np.errstate(all="ignore")
    def forward(self, case, x, grid):
        pixels = self.load(case, x)
        axes = self.axes(case, grid, pixels.dtype)
        values = self.gather(case, pixels, axes)
        y = values if case.mode == "nearest" else self.combine(case, values, [taps.weight for taps in axes])
        return self.store(case, y.reshape(*grid.shape[:-1], -1), x.dtype)

    def input_gradient(self, case, axes, dy):
        inside = self.inside(case, axes)
        terms = self.crossed(np.multiply, [taps.weight for taps in axes])[..., None] * dy
        pixels = case.shape[0] * math.prod(case.shape[2:])
        return self.scatter(case, self.addresses(case, axes)[inside], terms[inside], pixels)

    def over_channels(self, case, products):
        return self.total(case, np.moveaxis(products, -1, 0))

    def grid_gradient(self, case, axes, values, dy):
        """N × points × axes, with x first."""
        along_axes = []
        for axis, moved in enumerate(axes):
            factors = [taps.slope if taps is moved else taps.weight for taps in axes]
            by_position = self.over_channels(case, self.combine(case, values, factors, axis).astype(dy.dtype) * dy)
            along_axes.append(by_position.astype(moved.speed.dtype) * moved.speed)
        return np.stack(along_axes[::-1], -1)

    @np.errstate(all="ignore")
    def backward(self, case, x, dy, grid):
        gradient = self.load_gradient(case, dy).reshape(len(grid), -1, case.shape[1])
        axes = self.axes(case, grid, gradient.dtype)
        if case.direction == "backward_grid":
            values = self.gather(case, self.load(case, x), axes)
            return self.grid_gradient(case, axes, values, gradient).reshape(grid.shape).astype(grid.dtype)
        dx = self.input_gradient(case, axes, gradient)
        return self.store(case, dx.reshape(case.shape[0], *case.shape[2:], -1), x.dtype)


CORRECT = {
    "weights, moving the point": GridKernel(),
    "lerp, by a reciprocal": GridKernel(formula="from the first edge", lerp=True, reciprocal=True),
    "padding each tap, expanded cubic": GridKernel(formula="from the middle", moves_point=False, expanded_cubic=True),
    "as ONNX's evaluator": GridKernel(formula="multiplied out", rounds_first=True, moves_cubic_point=True),
    "slopes on the left": GridKernel(formula="as a texture", left_slope=True, moves_point=False, lerp=True),
    "weights in the storage type": GridKernel(in_storage=True),
    "lerp in the storage type": GridKernel(formula="from the middle", in_storage=True, lerp=True, expanded_cubic=True),
    "fractions in the storage type": GridKernel(in_storage=True, stores_fraction=True, moves_point=False),
    "all in float64": GridKernel(real=np.float64),
}
