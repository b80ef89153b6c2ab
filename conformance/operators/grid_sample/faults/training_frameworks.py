"""Models of the faults of torch, torchvision and Paddle."""

import math

from conformance.cases.model import Case, input_of
from conformance.operators.grid_sample.faults import half_kernels
from conformance.operators.grid_sample.faults.half_positions import positions_in_16_bits
from conformance.operators.grid_sample.faults.outside_taps import outside_reads_first_pixel
from conformance.operators.grid_sample.faults.rounded_positions import (
    gradient_has_its_own_ties,
    last_halves_round_away,
    last_pixel_slopes_to_zero,
)
from conformance.operators.grid_sample.oracle import grid_of
from conformance.operators.scattered.comparison import compare
from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from conformance.operators.scattered.illegal_calls import all_zeros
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


MODELS: dict[str, Model[Sampling]] = {
    "positions-in-16-bits": positions_in_16_bits,
    "every-step-in-16-bits": half_kernels.every_step_in_16_bits,
    "offsets-in-int16": half_kernels.offsets_in_int16,
    "last-index-rounded-up": half_kernels.last_index_rounded_up,
    "input-in-reverse-order": half_kernels.input_in_reverse_order,
    "outside-reads-first-pixel": outside_reads_first_pixel,
    "last-pixel-slopes-to-zero": last_pixel_slopes_to_zero,
    "last-halves-round-away": last_halves_round_away,
    "gradient-has-its-own-ties": gradient_has_its_own_ties,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {
    "grid-taken-for-a-plane": grid_taken_for_a_plane,
    "all-zeros": all_zeros,
}
