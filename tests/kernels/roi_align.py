"""A roi_align kernel written apart from the reference, as an engineer would write one: floating point throughout.

Each step is a method, so that a planted fault can replace exactly one of them.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tests.kernels.scattering import ScatteringKernel


class Samples(NamedTuple):
    """Along one axis of a box. The arrays are samples × bins, after the two taps where they have those."""

    index: np.ndarray
    weight: np.ndarray
    near: np.ndarray  # within a pixel of the image


@dataclass
class RoiKernel(ScatteringKernel):
    FEATURES = frozenset({"roi_align", "strided"})

    formula: str = "bin by bin"  # for the positions; or "by one step" or "between the corners"
    scales_extent: bool = False  # subtract the corners first, and scale their difference
    divides_early: bool = False  # each sample, or dy, in place of their sum or each term
    shares_maximum: bool = False  # equal largest samples share a gradient, which otherwise goes to the first

    # ---- Along one axis of n pixels

    def scale(self, case):
        return case.spatial_scale

    def shift(self, case):
        return 0.5 if case.coordinates == "half_pixel" else 0

    def corner(self, case, stored):
        return stored * stored.dtype.type(self.scale(case)) - self.shift(case)

    def widen(self, case, extent):
        return extent if case.coordinates == "half_pixel" else np.maximum(extent, 1)

    def span(self, case, first, last, n):
        """The box's start and extent, in pixels."""
        start = self.corner(case, first)
        extent = (last - first) * first.dtype.type(self.scale(case))
        return start, self.widen(case, extent if self.scales_extent else self.corner(case, last) - start)

    def count(self, case, extent, bins):
        return case.sampling_ratio or math.ceil(self.divide(extent, bins))

    def offsets(self, case, count):
        """Of the samples in a bin, in steps."""
        return np.arange(count) + 0.5

    def positions(self, case, start, extent, bins, count):
        offset = self.offsets(case, count).astype(start.dtype)[:, None]
        number = np.arange(bins, dtype=start.dtype)
        if self.formula == "bin by bin":
            width = self.divide(extent, bins)
            return start + number * width + self.divide(offset * width, count)
        if self.formula == "by one step":
            return start + (number * count + offset) * self.divide(extent, bins * count)
        share = self.divide(number + self.divide(offset, count), bins)
        return start * (1 - share) + (start + extent) * share

    def is_near(self, case, position, n):
        return (position >= -1) & (position <= n)

    def neighbours(self, case, position, n):
        """The two pixels, and the fraction of the way from the first to the second."""
        position = np.clip(position, 0, n - 1)
        low = np.floor(position)
        return np.stack([low, np.minimum(low + 1, n - 1)]).astype(np.int64), position - low

    def weights(self, case, t):
        return np.stack([1 - t, t])

    def along(self, case, first, last, n, bins, work):
        start, extent = self.span(case, first, last, n)
        position = self.positions(case, start, extent, bins, self.count(case, extent, bins))
        index, t = self.neighbours(case, position, n)
        return Samples(index, self.weights(case, t).astype(work), self.is_near(case, position, n))

    # ---- One box. Its arrays are the four taps × the samples of a bin × bins down × bins across × C

    def corners(self, case, rois):
        return rois.astype(self.real_type(case))

    def images(self, case, batch_indices):
        return batch_indices

    def boxes(self, case, rois, batch_indices, work):
        """The number, the image and the samples down and across of each box that has any."""
        (height, width), (rows, columns) = case.shape[2:], case.size
        images = self.images(case, batch_indices)
        for number, (x1, y1, x2, y2) in enumerate(self.corners(case, rois)):
            down, across = self.along(case, y1, y2, height, rows, work), self.along(case, x1, x2, width, columns, work)
            if down.near.size and across.near.size:
                yield number, images[number], down, across

    def crossed(self, operation, down, across):
        both = operation(down[:, None, :, None, :, None], across[None, :, None, :, None, :])
        return both.reshape(len(down) * len(across), -1, *both.shape[-2:])

    def within_image(self, case, down, across):
        return self.crossed(np.add, down.index * case.shape[3], across.index)

    def near(self, case, down, across):
        return self.crossed(np.logical_and, down.near[None], across.near[None])[0]

    def gather(self, case, image, down, across):
        values = image.reshape(-1, image.shape[-1])[self.within_image(case, down, across)]
        values[:, ~self.near(case, down, across)] = 0
        return values

    def interpolate(self, case, values, down, across):
        if not self.lerp:
            return self.total(case, values * self.crossed(np.multiply, down.weight, across.weight)[..., None])
        ty = self.crossed(np.multiply, down.weight[1:], np.ones_like(across.weight[1:]))[0, ..., None]
        tx = self.crossed(np.multiply, np.ones_like(down.weight[1:]), across.weight[1:])[0, ..., None]
        top, bottom = values[0] + (values[1] - values[0]) * tx, values[2] + (values[3] - values[2]) * tx
        return top + (bottom - top) * ty

    def samples(self, case, image, down, across):
        return self.interpolate(case, self.gather(case, image, down, across), down, across)

    def divisor(self, case, near):
        return np.full((*near.shape[1:], 1), len(near))

    def averaged(self, case, terms, near):
        """16 bits do not hold every count, so this step is wider."""
        return self.divide(terms.astype(self.real_type(case)), self.divisor(case, near))

    def pool(self, case, samples, near):
        if case.pooling == "max":
            return samples.max(0)
        if self.divides_early:
            return self.total(case, self.averaged(case, samples, near))
        return self.averaged(case, self.total(case, samples), near)

    def shares(self, case, samples):
        """Of the gradient of a maximum."""
        if self.shares_maximum:
            is_largest = samples == samples.max(0)
            return (is_largest / is_largest.sum(0)).astype(samples.dtype)
        return (np.arange(len(samples)).reshape(-1, 1, 1, 1) == samples.argmax(0)).astype(samples.dtype)

    def terms(self, case, image, dy, down, across):
        """What each tap adds to the gradient."""
        weight, near = self.crossed(np.multiply, down.weight, across.weight)[..., None], self.near(case, down, across)
        if case.pooling == "max":
            return weight * (dy * self.shares(case, self.samples(case, image, down, across)))
        if self.divides_early:
            return weight * self.averaged(case, dy, near).astype(dy.dtype)
        return self.averaged(case, weight * dy, near)

    @np.errstate(all="ignore")
    def forward(self, case, x, rois, batch_indices):
        pixels = self.load(case, x)
        y = np.zeros((len(rois), *case.size, case.shape[1]), self.real_type(case))
        for number, image, down, across in self.boxes(case, rois, batch_indices, pixels.dtype):
            y[number] = self.pool(case, self.samples(case, pixels[image], down, across), self.near(case, down, across))
        return self.store(case, y, x.dtype)

    @np.errstate(all="ignore")
    def backward(self, case, x, dy, rois, batch_indices):
        pixels, gradient = self.load(case, x), self.load_gradient(case, dy)
        plane = math.prod(case.shape[2:])
        addresses, terms = [np.zeros(0, np.int64)], [np.zeros((0, case.shape[1]), pixels.dtype)]
        for number, image, down, across in self.boxes(case, rois, batch_indices, pixels.dtype):
            near = self.near(case, down, across)
            addresses.append(image * plane + self.within_image(case, down, across)[:, near].ravel())
            of_box = self.terms(case, pixels[image], gradient[number], down, across)
            terms.append(of_box[:, near].reshape(-1, case.shape[1]))
        dx = self.scatter(case, np.concatenate(addresses), np.concatenate(terms), len(pixels) * plane)
        return self.store(case, dx.reshape(pixels.shape), x.dtype)


CORRECT = {
    "weights, dividing late": RoiKernel(),
    "lerp, by a reciprocal": RoiKernel(formula="by one step", lerp=True, reciprocal=True),
    "dividing early, sharing the maximum": RoiKernel(
        formula="between the corners", scales_extent=True, divides_early=True, shares_maximum=True
    ),
    "weights in the storage type": RoiKernel(in_storage=True, reciprocal=True, scales_extent=True),
    "lerp in the storage type": RoiKernel(in_storage=True, lerp=True, divides_early=True, shares_maximum=True),
    "all in float64": RoiKernel(real=np.float64),
}
