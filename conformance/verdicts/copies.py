"""The oracle of an operator that only moves elements, so that every bit must arrive."""

from abc import abstractmethod

import numpy as np

from conformance.cases.model import Case, input_of
from conformance.verdicts.comparison import Comparison, compare_bits
from conformance.verdicts.oracle import Oracle
from conformance.verdicts.promise import EXACT, Promise
from conformance.verdicts.trial import Trial
from reference.names import Array, channels_first, in_layout


class Copies(Oracle[Trial]):
    """A subclass says where the elements go. Its arrays have their channels second, whatever the layout."""

    trial_type = Trial

    @abstractmethod
    def forward(self, case: Case, x: Array) -> Array: ...

    def backward(self, case: Case, dy: Array) -> Array:
        """Not for an operator without `has_gradient`."""
        raise NotImplementedError(f"the oracle of {case.op} has no gradient")

    def is_bit_exact(self, trial: Trial) -> bool:
        return True

    def expected(self, case: Case) -> Array:
        y = self.forward(case, channels_first(input_of(case), case.layout))
        return np.array(in_layout(y, case.layout), order="C")

    def compare(self, trial: Trial, strict: bool) -> Comparison:
        move = self.backward if trial.backward else self.forward
        return compare_bits(trial.seen, move(trial.case, trial.source))

    def compare_with(self, trial: Trial, theirs: Array, strict: bool) -> Comparison:
        return compare_bits(trial.seen, theirs)

    def promise(self, case: Case) -> Promise:
        return EXACT
