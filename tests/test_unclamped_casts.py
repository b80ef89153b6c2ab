"""The model of a kernel that casts its result without a clamp accepts what processors do, and no more."""

import numpy as np
import pytest

from conformance import Case
from conformance.backends.plugin import Plugin
from conformance.operators.resize.faults.models import reproduce
from conformance.verdicts.judge import judge
from reference import resize


class Unclamped:
    FEATURES = frozenset({"int16"})

    def __init__(self, spoilt, value):
        self.spoilt, self.value = spoilt, value

    def forward(self, case, x):
        exact = resize(x.astype(np.float64), size=case.size, mode="cubic")
        assert self.spoilt(exact).any()
        return np.where(self.spoilt(exact), self.value, exact).astype(np.int64).astype(x.dtype)


@pytest.mark.parametrize(
    ("dtype", "spoilt", "value", "fits"),
    [
        pytest.param("uint16", lambda y: y < -1, 65535, True, id="a negative result has every bit set"),
        pytest.param("uint16", lambda y: y < -1, 65534, False, id="it has another value"),
        pytest.param("uint16", lambda y: (y > 100) & (y < 5000), 65535, False, id="a dark pixel in range turns white"),
        pytest.param("int16", lambda y: y < -1, 32767, False, id="the type is signed"),
    ],
)
def test_only_a_negative_unsigned_result_may_become_the_largest_value(dtype, spoilt, value, fits):
    case = Case(shape="1x3x6x10", size=(12, 20), mode="cubic", dtype=dtype)
    verdict = judge(case, Plugin("kernel", Unclamped(spoilt, value)))
    assert verdict.row["status"] == "fail"
    assert reproduce(["truncation-that-may-wrap"], verdict) == fits
