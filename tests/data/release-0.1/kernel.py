"""A plug-in as release 0.1 documented it, with three faults on purpose."""

import numpy as np

import reference

__version__ = "2.1"
DEVICE = "test board"
EMULATED = True


def _options(case):
    if case.mode == "cubic":
        raise NotImplementedError("no cubic")
    if case.mode == "area":
        raise RuntimeError("the area unit is not powered")
    names = ("size", "scale", "mode", "coordinates", "rounding", "layout")
    return {name: getattr(case, name) for name in names}


def forward(case, x):
    if case.op == "reshape":
        return reference.reshape(x, case.target, allow_zero=case.allow_zero)
    y = reference.resize(x.astype(np.float64), **_options(case)).astype(x.dtype)
    return y[..., ::-1] if case.rounding == "ceil" else y


def backward(case, x, dy):
    dx = reference.resize_gradient(dy.astype(np.float64), x.shape, **_options(case)).astype(x.dtype)
    return 2 * dx if case.mode == "linear" else dx
