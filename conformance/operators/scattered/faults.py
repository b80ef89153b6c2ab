"""How a model of a fault is held against an output. A model gives the calls that a kernel with its fault may make."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Generic, Self

import numpy as np

from conformance.cases.model import Case
from conformance.operators.scattered.comparison import compare
from conformance.operators.scattered.oracle import ItsMeaning, ScatteredTrial
from conformance.verdicts.comparison import Comparison
from conformance.verdicts.verdict import Verdict
from reference.accuracy.scattered_bound import Allowed
from reference.names import Array

Effect = Callable[[Allowed], Allowed]


@dataclass(frozen=True)
class Computation(Generic[ItsMeaning]):
    """What a kernel is supposed to do: a meaning, on the trial's source, and then any effects on the result."""

    trial: ScatteredTrial
    meaning: ItsMeaning
    effects: tuple[Effect, ...] = ()

    def meaning_with(self, **changes: Any) -> Self:
        return replace(self, meaning=replace(self.meaning, **changes))  # type: ignore[type-var]

    def computed_by(self, kind: type[ItsMeaning], **changes: Any) -> Self:
        """`kind` is a subclass of the meaning that has a fault's own steps. It takes over the fields so far."""
        names = (field.name for field in fields(kind))  # type: ignore[arg-type]
        so_far = {name: getattr(self.meaning, name) for name in names if hasattr(self.meaning, name)}
        return replace(self, meaning=kind(**so_far | changes))

    def on(self, source: Array) -> Self:
        return replace(self, trial=replace(self.trial, source=source))

    def then(self, effect: Effect) -> Self:
        return replace(self, effects=(*self.effects, effect))

    def fit(self, strict: bool) -> Comparison | None:
        """The output beside this computation's, if it lies within the bound."""
        trial = self.trial
        for reading in self.meaning.readings():
            allowed = trial.allowed_by(trial.with_own_choices(reading))
            for effect in self.effects:
                allowed = effect(allowed)
            comparison = compare(trial.seen, allowed, trial.case.dtype, strict)
            if comparison.grade is not None:
                return comparison
        return None

    def reproduces_output(self, strict: bool) -> bool:
        return self.fit(strict) is not None


Model = Callable[[Computation[ItsMeaning]], Iterable[Computation[ItsMeaning]]]
ModelOfIllegalCall = Callable[[Case, Array], bool]  # whether it gives the array that came back


@np.errstate(all="ignore")
def reproduce(
    names: Collection[str],
    verdict: Verdict,
    models: Mapping[str, Model[Any]],
    of_illegal_calls: Mapping[str, ModelOfIllegalCall],
) -> bool:
    """Whether these faults together give the verdict's output. They apply in the order of `models`."""
    trial, returned = verdict.trial, verdict.returned
    if returned is not None:
        return all(name in of_illegal_calls and of_illegal_calls[name](verdict.case, returned) for name in names)
    if verdict.against or not isinstance(trial, ScatteredTrial) or not models.keys() >= set(names):
        return False
    computations = [Computation(trial, trial.meaning)]
    for name, model in models.items():
        if name in names:
            computations = [faulty for computation in computations for faulty in model(computation)]
    return any(computation.reproduces_output(verdict.strict) for computation in computations)
