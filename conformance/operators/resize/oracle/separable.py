"""Which calls a resize needs, and how their outputs are judged."""

import itertools
from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace

from conformance.cases.inputs import to_type
from conformance.cases.model import Case, forward_inputs, input_of, output_gradient_of
from conformance.hosts.answers import Kind, NoResult
from conformance.hosts.base import Call, Calls
from conformance.operators.resize.case import axes_of, has_size_tie
from conformance.operators.resize.oracle.against import compare_with
from conformance.operators.resize.oracle.choices import choice_probe, choose
from conformance.operators.resize.oracle.comparison import compare
from conformance.operators.resize.oracle.forecasts import forecast_key, forecasts
from conformance.operators.resize.oracle.pieces import measure_part
from conformance.operators.resize.oracle.samples import measure_plane_by_plane, sample_of
from conformance.operators.resize.oracle.tolerance import promise_of, reference_call
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.verdicts.comparison import Comparison
from conformance.verdicts.forecast import Forecast
from conformance.verdicts.measures import Largest, Measure, worst_of
from conformance.verdicts.oracle import Judgement, Oracle
from conformance.verdicts.promise import Promise
from conformance.verdicts.rows import Grade
from reference import resize
from reference.accuracy.ties import tie_options
from reference.compute.taps import Taps
from reference.names import Array, arithmetic, channels_first


class SeparableTaps(Oracle[ResizeTrial]):
    trial_type = ResizeTrial

    # Calling

    def trial_of(self, case: Case, source: Array, seen: Array, backward: bool) -> ResizeTrial:
        return (sample_of if case.giant else ResizeTrial)(case, source, seen, backward)

    def calls(self, case: Case) -> Calls[ResizeTrial]:
        if not case.backward:
            return self.forward_call(case)
        return self._gradient_at_own_size(case) if has_size_tie(case) else self.backward_call(case)

    def _gradient_at_own_size(self, case: Case) -> Calls[ResizeTrial]:
        """A dy fits only the size that the backend's forward gives."""
        try:
            forward = yield from self.forward_for_gradient(case, input_of(case), is_probe=False)
        except NoResult as failure:
            if not failure.fatal:  # the gradient's own answer comes first: it may be unsupported
                yield from self.backward_call(case)
            raise
        dy = output_gradient_of(case, (*case.shape[:2], *forward.size) if forward else None)
        return (yield from self.backward_call(case, dy))

    def extra_calls(self, trial: ResizeTrial) -> Calls[ResizeTrial]:
        if not (trial.backward and trial.has_ties):
            return trial
        probe = yield from self.forward_for_gradient(trial.case, choice_probe(trial.case), is_probe=True)
        return replace(trial, probe=probe)

    def probe(self, case: Case) -> Call | None:
        roundoff = arithmetic(case.dtype).roundoff
        if case.backward and any(len(tie_options(axis, roundoff)) > 1 for axis in axes_of(case)):
            return Call(case, forward_inputs(case, choice_probe(case)), is_probe=True)
        return None

    def other_shapes(self, case: Case) -> Collection[tuple[int, ...]]:
        return [(*case.shape[:2], *size) for size in itertools.product(*case.size_options)]

    def calls_to_compare_with(self, case: Case) -> Calls[ResizeTrial]:
        """The other backend decides the size, even one that the reference would not allow."""
        try:
            return (yield from self.calls(case))
        except NoResult as failure:
            if failure.kind is not Kind.SHAPE or failure.output is None or case.backward:
                raise
            seen = channels_first(failure.output, case.layout)
            if seen.ndim != len(case.shape) or seen.shape[:2] != case.shape[:2] or not seen.size:
                raise
        return ResizeTrial(case, channels_first(input_of(case), case.layout), seen, False)

    def calls_beside(self, theirs: ResizeTrial) -> Calls[ResizeTrial]:
        if theirs.backward and has_size_tie(theirs.case):  # the sizes must agree before a dy fits both
            yield from self.forward_call(theirs.case, shape=theirs.source.shape)
        return (yield from self.call_again(theirs, theirs.source))

    # Judging

    def is_bit_exact(self, trial: ResizeTrial) -> bool:
        return trial.copies

    def expected(self, case: Case) -> Array:
        options = {"roi": case.exact_roi, "extrapolation": case.extrapolation, **case.method._asdict()}
        quantisation, x = case.requantisation, input_of(case)
        real = quantisation.dequantise(x) if quantisation else x
        exact = resize(real, size=case.size, scale=case.exact_scale, layout=case.layout, **options)
        return to_type(quantisation.requantise(exact) if quantisation else exact, case.dtype)

    def compare(self, trial: ResizeTrial, strict: bool) -> Comparison:
        return compare(trial, trial.taps, strict)

    def compare_with(self, trial: ResizeTrial, theirs: Array, strict: bool) -> Comparison:
        return compare_with(trial, theirs, strict)

    def judge(self, trials: Sequence[ResizeTrial], strict: bool) -> list[Judgement]:
        return [_judgement(trial, strict) for trial in trials]

    # Tolerances

    def promise(self, case: Case) -> Promise:
        return promise_of(case)

    def reference_call(self, case: Case) -> str:
        return reference_call(case)

    # Batches

    def forecasts(self, cases: Sequence[Case]) -> dict[str, Forecast]:
        return forecasts(cases)

    def forecast_key(self, case: Case) -> Hashable:
        return forecast_key(case)


def _judgement(trial: ResizeTrial, strict: bool) -> Judgement:
    chosen = _choices(trial, strict) if trial.has_ties else None
    other_side = chosen is not None and chosen != trial.exact_taps
    if other_side:
        trial = replace(trial, chosen=chosen)
    if trial.copies and chosen is not None:  # each element was seen to agree with the choice
        measures = [Measure(Grade.TIGHT, Largest())]
    elif trial.sampled_planes:
        measures = list(measure_plane_by_plane(trial, strict))
    else:
        measures = [measure_part(part, trial.taps, strict) for part in trial.parts()]
    return Judgement(trial, worst_of(measures), tie=other_side or trial.size != trial.case.size)


def _choices(trial: ResizeTrial, strict: bool) -> list[Taps] | None:
    """A gradient must follow the choices of the backend's own forward."""
    if not trial.backward:
        return choose(trial, trial.options, strict)
    if trial.probe and trial.probe.size == trial.size:
        return choose(trial.probe, trial.options)
    return None
