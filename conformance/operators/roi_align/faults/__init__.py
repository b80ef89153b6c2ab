"""Models of the faults that known failures name."""
