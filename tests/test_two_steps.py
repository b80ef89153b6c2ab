"""Calling and judging are two steps, and judging many outputs at once changes no row."""

import numpy as np
import pytest

from conformance import load_backend
from conformance.backends.plugin import Plugin
from conformance.verdicts.judge import judge, judge_observed
from conformance.verdicts.observing import observe
from tests.conftest import suite
from tests.kernels.honest import Kernel


class OneBuffer(Kernel):
    """Returns every output in the same memory, as a kernel with a workspace does."""

    memory = np.zeros(2**24, np.uint8)
    calls = 0

    def forward(self, case, x):
        self.calls += 1
        y = np.asarray(super().forward(case, x))
        buffer = self.memory[: y.nbytes].view(y.dtype).reshape(y.shape)
        buffer[...] = y
        return buffer


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_outputs_judged_together_and_later_give_the_same_rows():
    kernel = OneBuffer()
    small = [case for case in suite("smoke") if np.prod(case.output_shape) < 1000]
    cases = [*small[::41], *suite("invalid")[::9]]
    pairs = [(case, host) for case in cases for host in (Plugin("kernel", kernel), load_backend("npu"))]

    observations = [observe(case, host) for case, host in pairs]
    calls = kernel.calls
    together = [verdict.row for verdict in judge_observed(observations)]
    assert kernel.calls == calls
    assert together == [judge(case, host).row for case, host in pairs]
    assert {row["status"] for row in together} >= {"pass", "fail", "unsupported"}
