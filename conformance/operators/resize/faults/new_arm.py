"""Where new models are registered."""

from conformance.operators.resize.faults.computation import Model

FIRST: dict[str, Model] = {}
MIDDLE: dict[str, Model] = {}
LAST: dict[str, Model] = {}
