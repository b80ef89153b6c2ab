"""An oracle says which calls a case needs, and judges their outputs. It never makes a call itself."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from conformance.cases.model import Case, backward_inputs, forward_inputs
from conformance.hosts.answers import NoResult, Status
from conformance.hosts.base import Call, Calls
from conformance.verdicts.comparison import Comparison
from conformance.verdicts.forecast import Forecast
from conformance.verdicts.measures import Measure, measure
from conformance.verdicts.promise import NoPair, Promise
from conformance.verdicts.trial import Trial, in_own_shape, in_own_type
from reference.names import Array, channels_first, in_layout

ItsTrial = TypeVar("ItsTrial", bound=Trial)
_ABOUT_THE_FORWARD = "This was the forward call that shows which way the gradient must go at a tie."


class Judgement(NamedTuple):
    trial: Trial  # with whatever the judging found out, such as the kernel's choices at ties
    measure: Measure
    tie: bool = False  # the kernel took an outcome that is allowed, and is not the reference's


class Oracle(ABC, Generic[ItsTrial]):
    trial_type: type[ItsTrial]

    # Calling

    def calls(self, case: Case) -> Calls[ItsTrial]:
        """The case's own call, and any that must come before it."""
        return self.backward_call(case) if case.backward else self.forward_call(case)

    def extra_calls(self, trial: ItsTrial) -> Calls[ItsTrial]:
        """Those without which the trial cannot be held against the reference."""
        yield from ()
        return trial

    def probe(self, case: Case) -> Call | None:
        """The extra call that an export must hold, since it cannot be asked for later."""
        return None

    def other_shapes(self, case: Case) -> Collection[tuple[int, ...]]:
        """Those that the output may have in place of `case.output_shape`."""
        return ()

    def trial_of(self, case: Case, source: Array, seen: Array, backward: bool) -> ItsTrial:
        """An operator that has the field `giant` keeps only a sample of such a case."""
        return self.trial_type(case, source, seen, backward)

    def forward_call(
        self,
        case: Case,
        x: Array | None = None,
        shape: tuple[int, ...] | None = None,
        is_probe: bool = False,
    ) -> Calls[ItsTrial]:
        """`x` replaces the case's own. Any of the output's shapes will do, unless `shape` says which."""
        inputs = forward_inputs(case, x)
        result = in_own_type((yield Call(case, inputs, is_probe)), case)
        if shape is None:
            seen = in_own_shape(result, case.layout, case.output_shape, self.other_shapes(case))
        else:
            seen = in_own_shape(result, case.layout, shape)
        return self.trial_of(case, channels_first(inputs["x"], case.layout), seen, False)

    def forward_for_gradient(self, case: Case, x: Array, is_probe: bool) -> Calls[ItsTrial | None]:
        """None where the forward is unsupported or wrong. The gradient is then held to the exact side of each tie."""
        try:
            return (yield from self.forward_call(case, x, is_probe=is_probe))
        except NoResult as failure:
            if failure.status in (Status.UNSUPPORTED, Status.FAIL):
                return None
            raise NoResult(failure.status, f"{failure}\n{_ABOUT_THE_FORWARD}", fatal=failure.fatal) from failure

    def backward_call(self, case: Case, dy: Array | None = None) -> Calls[ItsTrial]:
        inputs = backward_inputs(case, dy)
        result = in_own_type((yield Call(case, inputs)), case)
        seen = in_own_shape(result, case.gradient_layout, case.gradient_shape)
        return self.trial_of(case, channels_first(inputs["dy"], case.layout), seen, True)

    def call_again(self, trial: ItsTrial, source: Array) -> Calls[ItsTrial]:
        """The trial's call on another x or dy, whose axes are in the order of the trial's own."""
        given = np.array(in_layout(source, trial.case.layout), order="C")
        if trial.backward:
            return self.backward_call(trial.case, given)
        return self.forward_call(trial.case, given, trial.seen.shape)

    def calls_to_compare_with(self, case: Case) -> Calls[ItsTrial]:
        """For the backend of `--against`, which takes the reference's place."""
        return self.calls(case)

    def calls_beside(self, theirs: ItsTrial) -> Calls[ItsTrial]:
        """For the backend that is compared with that one."""
        return self.call_again(theirs, theirs.source)

    # Judging

    @abstractmethod
    def is_bit_exact(self, trial: ItsTrial) -> bool: ...

    @abstractmethod
    def expected(self, case: Case) -> Array:
        """The reference's output for a forward case, in its layout and rounded to its type."""

    @abstractmethod
    def compare(self, trial: ItsTrial, strict: bool) -> Comparison:
        """The whole output beside the reference's."""

    @abstractmethod
    def compare_with(self, trial: ItsTrial, theirs: Array, strict: bool) -> Comparison:
        """The whole output beside another backend's."""

    def judge(self, trials: Sequence[ItsTrial], strict: bool) -> list[Judgement]:
        """One for each trial, and the same whichever others are judged with it."""
        return [Judgement(trial, measure(self.compare(trial, strict), trial.case.dtype)) for trial in trials]

    # Tolerances

    def promise(self, case: Case) -> Promise:
        """For a legal case, whatever its data. Raises `NoPair` where any pair would fail some correct kernel."""
        raise NoPair(f"No tolerance is derived for {case.op}.")

    def reference_call(self, case: Case) -> str:
        """Python for the exact result, from `np`, `reference` and the case's inputs by their names."""
        return ""

    # Batches. An oracle that leaves these as they are has each of its trials judged alone.

    def forecasts(self, cases: Sequence[Case]) -> dict[str, Forecast]:
        """By id, for any of these legal cases that need no call but their own.

        Beneath its disguise, each has the very bits that `judge` would work out,
        and `judge` would call an output within it tight.
        """
        return {}

    def forecast_key(self, case: Case) -> Hashable:
        """Equal for cases that have the same forecast, or that both have none. It must survive pickling."""
        return case.id
