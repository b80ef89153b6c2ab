"""Explanations: why a case fails, found from outputs alone."""
