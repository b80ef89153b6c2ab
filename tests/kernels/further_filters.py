"""The image libraries' filters for the honest kernel, as their papers write them, in the type of the distance."""

from functools import cache

import numpy as np

SPLINE_SUPPORT = 50
SUPPORT = {"box": 0.5, "hamming": 1, "gaussian": 1.5, "mitchell": 2, "mks2013": 2.5, "mks2021": 4.5}
SUPPORT |= {f"spline{degree}": SPLINE_SUPPORT for degree in range(2, 6)}
# Each piece ends at a distance, and has the coefficients of a polynomial from its highest power down, and a divisor.
PIECES = {
    "mitchell": [(1, (7, -12, 0, 16 / 3), 6), (2, (-7 / 3, 12, -20, 32 / 3), 6)],
    "mks2013": [(0.5, (-28, 0, 17), 16), (1.5, (4, -11, 7), 4), (2.5, (-4, 20, -25), 32)],
    "mks2021": [
        (0.5, (-956, 0, 577), 576),
        (1.5, (140, -379, 239), 144),
        (2.5, (-24, 113, -130), 144),
        (3.5, (4, -27, 45), 144),
        (4.5, (-4, 36, -81), 1152),
    ],
}
NUMPY_PADDING = {"repeat": "edge", "zeros": "edge"}


def b_splines(fraction, degree):
    """The degree + 1 that are not zero, by the recursion of Cox and de Boor."""
    values = [np.ones_like(fraction)]
    for order in range(1, degree + 1):
        pairs = enumerate(zip([0, *values], [*values, 0], strict=True))
        values = [
            ((fraction + order - k) * before + (k + 1 - fraction) * after) / order for k, (before, after) in pairs
        ]
    return values


@cache
def prefilter(degree):
    """From the poles: the response at a distance is a sum of their powers."""
    samples = np.trim_zeros(np.array(b_splines(np.float64((degree + 1) / 2 % 1), degree)))
    poles = [root for root in np.roots(samples).real if abs(root) < 1]
    distance = np.arange(2 * SPLINE_SUPPORT)
    return sum(pole ** (distance + len(poles) - 1) / np.polyval(np.polyder(samples), pole) for pole in poles)


def spline(d, degree):
    shifted = d + d.dtype.type((degree + 1) / 2 % 1)
    cell = np.floor(shifted)
    first = cell.astype(int) - degree // 2
    factors = prefilter(degree).astype(d.dtype)
    return sum(factors[np.abs(first + k)] * value for k, value in enumerate(b_splines(shifted - cell, degree)))


def height(mode, signed):
    d = np.abs(signed)
    if mode == "box":
        return ((signed > -0.5) & (signed <= 0.5)).astype(d.dtype)
    if mode == "hamming":
        return np.sinc(d) * (0.54 + 0.46 * np.cos(np.pi * d)) * (d < 1)
    if mode == "gaussian":
        return np.exp(-d * d / (2 * 0.5**2)) * (d < 1.5)
    if mode in PIECES:
        values = [np.polyval(np.array(terms, d.dtype), d) / divisor for _, terms, divisor in PIECES[mode]]
        return np.select([d < end for end, _, _ in PIECES[mode]], values, d.dtype.type(0))
    return spline(d, int(mode[-1]))


def padded(edges, index, n):
    margin = int(np.abs(index).max()) + 1
    return np.pad(np.arange(n), margin, NUMPY_PADDING.get(edges, edges))[index + margin]


def blurred(edges, index, weight, n, sigma):
    reach = int(4 * sigma + 0.5 + 1e-4)  # the ratio's rounding must not lose a whole tap
    offsets = np.arange(-reach, reach + 1)
    gaussian = np.exp(-0.5 * (offsets.astype(weight.dtype) / sigma) ** 2)
    neighbour = index[:, :, None] + offsets
    index = padded(edges, neighbour, n)
    weight = weight[:, :, None] * (gaussian / gaussian.sum())
    if edges == "zeros":
        weight = weight * (index == neighbour)
    return index.reshape(len(index), -1), weight.reshape(len(index), -1)
