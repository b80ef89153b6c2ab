"""Models of faults."""

MODELS: dict[str, object] = {}
