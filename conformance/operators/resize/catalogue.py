"""Every method that a black box may turn out to compute, or a framework to offer."""

import itertools
from typing import Any

from conformance.operators.resize.diagnoses.conventions import CONVENTIONS
from conformance.operators.resize.resolving import meaningful_options
from reference.operators.resize import MODES, ROUNDINGS, Method


def all_methods(coefficients: tuple[float, ...] = (-0.75, -0.5)) -> list[Method]:
    """Each once, without the crops."""
    methods = []
    for mode, antialias in itertools.product(MODES, (False, True)):
        choices: dict[str, Any] = {
            "coordinates": CONVENTIONS,
            "rounding": ROUNDINGS,
            "cubic_a": coefficients,
            "exclude_outside": (False, True),
            "antialias": (antialias,),
        }
        names = meaningful_options(mode, antialias)
        for values in itertools.product(*(choices[name] for name in names)):
            methods.append(Method(mode, **dict(zip(names, values, strict=True))))
    return list(dict.fromkeys(methods))
