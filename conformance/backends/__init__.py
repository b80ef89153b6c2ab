"""Backends: real frameworks, emulated devices, and users' kernels in Python or any language."""
