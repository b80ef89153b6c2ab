"""Models of the faults of torch, torchvision and Paddle."""

from conformance.operators.grid_sample.faults.half_positions import positions_in_16_bits
from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from reference.accuracy.grid_sample import Sampling

MODELS: dict[str, Model[Sampling]] = {
    "positions-in-16-bits": positions_in_16_bits,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {}
