"""The suite's own verdicts, on kernels written apart from the reference."""

import math

import numpy as np
import pytest

from conformance import check
from conformance.backends.plugin import Plugin
from conformance.explain.diagnosis import diagnose
from conformance.hosts.answers import Status
from conformance.verdicts.judge import judge
from tests.conftest import FIRST_OPERATORS, suite, with_slowest
from tests.kernels.honest import CORRECT
from tests.kernels.planted import FAULTS, Noisy, first_failures, sampled_failures, true_of
from tests.kernels.unforeseen import UNFORESEEN

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.mark.parametrize("name", with_slowest(CORRECT, slowest=list(CORRECT)[1:-1]))
@pytest.mark.slow
def test_a_correct_kernel_passes_smoke(name):
    rows = (check(case, CORRECT[name]) for case in suite("smoke", FIRST_OPERATORS))
    assert [row for row in rows if row["status"] != Status.PASS] == []


@pytest.mark.slow
def test_smoke_catches_every_planted_fault_twice_and_most_get_a_true_diagnosis():
    named = 0
    for name, fault in FAULTS.items():
        failures = first_failures(fault, suite("smoke"), 3)
        assert len(failures) > 1, f"missed, or it hangs on a single case: {name}"
        diagnoses = [diagnose(verdict, Plugin("kernel", fault.kernel)) for verdict in failures]
        assert all(true_of(fault, diagnosis) for diagnosis in diagnoses if diagnosis), (name, diagnoses)
        if diagnoses[0] is not None:
            named += 1
    assert len(FAULTS) >= 40
    assert named >= 0.8 * len(FAULTS)


@pytest.mark.parametrize("name", UNFORESEEN)
def test_a_fault_without_a_hypothesis_gets_no_false_diagnosis(name):
    fault = UNFORESEEN[name]
    failures = sampled_failures(fault, suite("smoke") + suite("special"), 4)
    assert failures
    diagnoses = filter(None, (diagnose(verdict, Plugin("kernel", fault.kernel)) for verdict in failures))
    assert [diagnosis.text for diagnosis in diagnoses if not true_of(fault, diagnosis)] == []


@pytest.mark.parametrize("level", [1e-6, 1e-4, 1e-2, 1])
def test_noise_gets_no_diagnosis(level):
    backend = Plugin("kernel", Noisy(level))
    small = [case for case in suite("smoke") if case.op == "resize" and math.prod(case.output_shape) < 2000]
    verdicts = [judge(small[index], backend) for index in np.random.default_rng(0).choice(len(small), 30)]
    assert any(verdict.row["status"] == Status.FAIL for verdict in verdicts)
    diagnoses = [diagnose(verdict, backend) for verdict in verdicts]
    assert [diagnosis for diagnosis in diagnoses if diagnosis] == []
