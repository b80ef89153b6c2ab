"""The operators, a folder each. All other code reaches them through `registry`."""
