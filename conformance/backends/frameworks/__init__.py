"""A framework is one file here: its version, its devices, and how arrays and gradients go in and out.

Each operator has its own calls of the framework, in the `calls/` of its folder.
"""
