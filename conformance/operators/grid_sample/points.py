"""The patterns of a grid. They use only exact draws and correctly rounded operations, so the bytes never vary."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np

from conformance.operators.scattered.cases import draws, stored
from reference.names import Array
from reference.operators.grid_sample import pixels_per_unit

_A_LITTLE_BEYOND = 1.25
_FAR = 9  # several reflections away
_FLOW = 1.5  # pixels either way
_JUST_OUTSIDE = 2.5  # pixels, which is past the reach of a cubic
_ROTATION = np.array([[0.8, -0.6], [0.6, 0.8]])
_DISTORTION = 0.25  # either way, in each element of an affine matrix
_WILD_SPACING = 5  # values, from one wild one to the next
# The first passes 2^31 pixels on any axis that has two, and the last 2^63.
_HUGE = (2.0**32, -(2.0**32), 1e10, -3e4, 1e20, -1e20)


class _Grid:
    """Its arrays are N × size × rank, with x first."""

    def __init__(self, shape: tuple[int, ...], size: tuple[int, ...], coordinates: str, seed: int) -> None:
        self.shape = (shape[0], *size, len(size))
        self._size, self._coordinates, self._seed = size, coordinates, seed
        # An illegal call may have more axes in its grid than in its input, or an empty one.
        self.extents = np.maximum(np.resize(shape[:1:-1], len(size)), 1)

    def unit(self, stream: int = 0) -> Array:
        return draws(self.shape, self._seed, stream)

    def signed(self, stream: int = 0) -> Array:
        return np.asarray(2 * self.unit(stream) - 1)

    def of_each_image(self, *shape: int) -> Array:
        return np.asarray(2 * draws((self.shape[0], *shape), self._seed, 2) - 1)

    def whole(self, first: int, beyond: Array) -> Array:
        return np.asarray(np.floor(first + self.unit() * (beyond - first)))

    def _normalised(self, positions: Array, extents: Array) -> Array:
        """An axis of one pixel with aligned corners has every point on that pixel, and they then count as pixels."""
        scales = np.array([pixels_per_unit(n, self._coordinates) or 1 for n in extents])
        return np.asarray((positions - (extents - 1) / 2) / scales)

    def at(self, positions: Array) -> Array:
        """The points that lie at these pixels of the input."""
        return self._normalised(positions, self.extents)

    @cached_property
    def identity(self) -> Array:
        """The output's centres. As in a resize, a lone one with aligned corners lies on the first pixel."""
        size = np.array(self._size[::-1])
        centres = self._normalised(np.moveaxis(np.indices(self._size)[::-1], 0, -1), size)
        lone = (size == 1) & (self._coordinates == "align_corners")
        return np.broadcast_to(np.where(lone, -1.0, centres), self.shape)

    def among_ordinary(self, special: Array) -> Array:
        """Half of the values are special, so that some points are so on one axis alone."""
        is_special = self.unit(1) < 0.5
        if not is_special.any():  # as on a tiny grid, which would then not be of its pattern at all
            return special
        return np.where(is_special, special, self.signed(3))


def _affine(grid: _Grid) -> Array:
    """Each image has its own rotation, shear, zoom and shift."""
    rank = grid.shape[-1]
    matrices = _DISTORTION * grid.of_each_image(*[1] * rank, rank, rank + 1)
    matrices[..., :rank] += np.pad(_ROTATION, (0, rank - 2)) + np.diag([0, 0, 1][:rank])
    products = (matrices[..., axis] * grid.identity[..., axis, None] for axis in range(rank))
    return sum(products, matrices[..., rank])


def _flow(grid: _Grid) -> Array:
    return np.asarray(grid.identity + grid.signed() * _FLOW * 2 / grid.extents)


def _edges(grid: _Grid) -> Array:
    """The first and the last pixel's centre and outer edge, and the centres of the two beyond."""
    outward = np.floor(3 * grid.unit()) / 2
    return grid.among_ordinary(grid.at(np.where(grid.unit(2) < 0.5, -outward, grid.extents - 1 + outward)))


def _pile(grid: _Grid) -> Array:
    """All within a quarter of a pixel of one centre."""
    rank = grid.shape[-1]
    pixel = np.floor((grid.of_each_image(*[1] * rank, rank) + 1) / 2 * grid.extents)
    return grid.at(pixel + grid.signed() / 4)


def _just_outside(grid: _Grid) -> Array:
    outward = _JUST_OUTSIDE * grid.unit()
    return grid.among_ordinary(grid.at(np.where(grid.unit(2) < 0.5, -outward, grid.extents - 1 + outward)))


def _with_wild_values(values: tuple[float, ...]) -> Callable[[_Grid], Array]:
    """They lie in the first image alone, so that the others still have a gradient."""

    def pattern(grid: _Grid) -> Array:
        points = grid.signed()
        wild = points[0].reshape(-1)[1::_WILD_SPACING]
        wild[:] = np.resize(values, len(wild))
        return points

    return pattern


WILD_PATTERNS = {
    "huge": _with_wild_values(_HUGE),
    "nan": _with_wild_values((np.nan,)),
    "inf": _with_wild_values((np.inf, np.inf, -np.inf, -np.inf)),
}
PATTERNS: dict[str, Callable[[_Grid], Array]] = {
    "random": lambda grid: _A_LITTLE_BEYOND * grid.signed(),
    "inside": lambda grid: grid.at(grid.unit() * (grid.extents - 1)),
    "identity": lambda grid: grid.identity,
    "affine": _affine,
    "flow": _flow,
    "centres": lambda grid: grid.at(grid.whole(0, grid.extents)),
    "edges": _edges,
    "halves": lambda grid: grid.at(grid.whole(-3, grid.extents + 2) + 0.5),
    "pile": _pile,
    "just_outside": _just_outside,
    "far_outside": lambda grid: grid.among_ordinary(_FAR * grid.signed()),
    **WILD_PATTERNS,
}


@lru_cache(maxsize=4)
def make_grid(
    pattern: str, shape: tuple[int, ...], size: tuple[int, ...], coordinates: str, dtype: str, seed: int
) -> Array:
    return stored(PATTERNS[pattern](_Grid(shape, size, coordinates, seed)), dtype)
