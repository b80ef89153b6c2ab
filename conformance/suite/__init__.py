"""The same checks as a pytest suite: `pytest --pyargs conformance.suite`."""
