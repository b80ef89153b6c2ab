"""Where new models are registered."""

from functools import partial

import numpy as np

from conformance.operators.resize.faults import precision
from conformance.operators.resize.faults.computation import Model

FIRST: dict[str, Model] = {}
MIDDLE: dict[str, Model] = {
    "fraction-raised-to-7-bits": partial(precision.fraction_in_steps, cut=np.ceil, bits=7),
}
LAST: dict[str, Model] = {}
