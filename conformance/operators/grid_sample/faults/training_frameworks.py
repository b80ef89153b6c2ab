"""Models of the faults of torch, torchvision and Paddle."""

from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from reference.accuracy.grid_sample import Sampling

MODELS: dict[str, Model[Sampling]] = {}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {}
