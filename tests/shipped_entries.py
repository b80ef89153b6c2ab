"""Tries each shipped entry on the real backend: with its own fault, and with a second one planted."""

import itertools
import math

import numpy as np

from conformance import Case
from conformance.backends.frameworks.conversions import negative_extents
from conformance.backends.registry import find_backend
from conformance.backends.starting import start_isolated
from conformance.cases.inputs import to_type
from conformance.explain.origin import locate
from conformance.hosts.answers import BackendFailure, Status
from conformance.hosts.base import Call
from conformance.hosts.in_process import Backend
from conformance.known.entries import entries_for
from conformance.known.matching import mark_known
from conformance.known.reading import load_known
from conformance.verdicts.judge import judge
from tests.conftest import suite

SHIPPED = load_known()
# Beside an entry's own case, so many of the cases that it selects are tried, until so many show its fault.
CASES_TRIED = 12
FURTHER_CASES = 3
# With fewer elements, a second fault could give the same output by chance.
FEWEST_ELEMENTS = 64
MOST_ELEMENTS = 2000


def peak(y):
    return float(np.abs(y[np.isfinite(y)]).max(initial=0)) or 1.0


def noise(y):
    return np.random.default_rng(0).uniform(-1, 1, y.shape) * peak(y)


# Each takes the real output as float64. Where that is NaN, "half" still gives a number.
SECOND_FAULTS = {
    "noise": lambda y: noise(y) + 2 * peak(y) * np.sign(noise(y)),
    "noise on top": lambda y: np.where(np.isfinite(y), y, 1) + (noise(y) / 8 + peak(y) / 4) * np.sign(noise(y)),
    "zeros": np.zeros_like,
    "half the value": lambda y: np.where(np.isfinite(y), y, 1) / 2,
    "NaN": lambda y: np.full_like(y, np.nan),
}


class Recorded(Backend):
    """A real backend that is called once for each input, with a second fault on the call under test."""

    def __init__(self, backend, case):
        self.name = backend.name
        self.backend = backend
        self.case = case
        self.answers = {}
        self.fault = None
        self.origin = {}  # on a route, that of the real failure. A second fault is given the same
        self.output = None  # of the call under test, with the fault

    def real_answer(self, case, inputs):
        """A stray access is raised, since the array alone would not show it."""
        output = self.backend.perform(Call(case, inputs))
        if not case.invalid and (stray_access := output.wrote_outside or output.read_outside):
            raise BackendFailure(Status.FAIL, stray_access)
        if output.array is None:
            raise TypeError(output.problem or f"it returned {output.returned}, not an array")
        return np.array(output.array)

    def call(self, direction, case, *arrays, **further):
        key = (direction, case.id, arrays[-1].tobytes())
        if key not in self.answers:
            try:
                self.answers[key] = self.real_answer(case, {**dict(zip(("x", "dy"), arrays, strict=False)), **further})
            except Exception as error:
                # This is raised for an answer that is no array, which is not a refusal.
                has_negative_extents = "it returned TensorWithNegativeExtent" in str(error)
                self.answers[key] = negative_extents() if has_negative_extents else error
        answer = self.answers[key]
        # Any exception refuses an illegal call, so there the fault is on its control too.
        if (direction == "backward", case) == (self.case.backward, self.case) or self.case.invalid:
            if self.fault:
                answer = self.fault(answer)
            self.output = answer
        if isinstance(answer, Exception):
            raise answer
        return answer

    def forward(self, case, x, **further):
        return self.call("forward", case, x, **further)

    def backward(self, case, x, dy, **further):
        return self.call("backward", case, x, dy, **further)

    def excuse(self, entries, fault=None):
        self.fault = fault
        verdict = judge(self.case, self)
        if fault is None and not self.origin:
            locate(verdict, self.backend)
            self.origin = {key: value for key, value in verdict.row.items() if key == "origin"}
        verdict.row.update(self.origin)
        mark_known(entries, verdict, lambda _: False)
        return verdict.row["known"]


def on_values(change, case):
    def fault(answer):
        # A call that gave no values gives some now.
        values = answer
        if not isinstance(answer, np.ndarray) or not answer.size:
            values = np.ones([max(extent, 1) for extent in case.output_shape])
        return to_type(change(values.astype(np.float64)), case.dtype)

    return fault


def other_failures(answer):
    same_type = str(answer).partition(":")[0] if isinstance(answer, Exception) else "ValueError"
    yield KeyError("another exception")
    yield BackendFailure(Status.ERROR, f"{same_type}: another message")
    yield BackendFailure(Status.CRASH, "killed by SIGABRT")
    yield BackendFailure(Status.TIMEOUT, "no answer within the timeout of 60 s")


def finite_part(y):
    """Beside an infinite input, an honest sum may give a NaN or an infinity."""
    return np.where(np.isfinite(y), y.astype(float), np.nan)


def halves_its_values(case):
    return case.input_scale is not None and case.output_scale == 2 * case.input_scale


def excused_second_faults(recorded, entries):
    """Each with whether its output is the real fault's, so that nothing could tell the two apart."""
    recorded.excuse(entries)
    real = recorded.output
    for name, change in SECOND_FAULTS.items():
        if name == "NaN" and "float" not in recorded.case.dtype:
            continue
        if name == "half the value" and halves_its_values(recorded.case):
            continue  # that would mend a kernel that does not requantise, and be no second fault
        if recorded.excuse(entries, on_values(change, recorded.case)):
            yield name, np.array_equal(finite_part(recorded.output), finite_part(real), equal_nan=True)
    for error in other_failures(real):
        if recorded.excuse(entries, lambda _, error=error: error):
            yield repr(error), False


def pins_no_output(entry):
    """It lists cases whose output is whatever lay in memory."""
    return bool(entry.cases) and not entry.models and not entry.messages


def further_cases(entry):
    every = (case for name in ("smoke", "special", "invalid") for case in suite(name))
    sized = (case for case in every if case.invalid or FEWEST_ELEMENTS <= math.prod(case.output_shape) <= MOST_ELEMENTS)
    selected = [case for case in sized if entry.allows_category(case) and entry.selects(case, "")]
    shuffled = np.random.default_rng(0).permutation(len(selected))
    return [selected[index] for index in shuffled[:CASES_TRIED]]


def check_entry(entry, entries, backend):
    recorded = Recorded(backend, Case.parse(entry.case))
    if entry.hardware and judge(recorded.case, recorded).row["status"] == Status.PASS:
        return  # this machine lacks it
    assert recorded.excuse([entry]) == recorded.excuse(entries) == entry.name
    for fault, same_output in excused_second_faults(recorded, entries):
        assert entry.cases, (entry.name, fault)
        assert same_output or (pins_no_output(entry) and fault in SECOND_FAULTS), (entry.name, fault)

    if pins_no_output(entry) or Status.CRASH in entry.statuses or backend.name == "torch+compile":  # seconds a case
        return
    others = (Recorded(backend, case) for case in further_cases(entry))
    failing = (other for other in others if other.excuse(entries) == entry.name)
    for other in itertools.islice(failing, FURTHER_CASES):
        excused = [fault for fault, same_output in excused_second_faults(other, entries) if not same_output]
        assert excused == [], (entry.name, other.case.id)


def check_entries_of(name, backend):
    entries = entries_for(SHIPPED, find_backend(name), backend.version)
    own_entries = [entry for entry in entries if entry.backends[0] == name]
    for entry in own_entries:
        if entry.after:
            with start_isolated(find_backend(name)) as fresh:
                for earlier in entry.after:
                    judge(Case.parse(earlier), fresh)
                check_entry(entry, entries, fresh)
        else:
            check_entry(entry, entries, backend)
