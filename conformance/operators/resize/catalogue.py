"""Every method that a black box may turn out to compute, or a framework to offer."""

import itertools
from typing import Any

from conformance.operators.resize.diagnoses.conventions import CONVENTIONS
from conformance.operators.resize.resolving import meaningful_options
from reference.operators.resize import MAIN_MODES, ROUNDINGS, Method

_AS_IN_PILLOW = ("box", "hamming", "mks2013", "mks2021", "gaussian", "mitchell")
_FURTHER_FILTERS = (
    Method("lanczos4"),
    *(Method(mode, exclude_outside=True, antialias=True) for mode in _AS_IN_PILLOW),
    *(Method(mode, exclude_outside=True) for mode in ("gaussian", "mitchell")),
    Method("spline3", "align_corners", edges="reflect"),  # SciPy's default
    Method("linear", edges="reflect", blur=True),  # scikit-image's
)


def all_methods(coefficients: tuple[float, ...] = (-0.75, -0.5)) -> list[Method]:
    """Each once, without the crops. Of the further filters, only the forms that some library offers."""
    methods = []
    for mode, antialias in itertools.product(MAIN_MODES, (False, True)):
        choices: dict[str, Any] = {
            "coordinates": CONVENTIONS,
            "rounding": ROUNDINGS,
            "cubic_a": coefficients,
            "exclude_outside": (False, True),
            "antialias": (antialias,),
        }
        names = [name for name in meaningful_options(mode, antialias) if name in choices]
        for values in itertools.product(*(choices[name] for name in names)):
            methods.append(Method(mode, **dict(zip(names, values, strict=True))))
    return list(dict.fromkeys([*methods, *_FURTHER_FILTERS]))
