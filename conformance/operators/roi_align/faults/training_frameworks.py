"""Models of the faults of torch, torchvision and Paddle."""

from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from reference.accuracy.roi_align import Pooling

MODELS: dict[str, Model[Pooling]] = {}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {}
