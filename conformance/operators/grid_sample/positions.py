"""For diagnoses and models of faults. Arrays have a row for each point, and their axes in the input's order."""

from collections.abc import Callable

import numpy as np

from reference.accuracy.grid_sample import Sampling
from reference.names import Array
from reference.operators.grid_sample import position_of


def along_axes(sampling: Sampling, function: Callable[[Array, int, str], Array], values: Array) -> Array:
    """`function` takes the values along one axis, its extent, and the convention."""
    coordinates = sampling.method.coordinates
    return np.stack([function(values[:, axis], n, coordinates) for axis, n in enumerate(sampling.extents)], 1)


def unpadded_positions(sampling: Sampling) -> Array:
    return along_axes(sampling, position_of, sampling.points)


def as_grid(sampling: Sampling, points: Array) -> Array:
    return points[:, ::-1].reshape(sampling.grid.shape)
