"""Models of the faults of the runtimes that read ONNX, and OpenVINO."""

from conformance.operators.scattered.faults import Model, ModelOfIllegalCall
from reference.accuracy.grid_sample import Sampling

MODELS: dict[str, Model[Sampling]] = {}
OF_ILLEGAL_CALLS: dict[str, ModelOfIllegalCall] = {}
