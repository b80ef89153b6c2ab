"""A kernel in ten lines. Run it with: conformance run -b examples/kernel.py"""

from typing import Any

import numpy as np


def forward(case: Any, x: np.ndarray) -> np.ndarray:
    if (case.mode, case.coordinates, case.rounding, case.layout) != ("nearest", "asymmetric", "floor", "NCHW"):
        raise NotImplementedError("only floor nearest, channels first")
    for axis, m in enumerate(case.size):
        n = x.shape[2 + axis]
        ratio = 1 / case.scale[axis] if case.scale else n / m
        x = x.take(np.minimum((np.arange(m) * ratio).astype(int), n - 1), axis=2 + axis)
    return x
