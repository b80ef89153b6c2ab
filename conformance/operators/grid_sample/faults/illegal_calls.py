"""What comes back from an illegal grid_sample that a backend accepts."""

import math

from conformance.cases.model import Case, input_of
from conformance.operators.grid_sample.oracle import grid_of
from conformance.operators.scattered.comparison import compare
from reference.accuracy.grid_sample import Sampling
from reference.names import Array


def grid_taken_for_a_plane(case: Case, returned: Array) -> bool:
    """Takes the start of a grid with three axes for one with its first two, to suit an input that has two."""
    shape = (case.shape[0], *case.size[:2], 2)
    if (len(case.shape), len(case.size)) != (4, 3) or case.layout != "NCHW" or 0 in case.shape:
        return False
    grid = grid_of(case).ravel()[: math.prod(shape)].reshape(shape)
    allowed = Sampling(case.shape, case.dtype, case.method, grid.astype(float)).forward(input_of(case))
    return returned.shape == allowed.values.shape and compare(returned, allowed, case.dtype, False).grade is not None
