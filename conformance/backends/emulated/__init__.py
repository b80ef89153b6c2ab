"""Emulators of five Paddle kernels, faults included. No arithmetic here comes from `reference`.

Each kernel has a module that names its upstream file. A comment that starts with "Fault:" marks a step that is wrong
in the kernel, and must stay wrong here.
"""
