"""Models of the faults of torch, torchvision and Paddle."""

from conformance.operators.roi_align.faults.half_positions import positions_in_16_bits
from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from reference.accuracy.roi_align import Pooling

MODELS: dict[str, Model[Pooling]] = {
    "positions-in-16-bits": positions_in_16_bits,
}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {}
