"""Hypotheses about the gradient of the grid alone."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from conformance.explain.evidence import Hypothesis
from conformance.operators.grid_sample.diagnoses.conventions import other_convention
from conformance.operators.grid_sample.diagnoses.evidence import GridEvidence
from conformance.operators.grid_sample.positions import along_axes
from conformance.operators.scattered.evidence import modelled
from conformance.operators.scattered.faults import Computation
from conformance.verdicts.changes import Change
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import from_rows
from reference.names import Array
from reference.operators.grid_sample import pixels_per_unit, reflected

_STEP = 2.0**-10  # pixels, to see which way a reflection runs


def _times(allowed: Allowed, factors: Array) -> Allowed:
    """`factors` are points × axes, in the input's order."""
    shape = allowed.values.shape
    factor = from_rows(np.broadcast_to(factors, (allowed.values.size // shape[1], shape[1]))[:, ::-1], shape)
    ends = [factor * end for end in allowed.ends]
    return allowed._replace(
        values=factor * allowed.values,
        tight=np.abs(factor) * allowed.tight,
        loose=np.abs(factor) * allowed.loose,
        low=np.minimum(*ends),
        high=np.maximum(*ends),
    )


def _scaled(change: str, factors_of: Callable[[Sampling], Array]) -> Hypothesis:
    def model(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
        factors = np.nan_to_num(factors_of(computation.meaning), posinf=0)
        yield computation.then(partial(_times, factors=factors))

    return modelled(Change(change), model)


def _of_the_other_convention(meaning: Sampling) -> Array:
    return np.asarray([pixels_per_unit(n, other_convention(meaning)) for n in meaning.extents] / meaning.scales)


def _way_of_reflection(meaning: Sampling) -> Array:
    here = along_axes(meaning, reflected, meaning.positions)
    further_on = along_axes(meaning, reflected, meaning.positions + _STEP)
    return np.asarray(np.sign(further_on - here))


def _with_components_reversed(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    yield computation.then(lambda allowed: allowed.each(lambda part: part[:, ::-1]))


def _sloped_at_the_border(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """The clamp is taken to have the slope 1, so a point outside gets the slope at the edge."""
    meaning = computation.meaning
    positions = np.clip(meaning.positions, 0, np.subtract(meaning.extents, 1))
    yield computation.meaning_with(given_positions=positions)
    yield computation.meaning_with(given_positions=positions, method=meaning.method._replace(padding="zeros"))


def slopes(evidence: GridEvidence) -> Iterator[Hypothesis]:
    if not evidence.of_the_grid:
        return
    yield _scaled("slope-in-pixels", lambda meaning: 1 / meaning.scales)
    yield _scaled("slope-of-other-convention", _of_the_other_convention)
    yield _scaled("slope-by-other-extent", lambda meaning: meaning.scales[::-1] / meaning.scales)
    yield modelled(Change("slopes-y-first"), _with_components_reversed)
    if evidence.case.padding == "reflection":
        yield _scaled("slope-not-reflected", _way_of_reflection)
    if (evidence.case.padding, evidence.case.mode) == ("border", "linear"):
        yield modelled(Change("slope-beyond-border"), _sloped_at_the_border)
